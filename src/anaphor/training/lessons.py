"""The texts that teachers label."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from anaphor.analysis.words import PARAGRAPH, split_words
from anaphor.corpora import running_text
from anaphor.lang import ENGLISH, GERMAN
from anaphor.lang.language import Language
from anaphor.training.examples import Example, excerpt
from anaphor.training.material import Material

_GENERAL = ("ontonotes", "gum")
_PASSAGE = 700
_GERMAN_PASSAGE = 300
_NEWS, _NEWS_OF_PEOPLE = 1200, 900
_HE_OR_SHE = frozenset(("he", "him", "his", "she", "her"))
_LINE_BREAK = re.compile(r"(?<!\n)\n(?!\n)")

Lessons = list[tuple[Example, tuple[str, ...]]]
"""Texts, each with the schemes under which it is to be labelled."""


def first_lessons(data: Material, corpora: Path) -> Lessons:
    """The training texts under the schemes that they lack, news, and passages from all through the novels."""
    news = (*data.tne[:_NEWS], *_passages(running_text.read_onestop(corpora / "onestop"), 1))
    return [(example, _GENERAL) for example in (*data.gap, *data.litbank, *data.ewt, *news)] + _novels(corpora, 5)


def second_lessons(data: Material, corpora: Path) -> Lessons:
    """Further passages of the novels, and of the remaining news that with the most of "he" and "she"."""
    news = sorted(data.tne[_NEWS:], key=lambda example: -sum(map(_HE_OR_SHE.__contains__, example.words.lower)))
    return [(example, _GENERAL) for example in news[:_NEWS_OF_PEOPLE]] + _novels(corpora, 7)


def german_lessons(corpora: Path) -> Lessons:
    """Articles of Wikipedia and of the children's encyclopedia, novels, and no drama."""

    def articles(part: str, first: int, step: int) -> Iterator[str]:
        texts = islice(running_text.read_klexikon(corpora / "de-klexikon", part), first, None, step)
        return (_LINE_BREAK.sub(" ", text).replace("=", "") for text in texts)

    sources = (
        (articles("wiki", 0, 5), 2),
        (articles("klexikon", 1, 5), 1),
        (running_text.read_eltec(corpora / "de-eltec"), 9),
    )
    passages = (own for texts, count in sources for own in _passages(texts, count, GERMAN, _GERMAN_PASSAGE))
    return [(example, _GENERAL[: 1 + (place % 3 == 0)]) for place, example in enumerate(passages)]


def _novels(corpora: Path, count: int) -> Lessons:
    passages = _passages(running_text.read_novels(corpora / "litbank"), count)
    return [(example, ("litbank", _GENERAL[place % 2])) for place, example in enumerate(passages)]


def _passages(
    texts: Iterable[str], count: int, language: Language = ENGLISH, length: int = _PASSAGE
) -> Iterator[Example]:
    """Each starts with a paragraph. Where a text gives several, its first and last pages are left out."""
    for text in texts:
        for place in np.linspace(0, len(text), count + 2)[1:-1].astype(int) if count > 1 else [0]:
            words = split_words(text[place : place + 12 * length], language.spelling)
            starts = [*np.flatnonzero(words.gaps == PARAGRAPH).tolist()[bool(place) :], len(words)]
            end = min(next((own for own in starts if own >= starts[0] + length), len(words)), starts[0] + 2 * length)
            if end > starts[0]:
                yield excerpt(Example("", language, words, None, {}), starts[0], end)
