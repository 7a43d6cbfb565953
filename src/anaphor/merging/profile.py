"""What the documents say about one named thing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from anaphor.merging.names import Name, is_listed, parse

_MOST_NAMES = 6
_MOST_CONTEXT = 48
"""The most items that are kept of each kind of context, so that a comparison takes a bounded time."""


class Occurrence(NamedTuple):
    """A mention of a merged entity."""

    document: str | int
    """The id of the document."""
    digest: str
    """A short hash of the document's text, which tells apart documents that have the same id."""
    entity: int | None
    """The id of the entity in that document's result, or None for a name that the result does not list."""
    start: int
    end: int
    text: str


@dataclass(slots=True, eq=False)
class Profile:
    """The names, types, mentions and context of one thing, in one document or in several."""

    names: dict[str, int]
    """Each name as it is written, with the number of its mentions."""
    types: dict[str, int]
    """The number of mentions that have each entity type."""
    mentions: list[Occurrence] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    """Values of which a person has only one: "gender", "born" and "generation"."""
    roles: tuple[str, ...] = ()
    """The nouns that give a person's occupation."""
    regions: tuple[str, ...] = ()
    """The larger places in which a place lies, such as "Oregon" in "Portland, Oregon", in normal form."""
    neighbours: tuple[str, ...] = ()
    """The other names near the mentions, in normal form."""
    topics: tuple[str, ...] = ()
    """The nouns near the mentions."""
    is_generic: bool = False
    """Whether the name is only a capitalised noun, as in "the University"."""

    @property
    def type(self) -> str:
        """The type that most mentions have."""
        return max(self.types, key=self.types.__getitem__)

    @property
    def is_person(self) -> bool:
        """Whether most mentions are classed as a person's."""
        return self.type == "person"

    @property
    def name(self) -> str:
        """The fullest name. Of equally full ones, it is the commonest that has no title and is not in capitals.

        Unless the thing is a person, a name must be a fifth as common as the commonest that is no acronym.
        """
        if len(self.names) == 1:
            return next(iter(self.names))
        is_person = self.is_person
        most = 0 if is_person else max(count * (not parse(text).is_acronym) for text, count in self.names.items())

        def merit(text: str) -> tuple[bool, int, bool, bool, int]:
            name, count = parse(text), self.names[text]
            words = name.personal if is_person else name.words
            fullness = sum(min(len(word), 2) for word in words)
            return 5 * count >= most, fullness, len(name.words) <= len(words), not text.isupper(), count

        return max(self.names, key=merit)

    def telling_names(self) -> list[Name]:
        """Return the names by which the thing is compared with others.

        A short form is left out if it could mean much else: "Orr" beside "Ann Orr", or "York" beside "York Minster".
        """
        commonest = sorted(self.names, key=self.names.__getitem__, reverse=True)[:_MOST_NAMES]
        if len(commonest) == 1:
            return [parse(commonest[0])]
        names, is_person = list(dict.fromkeys(map(parse, [self.name, *commonest]))), self.is_person

        def is_short_form(name: Name) -> bool:
            if is_person:
                return len(name.personal) == 1 or len(name.personal[0]) == 1
            return any(set(name.words) < set(other.words) for other in names) and all(map(is_listed, name.words))

        return names[:1] + [name for name in names[1:] if not is_short_form(name)]

    def absorb(self, other: Profile) -> None:
        """Add all that another profile of the same thing holds."""
        _add(self.names, other.names)
        _add(self.types, other.types)
        self.mentions += other.mentions
        self.facts = other.facts | self.facts
        self.roles, self.regions = _joined(self.roles, other.roles), _joined(self.regions, other.regions)
        self.neighbours, self.topics = _joined(self.neighbours, other.neighbours), _joined(self.topics, other.topics)
        self.is_generic &= other.is_generic


def _add(counts: dict[str, int], more: Mapping[str, int]) -> None:
    for item, count in more.items():
        counts[item] = counts.get(item, 0) + count


def _joined(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    """Join two lists of context. What both have comes first, so that it outlasts the rest."""
    return tuple(dict.fromkeys([*(item for item in new if item in old), *old, *new]))[:_MOST_CONTEXT]
