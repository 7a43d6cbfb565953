"""Tokens, mentions and turns that the caller or the document supplies, and the checks that they match the text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import index
from typing import Any

import numpy as np

from anaphor.analysis.normalise import normal_form
from anaphor.analysis.prose.builder import Turn
from anaphor.analysis.words import GLUED, Words
from anaphor.document import Offsets, Tokens
from anaphor.errors import InputError
from anaphor.formats.spacing import as_typed, flatten

GivenTokens = Tokens | Sequence[str] | Sequence[Sequence[str]]


@dataclass(frozen=True)
class SpokenWords(Words):
    """The words of a document that says who speaks where. Its `turns` hold word indices."""

    turns: tuple[Turn, ...] = ()


def with_turns(words: Words, turns: Iterable[Turn]) -> SpokenWords:
    """Return the words with those of the turns, given as offsets, whose speaker's name is among them."""

    def name(offsets: Offsets | None) -> tuple[int, int] | None:
        first, stop = words.between(*offsets or (0, 0))
        return (first, stop) if first < stop else None

    placed = tuple(
        Turn(speaker, name(turn.addressee), *words.between(turn.start, turn.end))
        for turn in turns
        if (speaker := name(turn.speaker))
    )
    # What is said is a sentence of its own, so that the parser cannot make it a part of the speaker's name.
    breaks = (
        None if words.breaks is None else words.breaks | np.isin(np.arange(len(words)), [own.start for own in placed])
    )
    arrays = words.starts, words.ends, words.gaps, words.opens_sentence, words.continues, breaks
    return SpokenWords(words.forms, *arrays, labels=tuple(turn.speaker for turn in placed), turns=placed)


def place_tokens(text: str | None, given: GivenTokens) -> tuple[str, Tokens]:
    """Locate the given words, or sentences of words, in the text. Return the text and the tokens with their offsets.

    If `text` is None, a text is built from the words.
    """
    if isinstance(given, Tokens):
        if text is None or not _in_order(given, len(text)):
            raise InputError("tokens: their offsets must lie in the text, in order")
        return text, given
    flat = all(isinstance(item, str) for item in given)
    sentences: Sequence[Any] = [given] if flat else given
    if not all(_is_sentence(sentence) for sentence in sentences):
        raise InputError(
            "tokens: give a list of words or a list of sentences of words, each a string that is not empty"
        )
    forms, sentence_starts = flatten(sentences)
    firsts = None if flat else sentence_starts
    if text is None:
        return as_typed(forms, firsts)
    starts, at = [], 0
    for number, form in enumerate(forms):
        start = text.find(form, at)
        if start < 0 or normal_form(text[at:start]).strip():
            raise InputError(f"tokens: token {number}, {form!r}, is not what the text has after offset {at}")
        starts.append(start)
        at = start + len(form)
    return text, Tokens(forms, tuple(starts), tuple(s + len(f) for s, f in zip(starts, forms, strict=True)), firsts)


def _is_sentence(words: Any) -> bool:
    return isinstance(words, list | tuple) and all(isinstance(word, str) and word for word in words)


def _in_order(tokens: Tokens, length: int) -> bool:
    if not len(tokens.forms) == len(tokens.starts) == len(tokens.ends):
        return False
    inside = all(0 <= start <= end <= length for start, end in zip(tokens.starts, tokens.ends, strict=True))
    return inside and all(a <= b for offsets in (tokens.starts, tokens.ends) for a, b in pairwise(offsets))


def check_mentions(text: str, mentions: Iterable[Offsets]) -> list[Offsets]:
    """Return the mentions as pairs of offsets, after checking that each is in the text and is not just white space."""
    checked = []
    for number, mention in enumerate(mentions):
        try:
            start, end = map(index, mention)
        except TypeError, ValueError:
            raise InputError(f"mentions: mention {number}, {mention!r}, is no pair of offsets") from None
        if not 0 <= start < end <= len(text) or not normal_form(text[start:end]).strip():
            raise InputError(f"mentions: mention {number}, at {start}-{end}, holds no word of the text")
        checked.append((start, end))
    return checked


def cut_words(text: str, words: Words, mentions: Sequence[Offsets]) -> Words:
    """Return the words, split further wherever a mention begins or ends inside one."""
    edges = np.unique(np.array(mentions, dtype=np.int64))
    holder = np.searchsorted(words.ends, edges, side="right")
    inside = np.append(words.starts, len(text))[holder] < edges
    edges, holder = edges[inside], holder[inside]
    starts, ends = np.insert(words.starts, holder + 1, edges), np.insert(words.ends, holder, edges)
    source = np.insert(np.arange(len(words)), holder, holder)
    whole = (starts == words.starts[source]) & (ends == words.ends[source])
    rows = zip(whole.tolist(), source.tolist(), starts.tolist(), ends.tolist(), strict=True)
    forms = [words.forms[k] if is_whole else normal_form(text[start:end]) for is_whole, k, start, end in rows]
    continues = None if words.continues is None else np.insert(words.continues, holder + 1, True)
    breaks = None if words.breaks is None else np.insert(words.breaks, holder + 1, False)
    return Words(forms, starts, ends, np.insert(words.gaps, holder + 1, GLUED), continues=continues, breaks=breaks)


def word_spans(words: Words, mentions: Sequence[Offsets]) -> dict[tuple[int, int], Offsets]:
    """Map the span of words that each mention overlaps to the mention's character offsets."""
    spans: dict[tuple[int, int], Offsets] = {}
    for start, end in mentions:
        first, stop = words.between(start, end)
        if first >= stop:
            raise InputError(f"mentions: the mention at {start}-{end} holds none of the tokens")
        if (other := spans.setdefault((first, stop), (start, end))) != (start, end):
            raise InputError(f"mentions: those at {other[0]}-{other[1]} and {start}-{end} hold the same tokens")
    return spans
