"""The table of entities across documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from anaphor.document import Document, json_line
from anaphor.errors import InputError
from anaphor.features.user_rules import NameGroups
from anaphor.formats.output import save
from anaphor.formats.source import Source
from anaphor.merging.evidence import LIKELY, Match, context
from anaphor.merging.extraction import digest_of, profiles_of
from anaphor.merging.index import Index
from anaphor.merging.matching import best_match, keys_of, within_document
from anaphor.merging.names import parse
from anaphor.merging.profile import Profile
from anaphor.merging.rows import MergedEntity
from anaphor.merging.rules import Rules


class EntityTable:
    """The named things of many documents. Iterating gives them in the order in which they were first seen.

    The names in each group of `aliases` refer to one entity, and the names in each group of `apart` never do.
    """

    def __init__(self, *, aliases: NameGroups = (), apart: NameGroups = ()) -> None:
        self._rules, self._index = Rules(aliases, apart), Index()
        self._entities: dict[Profile, MergedEntity] = {}
        self._by_key: dict[str, MergedEntity] = {}
        self._by_alias: dict[str, MergedEntity] = {}
        self._namesakes: Counter[str] = Counter()
        self._documents: set[tuple[str, str]] = set()

    def __len__(self) -> int:
        return len(self._entities)

    def __iter__(self) -> Iterator[MergedEntity]:
        return iter(self._entities.values())

    def __contains__(self, key: object) -> bool:
        return key in self._by_key

    def __getitem__(self, key: str) -> MergedEntity:
        """Return the entity that has this key, or that once had it."""
        return self._by_key[key]

    def add(self, results: Iterable[Document]) -> None:
        """Add the named things of further results. No key changes, and no mention moves to another entity.

        A result is passed over if it has an `error`, or if the table already has one with the same id and text.
        """
        for place, result in enumerate(results):
            if not isinstance(result, Document):
                raise InputError(f"results: item {place} is of the type {type(result).__name__}; resolve texts first")
            if not result.error and (identity := (repr(result.id), digest_of(result))) not in self._documents:
                self.add_profiles(profiles_of(result))
                self._documents.add(identity)

    def add_profiles(self, profiles: Iterable[Profile]) -> None:
        """Add the profiles of one document."""
        met: set[Profile] = set()
        for profile in within_document(profiles, self._rules):
            keys, entity = keys_of(profile), self._aliased(profile)
            if entity is None:
                candidates = self._index.candidates(profile, keys)
                same = best_match(profile, candidates, self._rules, partial(_weigh, profile, met))
                entity = self._entities[same] if same else None
            if entity is None:
                entity = MergedEntity(self._new_key(profile), profile)
            else:
                entity.profile.absorb(profile)
            self._by_alias |= dict.fromkeys(self._rules.alias_groups(profile), entity)
            self._enter(entity, keys)
            met.add(entity.profile)

    def _enter(self, entity: MergedEntity, keys: list[str]) -> None:
        self._entities[entity.profile] = entity
        self._by_key |= dict.fromkeys((entity.key, *entity.former_keys), entity)
        self._index.add(entity.profile, keys)

    def _aliased(self, profile: Profile) -> MergedEntity | None:
        """Return the entity that the user's aliases assign a profile to, if the table has it already."""
        found = (self._by_alias.get(group) for group in self._rules.alias_groups(profile))
        return next((own for own in found if own and not self._rules.keep_apart(profile, own.profile)), None)

    def _new_key(self, profile: Profile) -> str:
        name = parse(profile.name)
        key = stem = (
            "-".join(word for word in (name.personal if profile.is_person else name.words) if word != "&") or "entity"
        )
        while key in self._by_key:
            self._namesakes[stem] += 1
            key = f"{stem}-{self._namesakes[stem] + 1}"
        return key

    def lines(self) -> Iterator[str]:
        """Yield a line of JSON for each entity."""
        return (json_line(entity.to_dict()) + "\n" for entity in self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the table as JSON Lines. An earlier file is replaced only once the new one is complete."""
        save(self.lines(), Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str], *, aliases: NameGroups = (), apart: NameGroups = ()) -> Self:
        """Read a table that was saved, to look into it or to add to it.

        If the aliases join two of its entities, the older one takes in the other, and is found under both keys.
        """
        table, source = cls(aliases=aliases, apart=apart), Source.open(Path(path))
        for line, row in source.json_rows():
            try:
                table._restore(MergedEntity.from_dict(row))
            except InputError as error:
                raise source.error(line, str(error)) from None
        return table

    def _restore(self, entity: MergedEntity) -> None:
        if entity.key in self._by_key:
            raise InputError(f"the key {entity.key!r} occurs twice")
        self._documents.update((repr(mention.document), mention.digest) for mention in entity.mentions)
        keys, groups = keys_of(entity.profile), self._rules.alias_groups(entity.profile)
        if older := self._aliased(entity.profile):
            older.profile.absorb(entity.profile)
            older.former_keys += (entity.key, *entity.former_keys)
        self._by_alias |= dict.fromkeys(groups, older or entity)
        self._enter(older or entity, keys)


def _weigh(profile: Profile, met: set[Profile], match: Match, candidate: Profile) -> float:
    """Weigh the names and the context.

    A candidate that has already been met in this document shares all its context, although the document gave no reason
    to join the two. So then only a very telling name counts.
    """
    return match.weight - LIKELY if candidate in met else match.weight + context(profile, candidate)


def merge(results: Iterable[Document], *, aliases: NameGroups = (), apart: NameGroups = ()) -> EntityTable:
    """Return one table of the named things in all the results. `EntityTable` describes the arguments."""
    table = EntityTable(aliases=aliases, apart=apart)
    table.add(results)
    return table
