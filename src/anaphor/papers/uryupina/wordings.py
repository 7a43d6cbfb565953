"""A mention's words in the form in which Uryupina matches them: normalised, and cut down to a substring."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from anaphor.mentions.sets import Numbering, Sets
from anaphor.mentions.table import Mentions, derived

NORMALISATIONS = ("low_casing", "no_punctuation", "no_determiner")
_PUNCTUATION = re.compile(r"[\W_]+")
_MOST_WORDS = 12


class Word(NamedTuple):
    """A word, with the properties that are needed to normalise a phrase and to choose a substring of it."""

    form: str
    is_noun: bool
    is_determiner: bool
    rank: int
    """The word's rank by frequency, which is higher for a rarer word."""


SUBSTRINGS: dict[str, Callable[[list[Word]], list[Word]]] = {
    "whole": lambda words: words,
    "last_noun": lambda words: [word for word in words if word.is_noun][-1:],
    "last_word": lambda words: words[-1:],
    "first_word": lambda words: words[:1],
    "rarest_word": lambda words: [max(reversed(words), key=lambda word: word.rank)],
}


class Wording:
    """The chosen substring of each mention, after one sequence of normalisation steps."""

    def __init__(self, words: list[tuple[str, ...]], numbering: Numbering) -> None:
        self.words, self._numbering = words, numbering
        self.texts = [" ".join(own) for own in words]
        self.ids = numbering.each(self.texts)
        """A number for each mention's text. Equal texts have equal numbers, and an empty text has 0."""

    @cached_property
    def sets(self) -> Sets:
        """The set of each mention's words. A word has the same number that `ids` gives to a text of just that word."""
        return self._numbering.sets(self.words, _MOST_WORDS)

    def ids_of(self, shortened: Callable[[tuple[str, ...]], str]) -> np.ndarray:
        """Apply `shortened` to each mention's words, and number the resulting texts in the same way as `ids`."""
        return self._numbering.each(map(shortened, self.words))


@derived
def wording(m: Mentions, normalisations: tuple[str, ...], substring: str) -> Wording:
    """Return the `Wording` for these normalisations and this substring, which is computed only once per document."""
    cut = SUBSTRINGS[substring]
    distinct, places = _normalised(m, normalisations)
    words = [tuple(word.form for word in cut(own)) for own in distinct]
    return Wording([words[place] for place in places], m.strings)


@derived
def _normalised(m: Mentions, normalisations: tuple[str, ...]) -> tuple[list[list[Word]], list[int]]:
    """Return the distinct phrases after normalisation, and the index of each mention's phrase among them.

    A normalisation step is skipped for a phrase if it would remove all the words.
    """
    if not normalisations:
        return _as_written(m)
    (phrases, places), step = _normalised(m, normalisations[:-1]), normalisations[-1]
    if step == "low_casing":
        return [[Word(word.form.lower(), *word[1:]) for word in own] for own in phrases], places
    if step == "no_determiner":
        return [[word for word in own if not word.is_determiner] or own for own in phrases], places
    return [list(filter(lambda word: word.form, map(_without_punctuation, own))) or own for own in phrases], places


def _without_punctuation(word: Word) -> Word:
    return word if word.form.isalnum() else Word(_PUNCTUATION.sub("", word.form), *word[1:])


def _as_written(m: Mentions) -> tuple[list[list[Word]], list[int]]:
    tree, ranks, places = m.tree, m.language.word_ranks(), dict[tuple[Word, ...], int]()

    def word(k: int) -> Word:
        form, tag = m.analysis.words.forms[k], tree.tags[k]
        rank = ranks.get(tree.forms[k].rstrip("."), len(ranks)) if form[:1].isalnum() else -1
        return Word(form, tag in ("NOUN", "PROPN"), tag == "DET", rank)

    found = [places.setdefault(tuple(map(word, range(p.start, p.end))), len(places)) for p in m.phrases]
    return list(map(list, places)), found
