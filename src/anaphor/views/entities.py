"""Linked mentions as entities with offsets, a name and a type."""

from collections import Counter
from collections.abc import Iterable, Mapping

from anaphor.document import Entity, Mention
from anaphor.linking.closest_first import Links
from anaphor.linking.decoding import Decisions
from anaphor.markables.table import Markables
from anaphor.views.chains import chains_of
from anaphor.views.naming import core, naming, referent

Offsets = tuple[int, int]


class Outcome:
    """The chains that become entities. `given` has the caller's own offsets for word spans."""

    def __init__(
        self,
        text: str,
        m: Markables,
        decisions: Iterable[Decisions | Links],
        singletons: bool = False,
        given: Mapping[Offsets, Offsets] | None = None,
    ) -> None:
        self.text, self.m = text, m
        self.chains = chains = chains_of(m, decisions)
        starts, ends, given = m.analysis.words.starts.tolist(), m.analysis.words.ends.tolist(), given or {}
        self.offsets = [given.get(p[1:3], (starts[p.start], ends[p.end - 1])) for p in m.phrases]
        """Of each markable."""
        needed = {*chains.parts, *(part for pair in chains.parts.values() for part in pair)}
        kept = [k for k, own in chains.members.items() if len(own) > 1 or k in needed or (singletons and m.odds[k] > 0)]
        self.ids = {chain: number for number, chain in enumerate(kept)}
        self.cores = {k: core(m, k) for chain in kept for k in chains.members[chain]}
        self.namings = {chain: naming(m, [self.cores[k] for k in chains.members[chain]]) for chain in kept}

    def entities(self) -> tuple[Entity, ...]:
        """In order of first mention."""
        return tuple(map(self._entity, self.ids))

    def name(self, chain: int) -> str:
        """Of a plural with parts, theirs."""
        if chain in self.chains.parts:
            return f" {self.m.language.grammar.conjunction} ".join(map(self.name, self.chains.parts[chain]))
        return self.m.language.grammar.name(referent(self.text, self.m, self.namings[chain]))

    def _entity(self, chain: int) -> Entity:
        chains, words, own = self.chains, self.m.analysis.words, self.chains.members[chain]
        places = {k: place for place, k in enumerate(own)}

        def mention(k: int) -> Mention:
            (start, end), head = self.offsets[k], self.m.phrases[k].head
            head_offsets, link = (int(words.starts[head]), int(words.ends[head])), places.get(chains.antecedents[k])
            return Mention(start, end, self.text[start:end], head_offsets, link, round(chains.confidences[k], 4))

        parts = tuple(self.ids[part] for part in chains.parts.get(chain, ()))
        return Entity(self.ids[chain], self.name(chain), _type(self.m, own), tuple(map(mention, own)), parts)


def _type(m: Markables, own: list[int]) -> str:
    """The type that most mentions have; a name or a noun counts for more than a pronoun."""
    votes: Counter[str] = Counter()
    for k in own:
        votes[m.phrases[k].type] += 1 if m.is_pronoun[k] else 2
    return votes.most_common(1)[0][0]
