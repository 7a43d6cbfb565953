"""Chat messages, as the chat libraries give them, written out as a transcript."""

from collections.abc import Iterable, Mapping
from typing import Any

from anaphor.errors import InputError
from anaphor.formats.text import Message, Text

Turns = Iterable[Any]
"""Messages in any of the forms that `transcript` takes."""

_SPEAKER_KEYS = ("speaker", "role", "from", "type")
_TEXT_KEYS = ("text", "content", "value", "parts")


def transcript(messages: Turns) -> Text:
    """Return a text with a paragraph "Speaker: text" for each message.

    A message is a pair of a speaker and a content, or it has them as keys or attributes, such as "speaker" and "text"
    or "role" and "content". A content is a string, None, or a list of parts, of which those with a text count.
    """
    if isinstance(messages, str | bytes | Mapping) or not isinstance(messages, Iterable):
        raise InputError(f"messages: expected a list of turns, not {type(messages).__name__}")
    pairs, turns, at = [_pair(number, turn) for number, turn in enumerate(messages)], [], 0
    for speaker, text in pairs:
        start = at + len(f"{speaker}: ")
        turns.append(Message((at, at + len(speaker)), start, start + len(text)))
        at = start + len(f"{text}\n\n")
    chat = Text("\n\n".join(f"{speaker}: {text}" for speaker, text in pairs))
    chat.turns = tuple(turns)
    return chat


def as_text(given: Any) -> Any:
    """Convert a list or tuple of turns into a transcript, and return anything else unchanged."""
    return transcript(given) if isinstance(given, list | tuple) else given


def _field(holder: Any, keys: Iterable[str]) -> Any:
    """Return the value of the first of these keys or attributes that has one. Methods are passed over."""
    values = (holder.get(key) if isinstance(holder, Mapping) else getattr(holder, key, None) for key in keys)
    return next(
        (value for value in values if value is not None and (isinstance(value, str) or not callable(value))), None
    )


def _pair(number: int, turn: Any) -> tuple[str, str]:
    if isinstance(turn, list | tuple) and len(turn) == 2:
        speaker, content = turn
    else:
        speaker, content = _field(turn, _SPEAKER_KEYS), _field(turn, _TEXT_KEYS)
        if content is None and isinstance(turn, Mapping) and not {*_TEXT_KEYS, "role", "type"} & turn.keys():
            speaker = None  # Only a chat library's messages, such as tool calls, may lack a content.
    speaker = getattr(speaker, "value", speaker)  # Several libraries keep their roles in an enumeration.
    if not isinstance(speaker, str) or not isinstance(content, str | list | tuple | None):
        raise InputError(f"turn {number}: expected a speaker's name, and a text or a list of content parts")
    if not any(map(str.isalnum, speaker)):
        raise InputError(f"turn {number}: the speaker has no name")
    parts = [content] if isinstance(content, str) else content or ()
    texts = (part if isinstance(part, str) else _field(part, ["text"]) for part in parts)
    return speaker, "\n\n".join(text for text in texts if isinstance(text, str))
