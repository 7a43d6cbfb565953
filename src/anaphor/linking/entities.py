"""Turns chains of mentions into entities, with character offsets, a name and a type."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from anaphor.document import Entity, Mention, Offsets, Quotation
from anaphor.linking.clustering import chains_of
from anaphor.linking.dialogue.second_pass import Said
from anaphor.linking.links import Links
from anaphor.linking.naming import core, naming, referent
from anaphor.mentions.table import Mentions


def offsets_of(m: Mentions, given: Mapping[tuple[int, int], Offsets] | None = None) -> list[Offsets]:
    """Return each mention's character offsets. `given` maps some word spans to offsets that the caller supplied."""
    starts, ends, given = m.analysis.words.starts.tolist(), m.analysis.words.ends.tolist(), given or {}
    return [given.get((own.start, own.end), (starts[own.start], ends[own.end - 1])) for own in m.phrases]


def entities_of(
    text: str,
    m: Mentions,
    links: Iterable[Links],
    offsets: Sequence[Offsets],
    singletons: bool = False,
    said: Sequence[Said] = (),
) -> tuple[Entity, ...]:
    """Return the entities in order of first mention.

    The entities that a plural with split antecedents refers to are kept even if they are mentioned only once. So are
    the speakers and addressees of the quotations in `said`.
    """
    chains, words, grammar = chains_of(m, links), m.analysis.words, m.language.grammar
    needed = {*chains.parts, *(part for pair in chains.parts.values() for part in pair)}
    needed |= {chains.of[k] for own in said for k in (own.speaker, own.addressee) if k >= 0}
    kept = [k for k, own in chains.members.items() if len(own) > 1 or k in needed or (singletons and m.odds[k] > 0)]
    ids = {chain: number for number, chain in enumerate(kept)}

    def name(chain: int) -> str:
        if chain in chains.parts:
            return f" {grammar.conjunction} ".join(map(name, chains.parts[chain]))
        return grammar.name(referent(text, m, naming(m, [core(m, k) for k in chains.members[chain]])))

    def mention(k: int, places: Mapping[int, int]) -> Mention:
        (start, end), word = offsets[k], m.phrases[k].head
        head, antecedent = (int(words.starts[word]), int(words.ends[word])), places.get(chains.antecedents[k])
        return Mention(start, end, text[start:end], head, antecedent, round(chains.confidences[k], 4))

    def entity(chain: int) -> Entity:
        places = {k: place for place, k in enumerate(chains.members[chain])}
        mentions, parts = (
            tuple(mention(k, places) for k in places),
            tuple(map(ids.__getitem__, chains.parts.get(chain, ()))),
        )
        return Entity(ids[chain], name(chain), _type(m, places), mentions, parts)

    return tuple(map(entity, kept))


def _type(m: Mentions, members: Iterable[int]) -> str:
    """The type that most mentions have. A name or a noun counts for more than a pronoun."""
    votes: Counter[str] = Counter()
    for k in members:
        votes[m.phrases[k].type] += 1 if m.is_pronoun[k] else 2
    return votes.most_common(1)[0][0]


def quotations_of(
    m: Mentions, said: Sequence[Said], offsets: Sequence[Offsets], entities: Sequence[Entity]
) -> tuple[Quotation, ...]:
    """Return the quotations with character offsets, and with the ids of their parties among the entities."""
    words, ids = m.analysis.words, {(own.start, own.end): entity.id for entity in entities for own in entity.mentions}

    def id_of(mention: int) -> int | None:
        return ids[offsets[mention]] if mention >= 0 else None

    return tuple(
        Quotation(int(words.starts[start]), int(words.ends[end - 1]), id_of(speaker), id_of(addressee), confidence)
        for start, end, speaker, addressee, confidence in said
    )


class Resolved(NamedTuple):
    """The entities and the quotations of a text, or of the part of it that is in one language."""

    entities: tuple[Entity, ...]
    quotations: tuple[Quotation, ...]


def combined(parts: Sequence[Resolved]) -> Resolved:
    """Combine several parts of one text, and renumber their entities in order of first mention."""
    if len(parts) == 1:
        return parts[0]
    found = [(number, entity) for number, part in enumerate(parts) for entity in part.entities]
    found.sort(key=lambda item: item[1].mentions[0].start)
    ids: dict[tuple[int, int | None], int] = {(number, own.id): place for place, (number, own) in enumerate(found)}
    entities = tuple(
        replace(entity, id=ids[number, entity.id], parts=tuple(ids[number, part] for part in entity.parts))
        for number, entity in found
    )
    quotations = (
        replace(own, speaker=ids.get((number, own.speaker)), addressee=ids.get((number, own.addressee)))
        for number, part in enumerate(parts)
        for own in part.quotations
    )
    return Resolved(entities, tuple(sorted(quotations, key=lambda own: own.start)))
