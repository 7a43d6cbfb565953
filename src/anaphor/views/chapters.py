"""Divides a text into chapters by its headings, or into equal stretches if it has none."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from anaphor.analysis.normalise import layout
from anaphor.analysis.paragraphs import paragraph_starts
from anaphor.lang.headings import CHAPTER_HEADINGS

_SHORT_LINE = re.compile(r"^[ #*_]*(\S.{0,99}?)[ *_]*$", re.MULTILINE)
_MARKDOWN = re.compile(r"^#{1,3} +(?P<label>.*\S)", re.MULTILINE)
_LONGEST_ENTRY = 300
"""The most characters that follow an entry in a table of contents before the next one begins."""
_MOST_UNEVEN = 10
"""How many times as long as a usual chapter the longest may be, if it is more than a third of the text."""
_STRETCHES = 20


@dataclass(frozen=True, slots=True)
class Chapter:
    """A chapter, with its offsets. The title is empty for a stretch of text that has no heading."""

    title: str
    start: int
    end: int


def chapters_of(text: str) -> tuple[Chapter, ...]:
    """Return chapters that cover the whole text. Whatever comes before the first heading is a chapter without title."""
    plain, paragraphs = layout(text), list(paragraph_starts(text))
    lines = [(line, " ".join(line[1].split())) for line in _SHORT_LINE.finditer(plain)]
    styles = [
        [(line, own["label"]) for line, words in lines if (own := style.fullmatch(words))] for style in CHAPTER_HEADINGS
    ]
    styles.append([(line, line["label"]) for line in _MARKDOWN.finditer(plain)])
    for style in styles:
        opening = (own for own in _outside_contents(plain, style) if _opens_paragraph(own, paragraphs))
        titles = {own.start(): " ".join(text[own.start(1) : own.end(1)].split()) for own in opening}
        if _divide(list(titles), len(text)):
            break
    else:
        places = (bisect_left(paragraphs, len(text) * k / _STRETCHES) for k in range(1, _STRETCHES))
        titles = {paragraphs[place]: "" for place in places if 0 < place < len(paragraphs)}
    starts = list(titles)
    front = [0] if not starts or plain[: starts[0]].strip() else []
    edges = [0, *[*front, *starts][1:], len(text)]
    names = [""] * len(front) + list(titles.values())
    return tuple(Chapter(title, *span) for title, span in zip(names, pairwise(edges), strict=True))


def _divide(starts: Sequence[int], length: int) -> bool:
    """Return whether headings at these offsets divide a whole text, as those of a poem's verses do not."""
    sizes = [end - start for start, end in pairwise([0, *starts, length]) if end > start]
    return len(starts) > 1 and max(sizes) <= max(length / 3, _MOST_UNEVEN * median(sizes))


def _opens_paragraph(line: re.Match[str], paragraphs: Sequence[int]) -> bool:
    place = bisect_left(paragraphs, line.start())
    return place < len(paragraphs) and paragraphs[place] < line.end()


def _outside_contents(text: str, headings: Sequence[tuple[re.Match[str], str]]) -> Iterator[re.Match[str]]:
    """Leave out the entries of a table of contents, which have no text of their own or come again as headings."""
    to_come, listed, in_contents = Counter(label.lower() for _, label in headings), set[str](), False
    for place, (line, label) in enumerate(headings):
        to_come[label := label.lower()] -= 1
        body = text[line.end() : headings[place + 1][0].start() if place + 1 < len(headings) else len(text)].strip()
        # The last entry is followed by all that comes before the first chapter.
        is_entry = len(body) < _LONGEST_ENTRY or in_contents
        if in_contents := not body or (is_entry and to_come[label] > 0 and label not in listed):
            listed.add(label)
        else:
            yield line
