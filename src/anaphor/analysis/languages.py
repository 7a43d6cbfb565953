"""Dividing a text whose paragraphs are in several languages."""

from itertools import pairwise

from anaphor.analysis.paragraphs import paragraph_starts
from anaphor.document import Offsets
from anaphor.lang import LANGUAGES
from anaphor.lang.detection import probabilities

FOREIGN = "und"

_FEWEST_WORDS = 5
_SURE = 0.85
"""A paragraph is given a language other than the main one only if that language has at least this probability."""
_SURELY_FOREIGN = 0.02
"""A paragraph is foreign if the probabilities of all the supported languages add up to less than this."""


def paragraphs_by_language(text: str, main: str) -> dict[str, list[Offsets]]:
    """Map each language code to the offsets of the paragraphs in that language, with the main language first.

    A paragraph that is too short to judge gets the language of the paragraph before it, unless that one is foreign or
    the short paragraph is very probably in the main language. In those cases it gets the main language.
    """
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
    """Return the text with every character outside the stretches replaced by a line break.

    Offsets into the original text therefore stay valid. Whatever follows the last stretch is left off.
    """
    ends = [0, *(end for _, end in stretches)]
    return "".join("\n" * (start - done) + text[start:end] for done, (start, end) in zip(ends, stretches, strict=False))
