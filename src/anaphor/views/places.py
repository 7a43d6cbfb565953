"""Tells where in a document an offset lies."""

import re
from bisect import bisect_right
from itertools import accumulate

from anaphor.document import Document, Quotation

_LINE_BREAK = re.compile(r"\r\n?|\n")


class Places:
    """Finds the line and the quotation at an offset of one document."""

    def __init__(self, document: Document) -> None:
        self._lines = [0, *(found.end() for found in _LINE_BREAK.finditer(document.text))]
        self._quotations = sorted(document.quotations, key=lambda own: (own.start, -own.end))
        self._reach = list(accumulate((own.end for own in self._quotations), max))

    def line(self, offset: int) -> int:
        """Return the number of the line, counted from 1."""
        return bisect_right(self._lines, offset)

    def quotation(self, offset: int) -> Quotation | None:
        """Return the innermost quotation around the offset, if there is one."""
        begun = bisect_right(self._quotations, offset, key=lambda own: own.start)
        around = reversed(self._quotations[bisect_right(self._reach, offset) : begun])
        return next((own for own in around if offset < own.end), None)
