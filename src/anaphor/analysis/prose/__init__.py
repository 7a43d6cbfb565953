"""Reads the prose out of a document, with a map back to the document. Each format has a module."""

import re
from collections.abc import Callable

from anaphor.analysis.prose import mail, markdown, markup, subtitles, transcripts
from anaphor.analysis.prose.builder import Builder, Mapped, Turn
from anaphor.analysis.prose.prose import Prose
from anaphor.formats.text import AUTO, Text

__all__ = ["Prose", "format_of", "read_prose"]

_READERS: dict[str, Callable[[Mapped, Builder], None]] = {
    "text": lambda view, out: out.copy(view),
    "markdown": markdown.read,
    "html": markup.read_html,
    "xml": markup.read_xml,
    "subtitles": subtitles.read,
    "mail": mail.read,
}
_INSTRUCTIONS = ("system", "developer")
_TOOLS = re.compile(r"tool|function|ipython|observation|(?:tool|function)_(?:call|result|call_output|response)")


def format_of(text: str) -> str:
    """Return the format that was named for a text, or else the one that its content shows."""
    return text.read_as if isinstance(text, Text) and text.read_as != AUTO else _shown(text)


def _shown(text: str) -> str:
    if subtitles.OPENING.match(text):
        return "subtitles"
    if mail.opens_mail(text):
        return "mail"
    if whole := markup.whole_document(text):
        return whole
    if markdown.SIGNS.search(text):
        return "markdown"
    return "html" if markup.SIGNS.search(text) else "text"


def read_prose(text: str, as_it_is: bool = False) -> Prose:
    """Return the prose of a text, which may be a `Text` with a format, protected spans or the turns of a chat.

    With `as_it_is`, every character is read.
    """
    view, out, turns = Mapped.of(text), Builder(), text.turns if isinstance(text, Text) else ()
    if as_it_is:
        out.turns = [Turn(turn.speaker, None, turn.start, turn.end) for turn in turns]
    elif isinstance(text, Text) and turns:
        _read_chat(text, view, out)
        view = out.mapped()
    else:
        if (format := format_of(text)) != "text":
            _READERS[format](view, out)
            view = out.mapped()
        if not out.turns:
            view, out.turns = transcripts.with_turns(view)
    return Prose(text, view, tuple(out.turns), out.stand_ins, tuple(out.escapes))


def _read_chat(chat: Text, view: Mapped, out: Builder) -> None:
    """Read each message in its own format. Opening instructions are only context, and what tools say is not read."""
    for turn in chat.turns:
        role, said = chat[slice(*turn.speaker)].lower(), view.part(turn.start, turn.end)
        is_instruction = role in _INSTRUCTIONS
        if _TOOLS.fullmatch(role) or (is_instruction and out.turns) or not said.text.strip():
            continue
        out.paragraph()
        if is_instruction:
            said = said.kept()
        else:
            speaker = out.label(view.part(*turn.speaker))
            out.copy(view.part(turn.speaker[1], turn.start))
            out.begin_turn(speaker)
        format = chat.read_as if chat.read_as != AUTO else _shown(said.text)
        _READERS[format if format in ("markdown", "html", "xml") else "text"](said, out)
        out.end_turn()
