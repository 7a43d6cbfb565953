"""Uryupina's surface features, which compare the wording of two mentions.

Each feature combines some normalisation steps, a choice of substring, and a way of matching.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Prefix

from anaphor.features.feature import YES_OR_NO, Bins, Feature, feature, first_of
from anaphor.features.surface import SHARES, name_match, share
from anaphor.mentions.table import Mentions, derived
from anaphor.papers.uryupina.taxonomy import taxonomy
from anaphor.papers.uryupina.wordings import NORMALISATIONS, SUBSTRINGS, Wording, wording

_EDITS = Bins(0, 1, 2, 3, 5, 9)
_WORD_EDITS = Bins(0, 1, 2, 3)
_FIFTHS = ("none", "under a fifth", "under two fifths", "under three fifths", "more")
_LEAST_PREFIX = 3


class Compared(NamedTuple):
    """The input to a matching function: the pairs to compare, and the feature's normalisations and substring."""

    m: Mentions
    i: np.ndarray
    j: np.ndarray
    normalisations: tuple[str, ...]
    substring: str

    @property
    def own(self) -> Wording:
        return wording(self.m, self.normalisations, self.substring)

    @property
    def whole(self) -> Wording:
        return wording(self.m, self.normalisations, "whole")


def _each_pair(c: Compared, things: Sequence[Sequence[str]], scorer: Callable[..., float]) -> np.ndarray:
    """Apply a rapidfuzz scorer to each pair. The result is infinite where either mention lacks the substring."""
    (i, rows), (j, columns) = (np.unique(side, return_inverse=True) for side in (c.i, c.j))
    sides = ([things[k] for k in side.tolist()] for side in (i, j))
    table = process.cdist(*sides, scorer=scorer, dtype=np.float32)
    table[c.own.ids[i] == 0], table[:, c.own.ids[j] == 0] = np.inf, np.inf
    return table[rows.reshape(c.i.shape), columns.reshape(c.j.shape)]


def _edits(c: Compared, of_words: bool, bins: Bins) -> np.ndarray:
    counts = _each_pair(c, c.own.words if of_words else c.own.texts, Levenshtein.distance)
    return bins(np.minimum(counts, 100).astype(np.int8))


def _relative_edits(c: Compared, of_words: bool) -> np.ndarray:
    shares = _each_pair(c, c.own.words if of_words else c.own.texts, Levenshtein.normalized_distance)
    return (shares > 0).astype(np.int8) + (shares >= 0.2) + (shares >= 0.4) + (shares >= 0.6)


def _exact(c: Compared) -> np.ndarray:
    return (c.own.ids[c.i] == c.own.ids[c.j]) & (c.own.ids[c.i] > 0)


def _overlap(c: Compared, of_anaphor: bool) -> np.ndarray:
    sets = c.own.sets
    return share(sets.shared(c.i, sets, c.j), sets.sizes[c.i if of_anaphor else c.j])


def _found(c: Compared, of_anaphor: bool) -> np.ndarray:
    own, other = (c.i, c.j) if of_anaphor else (c.j, c.i)
    return c.whole.sets.hold(other, c.own.ids[own])


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words) if len(words) > 1 else ""


def _capitals(words: tuple[str, ...]) -> str:
    return _initials(tuple(word for word in words if word[0].isupper()))


@derived
def _short_forms(m: Mentions, normalisations: tuple[str, ...], shortened: Callable[..., str]) -> np.ndarray:
    return wording(m, normalisations, "whole").ids_of(shortened)


def _abbreviates(c: Compared, shortened: Callable[[tuple[str, ...]], str]) -> np.ndarray:
    short, ids = _short_forms(c.m, c.normalisations, shortened), c.own.ids
    return (ids[c.i] == short[c.j]) & (short[c.j] > 0) | (short[c.i] == ids[c.j]) & (short[c.i] > 0)


def _truncates(c: Compared) -> np.ndarray:
    lengths = np.array([len(c.own.texts[k]) for k in c.i.ravel()]), np.array([len(c.own.texts[k]) for k in c.j.ravel()])
    shorter = np.minimum(lengths[0].reshape(c.i.shape), lengths[1].reshape(c.j.shape))
    return (_each_pair(c, c.own.texts, Prefix.similarity) == shorter) & (shorter >= _LEAST_PREFIX) & ~_exact(c)


class Matching(NamedTuple):
    """One way of matching two substrings. In its description, {} stands for the name of the substring."""

    description: str
    values: tuple[str, ...]
    function: Callable[[Compared], np.ndarray]


MATCHINGS = {
    "exact": Matching("The {}s are the same", YES_OR_NO, _exact),
    "edits": Matching("The edit distance of the {}s", _EDITS.names, partial(_edits, of_words=False, bins=_EDITS)),
    "edit_share": Matching(
        "The share of letters to edit in the {}s", _FIFTHS, partial(_relative_edits, of_words=False)
    ),
    "word_edits": Matching(
        "The edit distance in words of the {}s", _WORD_EDITS.names, partial(_edits, of_words=True, bins=_WORD_EDITS)
    ),
    "word_edit_share": Matching(
        "The share of words to edit in the {}s", _FIFTHS, partial(_relative_edits, of_words=True)
    ),
    "anaphor_overlap": Matching(
        "How much of the anaphor's {} the candidate has", SHARES, partial(_overlap, of_anaphor=True)
    ),
    "candidate_overlap": Matching(
        "How much of the candidate's {} the anaphor has", SHARES, partial(_overlap, of_anaphor=False)
    ),
    "in_candidate": Matching("The candidate holds the anaphor's {}", YES_OR_NO, partial(_found, of_anaphor=True)),
    "in_anaphor": Matching("The anaphor holds the candidate's {}", YES_OR_NO, partial(_found, of_anaphor=False)),
    "initials": Matching(
        "One mention's {} is the other's initials", YES_OR_NO, partial(_abbreviates, shortened=_initials)
    ),
    "capitals": Matching(
        "One mention's {} is the other's capital initials", YES_OR_NO, partial(_abbreviates, shortened=_capitals)
    ),
    "truncation": Matching("One mention's {} is the start of the other's", YES_OR_NO, _truncates),
}
_OF_PHRASES = ("word_edits", "word_edit_share", "anaphor_overlap", "candidate_overlap")


def _is_trivial(steps: tuple[str, ...], substring: str, matching: str) -> bool:
    """Return whether a combination is uninformative, or hardly ever adds anything to a simpler one."""
    low, bare, short = (step in steps for step in NORMALISATIONS)
    if matching in ("initials", "capitals"):
        return substring != "whole" or not (bare and short) or low == (matching == "capitals")
    if matching == "truncation":
        return substring == "whole" or steps != NORMALISATIONS[:2]
    if substring == "whole":
        return matching in ("in_candidate", "in_anaphor")
    return (
        matching in _OF_PHRASES or (short and substring != "first_word") or (bare and not matching.startswith("edit"))
    )


def matching_feature(steps: tuple[str, ...], substring: str, matching: str) -> Feature:
    """Make the feature for one combination of normalisation steps, substring and way of matching."""
    way, noun = MATCHINGS[matching], "phrase" if substring == "whole" else substring.replace("_", " ")
    description = way.description.format(noun) + (f", after {' and '.join(steps)}." if steps else ".")

    def function(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        return way.function(Compared(m, i, j, steps, substring))

    name = ".".join((substring, matching, *steps))
    return Feature(name, "surface", description, way.values, "pair", function, ordered=len(way.values) > 2)


def _combinations() -> Iterator[tuple[tuple[str, ...], str, str]]:
    for count in range(len(NORMALISATIONS) + 1):
        for steps in combinations(NORMALISATIONS, count):
            yield from ((steps, substring, matching) for substring in SUBSTRINGS for matching in MATCHINGS)


MATCHES = {own: matching_feature(*own) for own in _combinations() if not _is_trivial(*own)}
str_match = MATCHES[("low_casing", "no_determiner"), "whole", "exact"]


@feature("surface", *YES_OR_NO)
def alias(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """One name equals, is part of or is the acronym of the other, or, for two people's names, the last words match.

    Two dates are aliases if they have the same month and day.
    """
    forms = [name_match.values.index(value) for value in ("same", "shorter", "longer", "acronym")]
    people = m.is_personal_name[i] & m.is_personal_name[j]
    names, dates = (
        np.where(people, m.lemma[i] == m.lemma[j], np.isin(name_match.function(m, i, j), forms)),
        taxonomy(m).date,
    )
    return np.where((dates[i] > 0) & (dates[j] > 0), dates[i] == dates[j], names)


@feature("surface", "differ", "pronouns", "names", "definite anaphor", "other anaphor")
def head_match_by_type(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The type of the anaphor, if its head has the same lemma as the candidate's."""
    types = first_of(m.is_pronoun[i], m.form[i].among("name"), m.kind[i].among("definite"), i >= 0)
    return (m.lemma[i] == m.lemma[j]) * types
