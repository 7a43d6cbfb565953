"""Weighs the evidence that two profiles are of the same thing. They are joined if it adds up to more than 0.

The name comes first: the fewer things are likely to bear it, the less context it needs.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from anaphor.lang import LANGUAGES
from anaphor.lexicon import surnames
from anaphor.lexicon.wordnet import ancestors
from anaphor.merging.names import Name, could_be_one_person, is_common_name, is_first_name, is_listed, long_forms, parse
from anaphor.merging.profile import Profile

UNIQUE, LIKELY, POSSIBLE, DOUBTFUL, UNLIKELY = 3.0, 1.5, 0.75, -0.25, -1.5
"""The weights of a match of names. The last two need support from the context."""
_VERY_COMMON = 300
"""A surname with a rank below this is very common."""


class Match(NamedTuple):
    """How well two names match."""

    weight: float
    is_partial: bool = False
    """Whether one name is only a part of the other, so that it may fit several things equally well."""


NO_MATCH = Match(-inf)


def name_match(one: Profile, names: Sequence[Name], other: Profile) -> Match:
    """Return the best match between `names`, which are the telling names of `one`, and those of `other`."""
    people = one.is_person + other.is_person
    best = max(
        _of_people(name, own) if people == 2 else _of_things(name, own, bool(people))
        for own in other.telling_names()
        for name in names
    )
    return min(best, Match(DOUBTFUL)) if one.is_generic or other.is_generic else best


def _of_people(one: Name, other: Name) -> Match:
    short, long = sorted((one, other), key=lambda name: len(name.personal))
    first, last = short.personal[0], short.personal[-1]
    if len(short.personal) > 1:
        if not could_be_one_person(one, other):
            return NO_MATCH
        rank = surnames.shipped().get(last, inf)
        if len(first) == 1 or len(long.personal[0]) == 1:
            return Match(POSSIBLE if rank == inf else DOUBTFUL, one.personal != other.personal)
        if rank == inf or not is_first_name(first) or (len(short.personal) > 2 and one.personal == other.personal):
            return Match(UNIQUE)
        return Match(POSSIBLE if rank < _VERY_COMMON else LIKELY)
    if short.personal == long.personal:
        return Match(UNLIKELY if is_common_name(last) else LIKELY)
    if last == long.personal[-1]:
        return Match(UNLIKELY if is_common_name(last) else POSSIBLE, is_partial=True)
    return Match(2 * UNLIKELY, is_partial=True) if long.personal[0] in long_forms(first) else NO_MATCH


def _of_things(one: Name, other: Name, is_mixed: bool) -> Match:
    """Match the names of two things that are not people. With `is_mixed`, one of them was classed as a person."""
    if one.whole == other.whole:
        if is_mixed and len(one.words) == 1 and is_common_name(one.whole) and not one.sense:
            return Match(UNLIKELY)
        return Match(DOUBTFUL if one.is_acronym != other.is_acronym and len(one.whole) < 4 else UNIQUE)
    if one.sense and one.sense == other.sense and not is_mixed:
        return Match(LIKELY)
    short, long = sorted((one, other), key=lambda name: len(name.words))
    if one.stem == other.stem:
        return Match(DOUBTFUL if all(map(is_listed, short.words)) else LIKELY, is_partial=True)
    if short.is_acronym and short.acronym == long.acronym and not is_mixed:
        return Match(DOUBTFUL if len(short.whole) > 2 else UNLIKELY, is_partial=True)
    return NO_MATCH


def conflicts(one: Profile, other: Profile) -> float:
    """Return the weight, 0 or less, of what shows two things to be different."""
    weight = 0.0
    for fact in one.facts.keys() & other.facts.keys():
        if one.facts[fact] != other.facts[fact]:
            # A gender may come from a pronoun that was linked wrongly.
            weight -= UNIQUE if fact == "gender" else inf
    if one.is_person != other.is_person:
        # The type of a bare name is often wrong. It is certain only where the text gives a gender or an occupation.
        person = one if one.is_person else other
        is_certain = person.facts or (person.roles and not parse(person.name).sense)
        weight -= 2 * UNIQUE if is_certain else 0.5
    if one.roles and other.roles and not _share_a_role(one, other):
        weight -= LIKELY
    if one.regions and other.regions and not (_lies_near(one, other) or _lies_near(other, one)):
        weight -= inf
    return weight


def context(one: Profile, other: Profile) -> float:
    """Return the weight of the surroundings of two things in different documents."""
    shared = set(one.neighbours).intersection(other.neighbours)
    weight = min(sum(0.5 if parse(name).sense else 1.0 for name in shared), 3.0)
    weight += min(0.25 * len(set(one.topics).intersection(other.topics)), 1.0)
    weight += _share_a_role(one, other) + (not set(one.regions).isdisjoint(other.regions))
    if one.is_person and other.is_person and one.neighbours and other.neighbours and not shared:
        weight -= 1.0
    return weight


def _lies_near(one: Profile, other: Profile) -> bool:
    """Return whether a region of one place occurs with the other, in full or abbreviated, as "Calif." or "CA"."""
    return any(
        region == own or (own in other.regions and _abbreviates(region, own))
        for region in one.regions
        for own in (*other.regions, *other.neighbours)
    )


def _abbreviates(short: str, long: str) -> bool:
    letters = iter(long)
    is_synonym = bool(parse(short).sense) and parse(short).sense == parse(long).sense
    return is_synonym or (len(short) <= 5 and short[0] == long[0] and all(letter in letters for letter in short))


def _share_a_role(one: Profile, other: Profile) -> bool:
    kinds = {kind for role in one.roles for kind in _kinds(role)}
    return any(not kinds.isdisjoint(_kinds(role)) for role in other.roles)


@lru_cache(maxsize=1 << 14)
def _kinds(role: str) -> frozenset[Hashable]:
    """Return an occupation with its senses and their hypernyms, so that a novelist may be called a writer."""
    found: set[Hashable] = {role}
    for code, language in LANGUAGES.items():
        wordnet = language.wordnet()
        senses = [sense for sense in wordnet.senses(role) if wordnet.semantic_class(sense) == "person"]
        anybody = wordnet.senses(language.class_nouns["person"])
        found.update((code, sense) for sense in ancestors(wordnet, senses[:2], 1) if sense not in anybody)
    return frozenset(found)
