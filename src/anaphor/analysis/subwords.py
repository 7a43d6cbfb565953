"""The encoder's input: words are split into subword pieces, and the pieces are grouped into windows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram

from anaphor.analysis.words import GLUED, PARAGRAPH, Words

OPEN, MASK, CLOSE, UNKNOWN = range(4)
WORD_START = "▁"
SHAPES = ("edge", "continued", "lower", "title", "upper", "digit", "other")

_MOST_PIECES = 6
_LONGEST_WORD = 48

Vocabulary = Sequence[tuple[str, float]]


@dataclass(frozen=True)
class Windowing:
    """The settings for cutting a text into windows for an encoder."""

    size: int = 256
    """The maximum number of pieces in a window."""
    context: int = 0
    """How many of a window's pieces repeat the end of the previous window, so that a pronoun has its left context."""
    as_typed: bool = False
    """Whether a word with no space before it is encoded without the word-start mark.

    This matches the text that a pretrained encoder has seen.
    """


class Subwords:
    """Cuts words into the pieces of a unigram vocabulary."""

    def __init__(self, vocabulary: Vocabulary, windowing: Windowing = Windowing()) -> None:
        self.vocabulary, self.windowing = [(piece, score) for piece, score in vocabulary], windowing
        self._tokenizer = Tokenizer(Unigram(self.vocabulary, UNKNOWN)).compile()
        self.read = lru_cache(maxsize=1 << 16)(self._read)

    def _read(self, form: str, start: str = WORD_START) -> tuple[tuple[int, ...], int]:
        """Return the ids of a word's pieces, and the index of its shape in `SHAPES`."""
        shape = _shape(form)
        form = form[:_LONGEST_WORD]
        pieces = self._pieces(start + form)
        if shape == "upper" and len(form) > 3:
            pieces = min(pieces, self._pieces(start + form.title()), key=len)
        if len(pieces) > _MOST_PIECES:
            pieces = pieces[: _MOST_PIECES - 1] + pieces[-1:]
        return pieces or (UNKNOWN,), SHAPES.index(shape)

    def _pieces(self, spelt: str) -> tuple[int, ...]:
        return tuple(id for id in self._tokenizer.encode(spelt).ids if self.vocabulary[id][0] != WORD_START)

    def windows(self, words: Words, size: int | None = None) -> Iterator[dict[str, np.ndarray]]:
        """Yield the encoder's inputs for each window of at most `size` pieces.

        Windows may overlap, but every word gets its vector from exactly one of them.
        """
        read = map(self.read, words.forms)
        if self.windowing.as_typed:
            is_glued = (words.gaps == GLUED) & (words.starts != np.roll(words.starts, 1))
            read = map(self.read, words.forms, np.where(is_glued, "", WORD_START).tolist(), strict=False)
        pieces, shapes = zip(*read, strict=True)
        edges, room = np.cumsum([0, *map(len, pieces)]), (size or self.windowing.size) - 2
        context = self.windowing.context * (edges[-1] > room)
        for own, end in cuts(words, edges, room - context):
            start = int(np.searchsorted(edges, edges[own] - context)) if context else own
            ids = np.fromiter(chain((OPEN,), *pieces[start:end], (CLOSE,)), dtype=np.int64)
            bounds = edges[start : end + 1] - edges[start] + 1
            shape, gap = np.ones_like(ids), np.full_like(ids, GLUED)
            shape[[0, -1]] = 0
            shape[bounds[:-1]] = shapes[start:end]
            gap[bounds[:-1]] = words.gaps[start:end]
            bounds = bounds[own - start :]
            yield {"pieces": ids, "shapes": shape, "gaps": gap, "first": bounds[:-1], "last": bounds[1:] - 1}


def _shape(form: str) -> str:
    if form[:1].isupper():
        return "upper" if len(form) > 1 and form.isupper() else "title"
    return "lower" if form[:1].islower() else "digit" if form[:1].isdigit() else "other"


def cuts(words: Words, edges: np.ndarray, room: int) -> Iterator[tuple[int, int]]:
    """Yield the word ranges of windows of about equal size, each ending where a sentence is most likely to end.

    `edges` holds the number of pieces before each word, followed by the total. A window has at most `room` pieces.
    """
    strength, start = _break_strengths(words) if edges[-1] > room else edges, 0
    while (left := edges[-1] - edges[start]) > room:
        ideal = left / np.ceil(left / (0.9 * room))
        options = np.arange(start + 1, np.searchsorted(edges, edges[start] + room, side="right"))
        off = np.abs(edges[options] - edges[start] - ideal) / room
        end = int(options[np.argmax(strength[options] - 4 * off)])
        yield start, end
        start = end
    yield start, len(words)


def _break_strengths(words: Words) -> np.ndarray:
    stops = np.array([form in (".", "?", "!") for form in words.forms])
    pauses = np.array([form in (",", ";", ":") for form in words.forms])
    spaced = words.gaps != GLUED
    after_stop = np.roll(stops, 1) | np.roll(stops, 2) & np.roll(~spaced, 1)
    opens = after_stop & spaced if words.opens_sentence is None else words.opens_sentence
    return np.where(words.gaps == PARAGRAPH, 2.6, np.where(opens, 2.4, 0.4 * np.roll(pauses, 1) + 0.3 * spaced))
