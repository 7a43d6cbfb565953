"""A text whose paragraphs are in several languages."""

from itertools import pairwise

from anaphor.analysis.paragraphs import paragraph_starts
from anaphor.document import Offsets
from anaphor.lang import LANGUAGES
from anaphor.lang.detection import probabilities

FOREIGN = "und"

_FEWEST_WORDS = 5
_SURE = 0.85
"""A paragraph has a language of its own if that is so likely."""
_SURELY_FOREIGN = 0.02
"""It is foreign if all of our languages together are less likely than this."""


def paragraphs_by_language(text: str, main: str) -> dict[str, list[Offsets]]:
    """The stretches of each language, the main one first. One too short to tell goes with the paragraph before it."""
    found: dict[str, list[Offsets]] = {main: []}
    edges, code = [0, *list(paragraph_starts(text))[1:], len(text)], main
    if len(edges) == 2:
        return {main: [(0, len(text))]}
    for start, end in pairwise(edges):
        chances, is_telling = probabilities(text[start:end], LANGUAGES, _FEWEST_WORDS)
        best = max(chances, key=chances.__getitem__)
        if is_telling and sum(chances.values()) < _SURELY_FOREIGN:
            code = FOREIGN
        elif is_telling or code == FOREIGN or (chances[best] >= _SURE and best == main):
            code = best if is_telling and chances[best] >= _SURE else main
        found.setdefault(code, []).append((start, end))
    return {code: stretches for code, stretches in found.items() if stretches}


def only(text: str, stretches: list[Offsets]) -> str:
    """The text with line breaks in the place of all that lies outside the stretches, so that its offsets hold."""
    ends = [0, *(end for _, end in stretches)]
    return "".join("\n" * (start - done) + text[start:end] for done, (start, end) in zip(ends, stretches, strict=False))
