"""Finds the turns of a transcript in which each speaker's name comes with a time."""

import re

from anaphor.analysis.prose.builder import KEPT, Mapped, Turn

_REST = r"[\w\u0300-\u036f.'’-]{0,30}"
NAME = rf"[^\W\d_a-zß-ÿ]{_REST}(?:,? (?:[a-z]{{2,3}} )?[^\W_a-zß-ÿ]{_REST}){{0,3}}?"
"""A pattern for a speaker's name: up to four capitalised words, with particles such as "von" between them."""
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm])?"
_STAMP = rf"[(\[]?(?:[\d./-]{{6,10}},? )?{_TIME}(?: ?[-–] ?{_TIME})?[)\]]?"
_ANY_TIME = re.compile(r"\d:\d\d")
_ENDS_LINE = r"[ \t]*\r?\n"
_OPENING = re.compile(
    rf"(?m)(?:^|(?<=\u2029))[ \t]*(?:(?P<first>{NAME})[ \t]+(?:[-–|] )?{_STAMP}(?:[ \t]*:(?!\d)|{_ENDS_LINE})"
    rf"|{_STAMP}[ \t]+(?:[-–|] )?(?P<last>{NAME})(?::(?!\S)|{_ENDS_LINE}))\s*"
)
_PARAGRAPH = "\u2029"
_BEFORE_LABEL = re.compile(rf"\n(?=[ \t]*{NAME}: )")


def unwrapped(paragraph: str) -> str:
    """Return a paragraph of Markdown, at the same length, without the line breaks that only wrap a line."""
    if "\n" not in paragraph or _OPENING.search(f"{paragraph}\n"):
        return paragraph
    return _BEFORE_LABEL.sub(_PARAGRAPH, paragraph).replace("\n", " ")


def with_turns(view: Mapped) -> tuple[Mapped, list[Turn]]:
    """If at least two lines open with a name and a time, return their turns, and the text with each as "Name:".

    The text keeps its length, as the times are overwritten by spaces.
    """
    if not _ANY_TIME.search(view.text) or len(openings := list(_OPENING.finditer(view.plainly_spaced().text))) < 2:
        return view, []
    view = view.plainly_spaced()
    pieces, marks, turns, done = list[str](), bytearray(view.marks), [], 0
    for found, end in zip(openings, [*(own.start() for own in openings[1:]), len(view.text)], strict=True):
        first, last = found.span("first" if found["first"] else "last")
        before = view.text[done : found.start()]
        pieces += before[:-1] + _PARAGRAPH * bool(before), " " * (first - found.start())
        pieces += view.text[first:last], ":".ljust(found.end() - last)
        marks[found.start() : found.end()] = bytes([KEPT]) * len(found[0])
        turns.append(Turn((first, last), None, done := found.end(), end))
    return view._replace(text="".join(pieces) + view.text[done:], marks=bytes(marks)), turns
