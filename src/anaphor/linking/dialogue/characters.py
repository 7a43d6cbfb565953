"""Compares whole entities, to join the parts into which a long text's characters have fallen.

The ranker compares a mention with nearby mentions. A character who returns after a pause, under another form of their
name or as a mere "he", often starts a new chain there.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from anaphor.linking.clustering import Chains
from anaphor.linking.dialogue.choosing import UNKNOWN, Cues
from anaphor.linking.naming import core
from anaphor.mentions.cast import cast
from anaphor.mentions.table import Mentions

_NEAR, _MOST_NEAR, _MOST_ALIKE = 150, 8, 3
"""The number of earlier mentions that are searched, and how many nearby and how many alike entities are candidates."""
_LARGE = 100
_STEM = 4
_LONGEST_ENDING = 3


@dataclass
class Figure:
    """What is known about the person whom one chain, or several joined chains, stand for."""

    members: list[int]
    kinds: Counter[str] = field(default_factory=Counter)
    genders: Counter[str] = field(default_factory=Counter)
    names: Counter[tuple[str, ...]] = field(default_factory=Counter)
    titles: set[str] = field(default_factory=set)
    nouns: Counter[str] = field(default_factory=Counter)
    people: set[int] = field(default_factory=set)
    """The people of the cast whom the names denote."""
    characters: set[int] = field(default_factory=set)
    sentences: set[int] = field(default_factory=set)
    speaks_in: set[int] = field(default_factory=set)
    """The quotations in which the person is "I"."""
    hears_in: set[int] = field(default_factory=set)

    def absorb(self, other: Figure) -> None:
        """Add all that is known about another figure to this one."""
        self.members = sorted([*self.members, *other.members])
        for name, value in vars(other).items():
            if name != "members":
                getattr(self, name).update(value)

    @property
    def kind(self) -> str:
        """The most telling way in which the person is mentioned."""
        if 3 * self.kinds["narrator"] > len(self.members):
            return "narrator"
        return next(kind for kind in ("name", "description", "he or she", "narrator", "I or you") if self.kinds[kind])

    @property
    def usual_nouns(self) -> list[str]:
        """The nouns by which the person is most often described."""
        return [noun for noun, _ in self.nouns.most_common(2)]

    @property
    def keys(self) -> list[str]:
        """The strings by which a later chain finds this figure, however far back it is."""
        stems = [word[:_STEM] for name, _ in self.names.most_common(_MOST_ALIKE) for word in name]
        return [*stems, *map(str, self.people), *self.usual_nouns, *["I"] * (self.kind == "narrator")]


class Figures:
    """The chains that stand for single persons. Each in turn may be joined to an earlier one."""

    def __init__(self, m: Mentions, chains: Chains) -> None:
        self._m, self._chain = m, chains.of
        is_person = (m.type.among("person") | (m.natural_gender.codes > 0)) & ~m.number.among("plural")
        self.of = {
            chain: _figure(m, members)
            for chain, members in chains.members.items()
            if (len(members) > 1 or m.odds[chain] > 0) and 2 * is_person[members].sum() > len(members)
        }
        self._joined = {chain: chain for chain in self.of}
        self._with_key = defaultdict[str, list[int]](list)

    def offers(self) -> Iterator[tuple[int, Cues]]:
        """Yield each chain with the cues of the earlier figures that it might be. `join` takes effect at once."""
        for chain, figure in list(self.of.items()):
            recent = (self._joined.get(own) for own in self._chain[max(chain - _NEAR, 0) : chain][::-1])
            near = list(dict.fromkeys(own for own in recent if own is not None))[:_MOST_NEAR]
            keys = figure.keys
            alike = [self._joined[own] for key in keys for own in self._with_key[key][-_MOST_ALIKE:]]
            cues = {
                other: list(self._cues(figure, self.of[other], near.index(other) if other in near else None))
                for other in dict.fromkeys([*near, *alike])
                if _may_join(figure, self.of[other])
            }
            yield chain, cues | {UNKNOWN: [f"new: {cue}" for cue in self._own_cues(figure)]}
            for key in keys:
                self._with_key[key].append(chain)

    def join(self, chain: int, other: int) -> None:
        """Join a chain to the figure of an earlier one."""
        self.of[other].absorb(self.of[chain])
        self._joined[chain] = other

    def _opening(self, figure: Figure) -> str:
        row = self._m.rows[figure.members[0]]
        return f"{row.form}, {row.definiteness if row.form == 'noun' else row.person}"

    def _own_cues(self, figure: Figure) -> Iterator[str]:
        first, size = figure.members[0], _step(len(figure.members))
        yield f"{figure.kind}, size {size}"
        yield f"{figure.kind}, opens with {self._opening(figure)}"
        yield f"opens as {self._m.rows[first].role}, quoted: {self._m.quotation[first] >= 0}"

    def _cues(self, figure: Figure, other: Figure, rank: int | None) -> Iterator[str]:
        m, first, kinds = self._m, figure.members[0], f"{figure.kind} to {other.kind}"
        genders = [next((own for own, _ in side.genders.most_common(1)), "") for side in (figure, other)]
        gender = "unknown" if not all(genders) else "same" if genders[0] == genders[1] else "other"
        latest = other.members[bisect(other.members, first) - 1]
        shared = len(figure.sentences & other.sentences)
        yield kinds
        yield f"{gender} gender"
        yield f"{figure.kind}, {gender} gender, rank {None if rank is None else min(rank, 4)}"
        yield f"opens with {self._opening(figure)}, {gender} gender, rank {None if rank is None else min(rank, 2)}"
        yield f"{figure.kind}, {_step(m.sentence[first] - m.sentence[latest])} steps of sentences back"
        yield f"{figure.kind}, to size {_step(len(other.members))}"
        yield f"{figure.kind}, last a {m.rows[latest].role}"
        yield f"share {min(shared, 3)} sentences, size {min(_step(len(figure.members)), 3)}"
        if figure.speaks_in & other.hears_in or figure.hears_in & other.speaks_in:
            yield "speak to each other"
        if not set(figure.usual_nouns).isdisjoint(other.usual_nouns):
            yield f"same noun, opens with {self._opening(figure)}"
        if figure.names and other.names:
            yield f"names: {_name_relation(figure, other)}"
            if figure.titles and other.titles:
                yield f"same title: {not figure.titles.isdisjoint(other.titles)}"
        if m.parents[first] == m.heads[latest] or m.parents[latest] == m.heads[first]:
            yield f"depends on it as {m.rows[first].role}"


def _may_join(figure: Figure, other: Figure) -> bool:
    """Return whether two figures are compared at all.

    Two characters of the cast never are. The annotated texts are too short to teach much about two large figures, so
    those are compared only if their names are related.
    """
    if len(figure.characters | other.characters) > 1:
        return False
    is_large = min(len(figure.members), len(other.members)) >= _LARGE
    return not is_large or bool(figure.names and other.names and _name_relation(figure, other) != "different")


def _step(count: int) -> int:
    return min(int(count).bit_length(), 6)


def _name_relation(figure: Figure, other: Figure) -> str:
    [(one, _)], [(two, _)] = figure.names.most_common(1), other.names.most_common(1)
    if figure.people & other.people or one == two:
        return "the same"
    if set(one) <= set(two) or set(two) <= set(one):
        return "one within the other"
    short, long = sorted((one[-1], two[-1]), key=len)
    if short != long and long.startswith(short) and len(long) - len(short) <= _LONGEST_ENDING < len(short):
        return "the same"  # One has an ending, as the old German dative "Wiebken" has.
    return "a word in common" if set(one) & set(two) else "different"


def _figure(m: Mentions, members: Sequence[int]) -> Figure:
    figure, people = Figure(list(members)), cast(m)
    for k in members:
        row, quotation = m.rows[k], int(m.quotation[k])
        figure.sentences.add(int(m.sentence[k]))
        figure.genders.update(filter(None, [row.likely_gender or (row.gender if m.is_pronoun[k] else "")]))
        if m.is_pronoun[k]:
            is_narrator = row.person == "1" and quotation < 0
            figure.kinds["he or she" if row.person == "3" else "narrator" if is_narrator else "I or you"] += 1
            if quotation >= 0 and row.person != "3":
                (figure.speaks_in if row.person == "1" else figure.hears_in).add(quotation)
        elif not m.language.titles.keys() >= set(name := row.name or core(m, k).name):
            figure.kinds["name"] += 1
            figure.names[name] += 1
            figure.titles.update(row.titles)
        else:
            figure.kinds["description"] += 1
            figure.nouns[row.lemma] += 1
    figure.people, figure.characters = (set(np.unique(own[members]).tolist()) - {0} for own in people[:2])
    return figure
