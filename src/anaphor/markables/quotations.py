"""Direct speech: quotations, and the turns of a transcript."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from anaphor.analysis.words import GLUED, PARAGRAPH
from anaphor.markables.tree import Tree

_LONGEST_LABEL = 4
_NEAR = 12


@dataclass(frozen=True)
class Quotations:
    """For each word the number of the quotation around it, and the head word of who speaks there. -1 for none."""

    numbers: np.ndarray
    speakers: np.ndarray


def find_quotations(tree: Tree) -> Quotations:
    """A quotation ends with its paragraph at the latest. One with no speaker named continues the one before it."""
    analysis, language, gaps = tree.analysis, tree.language, tree.analysis.words.gaps
    numbers, speakers = np.full(len(gaps), -1), np.full(len(gaps), -1)
    count = 0
    paragraphs = list(pairwise([*np.flatnonzero(gaps == PARAGRAPH).tolist(), len(gaps)]))
    colons = [_label_end(tree, start, end) for start, end in paragraphs]
    is_transcript = np.count_nonzero(colons) > 1
    for (start, end), colon in zip(paragraphs, colons, strict=True):
        if colon and (is_transcript or tree.tags[colon - 1] == "PROPN"):
            numbers[colon:end] = count
            speakers[colon:end] = next((w for w in range(start, colon) if not start <= tree.parents[w] < colon), start)
            count += 1
        quotes = _quotes(tree.forms, gaps, start, end)
        for first, last in quotes:
            numbers[first:last] = count
            count += 1
        speaker = -1
        for first, last in quotes:
            outside = numbers[start] if start < quotes[0][0] else -1
            near = [*range(last, min(last + _NEAR, end)), *range(first - 1, max(first - _NEAR, start) - 1, -1)]
            touching = (analysis.sentences[first], analysis.sentences[last - 1])
            for word in near:
                says = tree.forms[word] in language.speech_verbs and analysis.sentences[word] in touching
                if says and numbers[word] in (-1, outside) and (subject := tree.subject(word)) >= 0:
                    speaker = subject
                    break
            speakers[first:last] = speaker
    return Quotations(numbers, speakers)


def _label_end(tree: Tree, start: int, end: int) -> int:
    """The colon after a speaker's name at the start of a paragraph; 0 if there is none."""
    for word in range(start, min(start + _LONGEST_LABEL + 1, end - 1)):
        if tree.forms[word] == ":":
            return word if word > start else 0
        if not (tree.tags[word] in ("PROPN", "NOUN", "NUM") or tree.analysis.words.forms[word].istitle()):
            break
    return 0


def _quotes(forms: list[str], gaps: np.ndarray, start: int, end: int) -> list[tuple[int, int]]:
    """The stretches between quotation marks in one paragraph, the marks included."""
    found, opened = [], -1
    for word in (word for word in range(start, end) if forms[word] in ('"', "'")):
        free_before = gaps[word] != GLUED or not (forms[word - 1][-1:].isalnum() or forms[word - 1] in ".,!?")
        glued_after = word + 1 < end and gaps[word + 1] == GLUED
        if opened < 0:
            if free_before and (glued_after or forms[word] == '"'):
                opened = word
        elif forms[word] == forms[opened] and (forms[word] == '"' or not free_before):
            found.append((opened, word + 1))
            opened = -1
    return [*found, (opened, end)] if opened >= 0 and forms[opened] == '"' else found
