"""Normalisation of characters that can be written in several ways, with a map back to the offsets of the input."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

_CONTROLS = [code for code in (*range(32), *range(127, 160)) if chr(code) != "\n"]
_ONE_FOR_ONE = {
    **dict.fromkeys(_CONTROLS, " "),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
    **dict.fromkeys(map(ord, "\u00a0\u1680\u202f\u205f\u3000"), " "),
    **dict.fromkeys(range(0x2000, 0x200B), " "),
    **dict.fromkeys(map(ord, "\r\v\f\x85\u2028"), "\n"),
    **dict.fromkeys(map(ord, "‘’‚‛‹›´ʼ′"), "'"),
    **dict.fromkeys(map(ord, "“”„‟«»″"), '"'),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2212"), "-"),
}
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_MARKS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
_BREAK = r"[ \t]{0,8}\r?\n[ \t]{0,16}"
_COLOUR = r"\x1b\[[0-9;]{0,20}m"
_EDITS = re.compile(
    rf"(?P<drop>\u00ad{_BREAK}(?=\w)|(?<=\w[-\u2010]){_BREAK}(?=\w)|[{_INVISIBLE}]+|\r(?=\n)|{_COLOUR})"
    rf"|(?P<compose>[^\s{_INVISIBLE}][{_MARKS}]+|[ﬀ-ﬆĲĳſ…\u2126\u212a\u212b\uff01-\uff5e])"
    r"|(?P<quote>``|'')"
)
_UNSEEN = re.compile(f"(?!\u00ad[ \t]*\n)[{_INVISIBLE}]")
_LEFT_OVER = re.compile(f"[{_MARKS}]")


@dataclass(frozen=True, slots=True)
class Normalised:
    """A normalised text. `starts` and `ends` hold the offsets in the input that each character comes from."""

    text: str
    starts: np.ndarray
    ends: np.ndarray


def normalise(text: str) -> Normalised:
    """Compose accents, expand ligatures, drop invisible characters, and unify spaces, quotes and line ends."""
    parts: list[str] = []
    starts: list[np.ndarray] = []
    ends: list[np.ndarray] = []

    def keep(start: int, end: int) -> None:
        parts.append(text[start:end])
        starts.append(np.arange(start, end))
        ends.append(np.arange(start + 1, end + 1))

    done = 0
    for edit in _EDITS.finditer(text):
        keep(done, edit.start())
        parts.append(_replacement(edit))
        starts.append(np.full(len(parts[-1]), edit.start()))
        ends.append(np.full(len(parts[-1]), edit.end()))
        done = edit.end()
    keep(done, len(text))
    return Normalised("".join(parts).translate(_ONE_FOR_ONE), np.concatenate(starts), np.concatenate(ends))


def normal_form(word: str) -> str:
    """Return the same text as `normalise` does, without computing the offsets."""
    return _EDITS.sub(_replacement, word).translate(_ONE_FOR_ONE)


def layout(text: str) -> str:
    """Return the text with plain spaces, quotes and line ends, keeping its length and its division into lines."""
    return _UNSEEN.sub(" ", text.replace("\r\n", " \n")).translate(_ONE_FOR_ONE)


def _replacement(edit: re.Match[str]) -> str:
    if edit.lastgroup == "compose":
        return _LEFT_OVER.sub("", unicodedata.normalize("NFKC", edit[0][:8]))
    return {"drop": "", "quote": '"'}[edit.lastgroup or ""]
