"""A user's corrections to the entities of a text, and the TOML file that holds them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Self

from anaphor.errors import InputError
from anaphor.features.user_rules import NameGroups, check_groups
from anaphor.formats.components import components
from anaphor.formats.source import Source
from anaphor.mentions.written_names import name_key


@dataclass(frozen=True)
class Corrections:
    """What a reader knows about the names in a text. Each name that is listed stands for one entity.

    `names` maps the name that an entity is to have to what else the text calls it. The names in each group of `aliases`
    refer to one entity. Those in a group of `apart` refer to different entities, and so do the keys of `names`.
    """

    names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    aliases: NameGroups = ()
    apart: NameGroups = ()

    def __post_init__(self) -> None:
        if not isinstance(self.names, Mapping):
            raise InputError('names: expected a table, with lines such as "Ann Orr" = ["Annie"]')
        for name, others in self.names.items():
            if name in ("aliases", "apart"):
                raise InputError(f"{name}: this must stand above the line [names]")
            if not isinstance(others, list | tuple | set):
                raise InputError(f"names: {name!r} needs a list of other names; put a name with a full stop in quotes")
            check_groups("names", [[name, *others]], fewest=1)
        check_groups("aliases", self.aliases)
        check_groups("apart", self.apart)
        for one, other in self._rivals:
            if self.person_of[name_key(one)] == self.person_of[name_key(other)]:
                raise InputError(f"{one!r} and {other!r} are given both as one entity and as two")

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        """Read a TOML file with the keys `aliases` and `apart` and the table `names`, each of which is optional."""
        source, known = Source.open(Path(path)), [own.name for own in fields(cls)]
        try:
            table = tomllib.loads("\n".join(line.rstrip("\r") for line in source.lines))
            if unknown := [key for key in table if key not in known]:
                raise InputError(f"{unknown[0]!r} is not one of {', '.join(known)}; a name belongs under [names]")
            return cls(**table)
        except tomllib.TOMLDecodeError as error:
            hint = 'names stand in straight quotes, as in "Ann Orr" = ["Annie"]'
            raise source.error(error.lineno, f"not TOML: {error.msg.lower()} at column {error.colno}; {hint}") from None
        except InputError as error:
            raise source.error(None, str(error)) from None

    @cached_property
    def listed(self) -> list[str]:
        """All the names, as they were written. The keys of `names` come first."""
        groups = (self.names, *self.names.values(), *self.aliases, *self.apart)
        return list(dict.fromkeys(name for group in groups for name in group))

    @cached_property
    def person_of(self) -> dict[str, str]:
        """Maps the key of each name to the one it stands for, who is identified by the first of their listed names."""
        groups = [*([name, *others] for name, others in self.names.items()), *self.aliases]
        links = [(name, name_key(other)) for group in groups for name in group for other in group]
        links += [(name, name_key(name)) for name in self.listed]
        return {name_key(name): group[0] for group in components(self.listed, links) for name in group}

    @cached_property
    def distinct(self) -> set[frozenset[str]]:
        """The pairs of values of `person_of` that must not share an entity."""
        return {frozenset(self.person_of[name_key(name)] for name in pair) for pair in self._rivals}

    @property
    def _rivals(self) -> list[tuple[str, str]]:
        return [pair for group in (self.names, *self.apart) for pair in combinations(group, 2)]
