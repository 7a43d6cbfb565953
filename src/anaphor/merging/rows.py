"""A row of the table of entities, and its form in JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from anaphor.errors import InputError
from anaphor.merging.names import parse
from anaphor.merging.profile import Occurrence, Profile

_CONTEXT = ("roles", "regions", "neighbours", "topics")


@dataclass(slots=True, eq=False)
class MergedEntity:
    """One thing that is named in one or more documents. It grows as its table takes further documents."""

    key: str
    """A readable identifier, such as "velmora-group", which stays the same when documents are added."""
    profile: Profile = field(repr=False)
    former_keys: tuple[str, ...] = field(default=(), repr=False)
    """The keys of the entities that aliases have since joined to this one."""

    @property
    def name(self) -> str:
        """The fullest name."""
        return self.profile.name

    @property
    def other_names(self) -> list[str]:
        """The other names, the commonest first."""
        names, main = self.profile.names, self.name
        return sorted((name for name in names if name != main), key=names.__getitem__, reverse=True)

    @property
    def type(self) -> str:
        """The entity type that most mentions have."""
        return self.profile.type

    @property
    def mentions(self) -> list[Occurrence]:
        """The mentions, in the order in which their documents were added."""
        return self.profile.mentions

    def to_dict(self) -> dict[str, Any]:
        """Return the entity as plain lists and dictionaries. Later documents are compared with its "evidence"."""
        own = self.profile
        evidence = {"names": dict(own.names), "types": dict(own.types), "facts": dict(own.facts)}
        return {
            "key": self.key,
            "name": self.name,
            "other_names": self.other_names,
            "type": self.type,
            "former_keys": list(self.former_keys),
            "mentions": [mention._asdict() for mention in self.mentions],
            "evidence": evidence | {kind: list(getattr(own, kind)) for kind in _CONTEXT} | {"generic": own.is_generic},
        }

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> Self:
        """Build an entity from a dictionary such as `to_dict` returns."""
        try:
            key, evidence = _strings([row["key"]])[0], row["evidence"]
            names, types, facts = _counts(evidence["names"]), _counts(evidence["types"]), dict(evidence["facts"])
            mentions = [Occurrence(**mention) for mention in row["mentions"]]
            roles, regions, neighbours, topics = (_strings(evidence[kind]) for kind in _CONTEXT)
            profile = Profile(names, types, mentions, facts, roles, regions, neighbours, topics, evidence["generic"])
            if not all(parse(name).words for name in names):
                raise ValueError("a name has no word in it")
            return cls(key, profile, _strings(row["former_keys"]))
        except KeyError as error:
            raise InputError(f"not a row of a table of entities: the field {error} is missing") from None
        except (TypeError, ValueError) as error:
            raise InputError(f"not a row of a table of entities: {error}") from None


def _strings(given: Any) -> tuple[str, ...]:
    if not isinstance(given, list) or not all(isinstance(item, str) and item for item in given):
        raise ValueError(f"expected strings, not {given!r}")
    return tuple(given)


def _counts(given: Any) -> dict[str, int]:
    if not given or not isinstance(given, dict) or not all(isinstance(count, int) for count in given.values()):
        raise ValueError(f"expected strings with their counts, not {given!r}")
    return dict(given)
