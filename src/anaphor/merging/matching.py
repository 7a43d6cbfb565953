"""Chooses the profile that a new one joins, within its own document and across documents."""

from collections.abc import Callable, Iterable
from math import log2

from anaphor.document import Document
from anaphor.merging.evidence import NO_MATCH, Match, conflicts, name_match
from anaphor.merging.extraction import profiles_of
from anaphor.merging.index import Index
from anaphor.merging.names import blocking_keys, long_forms
from anaphor.merging.profile import Profile
from anaphor.merging.rules import Rules

_FREQUENCY = 0.2
_MARGIN = 0.5
"""A partial name joins its best candidate only if that is ahead of the next by this much."""
_IN_ONE_DOCUMENT = 1.0
"""The least weight of any match of names within a document, where even "Orr" most likely means "Ann Orr"."""


def keys_of(profile: Profile) -> list[str]:
    """Return the blocking keys of all of a profile's telling names."""
    is_person = profile.is_person
    return list(dict.fromkeys(key for name in profile.telling_names() for key in blocking_keys(name, is_person)))


def best_match(
    profile: Profile, candidates: Iterable[Profile], rules: Rules, weigh: Callable[[Match, Profile], float]
) -> Profile | None:
    """Return the candidate with the most evidence, if any has enough. `weigh` weighs the names and the context."""
    names, scored = profile.telling_names(), []
    for candidate in candidates:
        match = name_match(profile, names, candidate)
        if match == NO_MATCH or rules.keep_apart(profile, candidate):
            continue
        if (score := weigh(match, candidate) + conflicts(profile, candidate)) > 0:
            # Of two candidates that both fit, the one that is mentioned more often is the likelier.
            scored.append((score + _FREQUENCY * log2(len(candidate.mentions) + 1), match.is_partial, candidate))
    if not scored:
        return None
    (score, is_partial, best), *others = sorted(scored, key=lambda item: item[0], reverse=True)
    return None if is_partial and others and score - others[0][0] < _MARGIN else best


def within_document(profiles: Iterable[Profile], rules: Rules) -> list[Profile]:
    """Join the profiles of one document that the resolver left apart. The fuller names are placed first."""
    index, kept = Index(), []
    for profile in sorted(profiles, key=lambda own: -len(own.telling_names()[0].personal)):
        keys = keys_of(profile) + (long_forms(profile.telling_names()[0].personal[0]) if profile.is_person else [])
        candidates = index.candidates(profile, keys)
        if same := best_match(profile, candidates, rules, lambda match, _: max(match.weight, _IN_ONE_DOCUMENT)):
            same.absorb(profile)
        else:
            kept.append(profile)
        index.add(same or profile, keys)
    for profile in kept:
        profile.mentions.sort(key=lambda mention: mention.start)
    return sorted(kept, key=lambda profile: profile.mentions[0].start)


def named_things(document: Document) -> list[Profile]:
    """Return a profile for each thing that a result names, in order of first mention."""
    return within_document(profiles_of(document), Rules((), ()))
