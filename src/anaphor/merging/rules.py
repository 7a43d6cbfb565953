"""The user's rules for merging: names of one thing, and names of different things."""

import re
from collections import defaultdict
from pathlib import Path

from anaphor.errors import InputError
from anaphor.features.user_rules import NameGroups
from anaphor.formats.source import Source, filled
from anaphor.merging.names import parse, plain_words
from anaphor.merging.profile import Profile


def read_groups(path: Path) -> list[list[str]]:
    """Read a file that has a group of names on each line, with "=" or a tab between them. "#" opens a comment line."""
    source, groups = Source.open(path), []
    for number, line in filled(source.lines):
        if not line.lstrip().startswith("#"):
            groups.append(names := [name.strip() for name in re.split("[=\t]", line) if name.strip()])
            if len(names) < 2 or not all(parse(name).words for name in names):
                raise source.error(number, 'expected two or more names, with "=" or a tab between them')
    return groups


class Rules:
    """Groups of aliases, of which those that share a name count as one, and groups of names to keep apart."""

    def __init__(self, aliases: NameGroups, apart: NameGroups) -> None:
        self._aliases: dict[str, list[str]] = {}
        for group, written in zip(_normal("aliases", aliases), aliases, strict=True):
            # "Dr. Ann Orr" covers "Ann Orr", but "Dr. Orr" must not cover every Orr.
            group += ["".join(own) for name in written if len(own := parse(name).personal) > 1]
            joined = list(dict.fromkeys(own for name in group for own in self._aliases.get(name, [name])))
            self._aliases |= dict.fromkeys(joined, joined)
        self._rivals: dict[str, set[str]] = defaultdict(set)
        for group, written in zip(_normal("apart", apart), apart, strict=True):
            things = [self._thing(name) for name in group]
            # Names that differ only in their legal form, or in an article, are told apart by their exact words.
            if len(set(group)) < len(group):
                things = list(map(_exact, written))
            if len(set(things)) < len(things):
                raise InputError(f"apart: two of {', '.join(map(repr, written))} are aliases, or are the same name")
            for thing in things:
                self._rivals[thing] |= set(things) - {thing}

    def _thing(self, name: str) -> str:
        return self._aliases.get(name, [name])[0]

    def alias_groups(self, profile: Profile) -> list[str]:
        """Return a label for each group of aliases that has one of the profile's names."""
        return [self._thing(name) for name in _names(profile) if name in self._aliases] if self._aliases else []

    def keep_apart(self, one: Profile, other: Profile) -> bool:
        """Return whether the user has said that two profiles are of different things."""
        if not self._rivals:
            return False
        things = self._things(other)
        return any(not things.isdisjoint(self._rivals.get(thing, ())) for thing in self._things(one))

    def _things(self, profile: Profile) -> set[str]:
        return {*map(self._thing, _names(profile)), *map(_exact, profile.names)}


def _exact(name: str) -> str:
    return " " + " ".join(plain_words(name))


def _names(profile: Profile) -> list[str]:
    """Return a profile's telling names in normal form. A person's name counts with and without its titles."""
    names = profile.telling_names()
    return [name.whole for name in names] + ["".join(name.personal) for name in names if profile.is_person]


def _normal(setting: str, groups: NameGroups) -> list[list[str]]:
    if not all(isinstance(group, list | tuple | set) and len(group) > 1 for group in groups):
        raise InputError(f"{setting}: expected a list of groups, each a list of two or more names")
    if not all(isinstance(name, str) and parse(name).words for group in groups for name in group):
        raise InputError(f"{setting}: each name must be a string with a word in it")
    return [[parse(name).whole for name in group] for group in groups]
