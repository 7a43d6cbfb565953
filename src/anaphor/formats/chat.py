"""Chat turns, written out as a transcript."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from anaphor.errors import InputError

Turns = Sequence[tuple[str, str] | Mapping[str, Any]]
_KEYS = (("speaker", "text"), ("role", "content"))


class Transcript(str):
    """A text with a paragraph "Speaker: text" for each turn. `labels` holds the offsets of the speakers' names."""

    labels: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, turns: Turns) -> Self:
        """Build a transcript from turns.

        A turn is a pair of a speaker and a text, or a mapping with the keys "speaker" and "text" or with the keys
        "role" and "content".
        """
        pairs, labels, at = [_pair(number, turn) for number, turn in enumerate(turns)], [], 0
        for speaker, text in pairs:
            labels.append((at, at + len(speaker)))
            at += len(f"{speaker}: {text}\n\n")
        transcript = cls("\n\n".join(f"{speaker}: {text}" for speaker, text in pairs))
        transcript.labels = tuple(labels)
        return transcript


def as_text(given: Any) -> Any:
    """Convert a list or tuple of turns into a transcript, and return anything else unchanged."""
    return Transcript.of(given) if isinstance(given, list | tuple) else given


def _pair(number: int, turn: Any) -> tuple[str, str]:
    if isinstance(turn, Mapping):
        turn = next(([turn[key] for key in keys] for keys in _KEYS if all(key in turn for key in keys)), None)
    if not isinstance(turn, list | tuple) or len(turn) != 2 or not all(isinstance(part, str) for part in turn):
        raise InputError(f"turn {number}: expected a speaker and a text, both strings")
    if not any(map(str.isalnum, turn[0])):
        raise InputError(f"turn {number}: the speaker has no name")
    return turn[0], turn[1]
