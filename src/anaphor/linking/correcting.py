"""Applies a user's corrections to the entities of a finished document, whether it is fresh or was stored."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product

from anaphor.document import Document, Entity, Mention, Quotation
from anaphor.linking.corrections import Corrections
from anaphor.mentions.written_names import WrittenNames, language_for, name_key

type _Owner = int | str
"""Where a mention belongs: to the entity with this id, or to the listed person with this name."""

_LONGEST_TITLE = 30


def corrected[Kind: Document](document: Kind, corrections: Corrections) -> Kind:
    """Return the document with its entities joined, parted and named as the corrections say.

    The entities are numbered again in order of first mention, and the quotations follow their speakers.
    """
    entities = (*document.entities, *_unlinked(document, corrections, WrittenNames(document)))
    sorting = _Sorting(replace(document, entities=entities), corrections)
    if document.error or not sorting.sizes:
        return document
    return replace(document, entities=sorting.entities(), quotations=sorting.quotations())


def unused_names(document: Document, corrections: Corrections) -> set[str]:
    """Return the listed names that the document does not have, which may be misspelt.

    A key of `names` need not occur, as long as it is given other names.
    """
    written = WrittenNames(document)
    missing = set(_unknown(document, corrections, written))
    missing -= {entity.name for entity in _unlinked(document, corrections, written)}
    return {name for name in missing if not corrections.names.get(name)}


def _unknown(document: Document, corrections: Corrections, written: WrittenNames) -> list[str]:
    """Return the listed names that no entity and no mention has."""
    known = {entity.name for entity in document.entities}
    known |= {text for mention, _ in document.mentions() for text in (mention.text, written[mention])}
    keys = set(map(name_key, known))
    return [name for name in corrections.listed if name_key(name) not in keys]


def _unlinked(document: Document, corrections: Corrections, written: WrittenNames) -> Iterator[Entity]:
    """Yield an entity for each place where the text has a listed name that is in no entity, nor part of a longer name.

    A result leaves out what is mentioned only once, and an alias often is.
    """
    ids = count(max((entity.id for entity in document.entities), default=-1) + 1)
    text, mentions, titles = document.text, document.mentions(), language_for(document).titles
    taken = [own.head for own, _ in mentions]
    for name in sorted(_unknown(document, corrections, written), key=len, reverse=True):
        longer = [(own.start, own.end) for own, _ in mentions if name in written[own]]
        for found in re.finditer(rf"(?<!\w){r'\s+'.join(map(re.escape, name.split()))}(?!\w)", text):
            start, end = found.span()
            before = "".join(text[max(start - _LONGEST_TITLE, 0) : start].split()[-1:]).rstrip(".")
            goes_on = text[end : end + 1] == " " and text[end + 1 : end + 2].isupper()
            has_title = before.istitle() and before.lower() in titles
            if not (goes_on or has_title or any(first < end and start < last for first, last in (*taken, *longer))):
                taken.append((start, end))
                head = start, start + len(name.split()[0])
                yield Entity(next(ids), name, None, (Mention(start, end, found[0], head),))


class _Sorting:
    """Decides which entity each mention of a document belongs to once the corrections are obeyed."""

    def __init__(self, document: Document, corrections: Corrections) -> None:
        self._document, self._corrections = document, corrections
        self._old = {entity.id: entity for entity in document.entities if entity.mentions}
        self._written = WrittenNames(document)
        self._person = {mention: self._bearer(mention) for mention, _ in document.mentions()}
        self.sizes = self._claims()
        """For each listed person and each entity that is theirs, the number of its mentions that name them."""
        self._joined: dict[_Owner, frozenset[_Owner]] = {}
        for (person, id), _ in self.sizes.most_common():
            self._join(person, id)
        self._owners = {id: self._sort(entity) for id, entity in self._old.items()}
        self._in_order = {id: sorted(own, key=lambda mention: mention.start) for id, own in self._owners.items()}
        self._voices = [
            (self._voice(own, own.speaker, "1"), self._voice(own, own.addressee, "2")) for own in document.quotations
        ]
        self._members = defaultdict[frozenset[_Owner], list[tuple[Mention, Entity]]](list)
        for mention, entity in document.mentions():
            self._members[self._group(self._owners[entity.id][mention])].append((mention, entity))
        self._ids = {group: number for number, group in enumerate(self._members)}

    def _bearer(self, mention: Mention) -> str | None:
        """Return the listed person whom a mention names."""
        person_of = self._corrections.person_of
        return person_of.get(name_key(mention.text)) or person_of.get(name_key(self._written[mention]))

    def _usual_name(self, mentions: Sequence[Mention]) -> str:
        return next((name for name, _ in Counter(self._written[own] for own in mentions).most_common() if name), "")

    def _claims(self) -> Counter[tuple[str, int]]:
        """Find the entities of each listed person: those that go by their name, and the one that names them most.

        Any other entity has their name only through a wrong link, and must not be joined as a whole.
        """
        person_of = self._corrections.person_of
        sizes = Counter(
            (own, id) for id, entity in self._old.items() for m in entity.mentions if (own := self._person[m])
        )
        claims = list({person: (person, id) for (person, id), _ in reversed(sizes.most_common())}.values())
        for id, entity in self._old.items():
            names = (entity.name, self._usual_name(entity.mentions))
            claims += [(person_of[key], id) for key in map(name_key, names) if key in person_of]
        return Counter({claim: sizes[claim] for claim in claims})

    def _group(self, owner: _Owner) -> frozenset[_Owner]:
        return self._joined.get(owner, frozenset([owner]))

    def _join(self, person: str, id: int) -> None:
        """Make an entity that of a person, unless that would bring together two people who must stay apart."""
        one, other = self._group(person), self._group(id)
        if self._corrections.distinct.isdisjoint(map(frozenset, product(one, other))):
            self._joined |= dict.fromkeys(one | other, one | other)

    def _sort(self, entity: Entity) -> dict[Mention, _Owner]:
        """Give each mention of an entity its owner.

        A listed name goes to its person. So does a shorter form of it, if it fits none of the entity's other listed
        names. Any other name stays, and a pronoun or a description follows its antecedent.
        """
        owners: dict[Mention, _Owner] = {}
        listed = {(own, name_key(self._written[m])) for m in entity.mentions if (own := self._person[m])}
        for mention in entity.mentions:
            if person := self._person[mention]:
                owners[mention] = person
            elif words := set(name_key(self._written[mention]).split()):
                fitting = {own for own, key in listed if words <= set(key.split())}
                owners[mention] = fitting.pop() if len(fitting) == 1 else entity.id
            else:
                owners[mention] = owners.get(_antecedent(mention, entity), entity.id)
        return owners

    def _voice(self, quotation: Quotation, id: int | None, person: str) -> _Owner | None:
        """Return the owner of a quotation's speaker or addressee, and give them its pronouns of this person.

        If their entity was parted, the nearest of its other mentions decides.
        """
        if id not in self._old:
            return None
        mentions, owners, pronouns = self._in_order[id], self._owners[id], language_for(self._document).pronouns
        first, after = (bisect_left(mentions, at, key=lambda own: own.start) for at in (quotation.start, quotation.end))
        inside = mentions[first:after]
        voiced = [m for m in inside if (own := pronouns.get(m.text.lower())) and own.person == person]
        near = [
            *(m for m in inside if self._person[m]),
            *mentions[max(first - 1, 0) : first],
            *mentions[after : after + 1],
        ]
        nearest = min(near, key=lambda m: max(quotation.start - m.end, m.start - quotation.end), default=None)
        owner = owners[nearest] if nearest else id
        owners |= dict.fromkeys(voiced, owner)
        return owner

    def _id(self, owner: _Owner | None) -> int | None:
        return None if owner is None else self._ids.get(self._group(owner))

    def quotations(self) -> tuple[Quotation, ...]:
        """Return the quotations with the new ids of their speakers and addressees."""
        ids = [(self._id(speaker), self._id(addressee)) for speaker, addressee in self._voices]
        return tuple(
            replace(own, speaker=speaker, addressee=None if addressee == speaker else addressee)
            for own, (speaker, addressee) in zip(self._document.quotations, ids, strict=True)
        )

    def entities(self) -> tuple[Entity, ...]:
        """Return the corrected entities. A plural that is named after its parts takes their new names."""
        entities = {self._ids[group]: self._entity(group, members) for group, members in self._members.items()}
        joint = f" {language_for(self._document).grammar.conjunction} "
        for old in self._old.values():
            is_sum = old.name == joint.join(self._old[part].name for part in old.parts if part in self._old)
            if is_sum and (id := self._id(old.id)) is not None and (own := entities[id]).name == old.name and own.parts:
                entities[id] = replace(own, name=joint.join(entities[part].name for part in own.parts))
        return tuple(entities.values())

    def _entity(self, group: frozenset[_Owner], members: list[tuple[Mention, Entity]]) -> Entity:
        sources = [self._old[id] for id, _ in Counter(entity.id for _, entity in members).most_common()]
        main, id, mentions = sources[0], self._ids[group], self._linked(members)
        given = [name for name in self._corrections.names if name in group]
        keeps_name = main.id in group and self._corrections.person_of.get(name_key(main.name), main.id) in group
        name = given[0] if given else main.name if keeps_name else self._usual_name(mentions) or mentions[0].text
        parts = tuple(dict.fromkeys(own for own in map(self._id, main.parts) if own not in (None, id)))
        is_whole = main.id in group and len(parts) == len(main.parts)
        return Entity(id, name, next((own.type for own in sources if own.type), None), mentions, parts * is_whole)

    def _linked(self, members: list[tuple[Mention, Entity]]) -> tuple[Mention, ...]:
        """Link the mentions of a new entity.

        A mention keeps its antecedent if that is in the entity. Otherwise the correction made the link, which is then
        certain, and leads to the latest listed name or else to the previous mention.
        """
        places: dict[Mention | None, int] = {}
        mentions, named = list[Mention](), None
        for mention, entity in members:
            antecedent = _antecedent(mention, entity)
            if antecedent in places or not mentions:
                mentions.append(replace(mention, antecedent=places.get(antecedent)))
            else:
                mentions.append(
                    replace(mention, antecedent=len(mentions) - 1 if named is None else named, confidence=1.0)
                )
            places[mention] = len(mentions) - 1
            named = places[mention] if self._person[mention] else named
        return tuple(mentions)


def _antecedent(mention: Mention, entity: Entity) -> Mention:
    """Return a mention's antecedent, or the mention itself if it has none or an edited file gives a wrong index."""
    place = mention.antecedent
    return entity.mentions[place] if place is not None and place in range(len(entity.mentions)) else mention
