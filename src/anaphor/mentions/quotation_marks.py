"""Finds the spans of direct speech from their punctuation: quotation marks, or a dash at the start of a paragraph."""

from collections.abc import Container, Iterator
from itertools import pairwise

import numpy as np

from anaphor.analysis.words import GLUED, Words

type Quote = tuple[int, int]
"""The index of a quotation's first word, which is its opening mark, and the index after its last word."""

MARKS = ('"', "'")
_DASHES = ("—", "–", "--", "―")
_PAUSES = (",", ".", "?", "!", *_DASHES)
_LONGEST_SUBJECT = 3


def quotes_by_paragraph(words: Words, speech_verbs: Container[str] = ()) -> Iterator[tuple[int, int, list[Quote]]]:
    """For each paragraph, yield the index of its first word, the index after its last, and its quoted spans.

    A dash also opens the items of a list. It is therefore taken to open a speech only in a text in which at least a
    tenth of such paragraphs have a reporting clause with one of the `speech_verbs`.
    """
    forms, paragraphs = words.lower, list(pairwise(words.paragraph_edges))
    dashed = {start: _report(forms, start, end, speech_verbs) for start, end in paragraphs if forms[start] in _DASHES}
    has_dashed_speech = sum(map(bool, dashed.values())) >= len(dashed) / 10
    for start, end in paragraphs:
        if has_dashed_speech and start in dashed:
            stop, again = dashed[start] or (end, end)
            yield start, end, [(start, stop), *([(again, end)] if again < end else [])]
        else:
            yield start, end, _in_marks(forms, words.gaps, start, end)


def _report(forms: list[str], start: int, end: int, speech_verbs: Container[str]) -> tuple[int, int] | None:
    """Return the span of the reporting clause in a speech that a dash opens: "he said." in "—No, he said. Go."."""
    for verb in (word for word in range(start + 2, end) if forms[word] in speech_verbs):
        before = range(verb - 1, max(verb - 2 - _LONGEST_SUBJECT, start), -1)
        if (pause := next((word for word in before if forms[word] in _PAUSES), None)) is not None:
            return pause + 1, next((word + 1 for word in range(verb, end) if forms[word] in (".", ":")), end)
    return None


def _in_marks(forms: list[str], gaps: np.ndarray, start: int, end: int) -> list[Quote]:
    """Return the spans in one paragraph that stand in quotation marks.

    A speech that goes on in the next paragraph is left open. A single mark might be an apostrophe, so it opens such a
    speech only if the next paragraph begins with one too.
    """
    found, opened = [], -1
    for word in (word for word in range(start, end) if forms[word] in MARKS):
        free_before = gaps[word] != GLUED or not (forms[word - 1][-1:].isalnum() or forms[word - 1] in ".,!?")
        glued_after = word + 1 < end and gaps[word + 1] == GLUED
        if opened < 0:
            if free_before and (glued_after or forms[word] == '"'):
                opened = word
        elif forms[word] == forms[opened] and (forms[word] == '"' or not free_before):
            found.append((opened, word + 1))
            opened = -1
    is_open = opened >= 0 and (forms[opened] == '"' or forms[end : end + 1] == ["'"])
    return [*found, (opened, end)] if is_open else found
