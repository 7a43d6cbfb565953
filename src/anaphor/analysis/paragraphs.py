"""Deciding which line breaks end a paragraph, and which only wrap a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from anaphor.analysis.normalise import layout

_BLOCK = re.compile(r"\S[^\n\u2029]*(?:\n[^\S\n\u2029]*\S[^\n\u2029]*)*")
_LINE = re.compile(r"\S[^\n]*")
_HEADING = re.compile(r"#{1,6} |[=*_-]{3,}$|\||```|~~~")
_ITEM = re.compile(r"[-*+•‣◦–>] |\(?\d{1,2}[.)] |\[?\d\d?:\d\d|[^\W\d][\w.'-]*(?: [\w.'-]+){0,2}: ")
_CLOSED = re.compile(r"""[.!?:]["')\]]*$""")
_HYPHENATED = re.compile(r"\w[-\u00ad]")
_FENCES = ("```", "~~~")
_WIDEST_WRAP = 160
_FULL_LINE = 0.7


def paragraph_starts(text: str) -> Iterator[int]:
    """Yield the offset at which each paragraph starts.

    Headings, list items, the turns of a dialogue and lines of code each count as a paragraph.
    """
    text, in_code = layout(text), False
    for block in _BLOCK.finditer(text):
        yield block.start()
        found = _LINE.finditer(text, block.start(), block.end())
        lines = [(line.start(), " ".join(line[0].split())) for line in found]
        width = max(len(line) for _, line in lines)
        in_item = bool(_ITEM.match(lines[0][1]))
        in_code ^= lines[0][1].startswith(_FENCES)
        for (_, line), (start, following) in pairwise(lines):
            was_code, in_code = in_code, in_code ^ following.startswith(_FENCES)
            if was_code or _ends_paragraph(line, following, width, in_item):
                in_item = bool(_ITEM.match(following))
                yield start


def _ends_paragraph(line: str, following: str, width: int, in_item: bool) -> bool:
    if _HEADING.match(line) or _HEADING.match(following):
        return True
    closed = bool(_CLOSED.search(line[-8:]))
    if _ITEM.match(following) and (closed or in_item):
        return True
    if _HYPHENATED.search(line[-2:]) or (following[0].islower() and not closed):
        return False
    next_word_had_room = len(line) + 1 + len(following.partition(" ")[0]) < _FULL_LINE * width
    return next_word_had_room or width > _WIDEST_WRAP
