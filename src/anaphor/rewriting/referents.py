"""Finds the phrases that could replace a mention, and the confidence of each."""

from collections.abc import Iterator
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

import numpy as np

from anaphor.analysis.given import SpokenWords
from anaphor.analysis.prose.builder import HEADING
from anaphor.lang.lemmas import is_known
from anaphor.lang.phrasing import Referent
from anaphor.linking.naming import Core, referent
from anaphor.mentions.table import Mentions
from anaphor.rewriting.paths import most_confident
from anaphor.rewriting.reading import Reading
from anaphor.rewriting.wording import movable, named

_DEEPEST_OWNER = 2


class Option(NamedTuple):
    """A phrase that could replace a mention."""

    referent: Referent
    confidence: float
    source: int
    """The mention from which the phrase takes its words."""


class Referents:
    """Proposes replacements for the mentions of one `Reading`.

    The entity's name is proposed first. Where the path of links to the name is uncertain, the path to a nearer noun may
    still be confident, so that noun is proposed next.
    """

    def __init__(self, reading: Reading, threshold: float) -> None:
        self._reading, self._m, self._chains = reading, reading.m, reading.chains
        self._threshold = threshold
        self._pronoun_at = {int(self._m.heads[k]): int(k) for k in np.flatnonzero(self._m.is_pronoun)}
        self._ways: dict[int, tuple[dict[int, tuple[float, int]], ...]] = {}
        self._parties: dict[int, tuple[Referent | None, dict[int, tuple[float, int]]]] = {}
        self._made: dict[tuple[Core, int], Referent | None] = {}

    def options(self, k: int, depth: int = _DEEPEST_OWNER) -> Iterator[Option]:
        """Yield the phrases that could replace the mention `k`. There are none if its chain has no name or noun."""
        chain = self._chains.of[k]
        to_name, to_noun = self._ways.get(chain) or self._ways.setdefault(chain, self._find_ways(chain))
        is_by_hand = k in self._reading.by_hand and chain not in self._chains.parts
        if is_by_hand or chain in self._reading.given_names:
            if called := self._name_of(chain, depth):
                yield Option(called, 1.0 if is_by_hand else to_name[k][0], self._reading.namings[chain].mention)
            return
        if parts := self._chains.parts.get(chain):
            own = [self._name_of(part, depth) for part in parts]
            if all(called and called.is_name for called in own):
                together = Referent((), 0, False, True, "plural", "", parts=tuple(filter(None, own)))
                sure = to_name[k][0] * self._chains.confidences[chain]
                yield Option(together, 1.0 if k in self._reading.by_hand else sure, chain)
            return
        ways = [(to_name[k][0], self._reading.namings[chain])]
        if self._m.is_pronoun[k] and to_noun[k][0] > to_name[k][0]:
            ways.append((to_noun[k][0], self._reading.cores[to_noun[k][1]]))
        for sure, core in ways:
            if (called := self._referent(core, depth)) and self._suits(k, core, called):
                yield Option(called, sure, core.mention)

    def of_party(self, k: int) -> Iterator[Option]:
        """Yield the name of the person whom this "I" or "you" stands for, or else the label of their turns."""
        chain = self._chains.of[k]
        if chain not in self._parties:
            self._parties[chain] = self._party(chain)
        called, paths = self._parties[chain]
        if called and paths[k][0]:
            yield Option(called, *paths[k])

    def _party(self, chain: int) -> tuple[Referent | None, dict[int, tuple[float, int]]]:
        m, members, called = self._m, self._chains.members[chain], self._name_of(chain, 0)
        labels = {k: name for k in members if (name := self._labels.get(m.phrases[k].head))}
        called = called if called and called.is_name else None
        if labels and chain not in self._reading.given_names:
            k, label = max(labels.items(), key=lambda own: len(own[1]))
            if not called or len(called.words) < len(label):
                like = referent(self._reading.text, m, self._reading.cores[k])
                called = named(self._as_written(label), like, m.language)
        gender = next(filter(None, (m.rows[k].natural_gender for k in members)), "")
        called = called and called._replace(number="singular", gender=gender, is_person=True)
        return called, most_confident(self._chains, members, lambda k: k in labels or bool(m.rows[k].name))

    @cached_property
    def _labels(self) -> dict[int, range]:
        """Maps each word in the name of a speaker or an addressee to the words of that name."""
        words = self._m.analysis.words
        given = (own for turn in words.turns for own in turn[:2] if own) if isinstance(words, SpokenWords) else ()
        return {
            word: name for name in (*(turn.label for turn in self._m.turns), *starmap(range, given)) for word in name
        }

    def _as_written(self, name: range) -> str:
        words = self._m.analysis.words
        return " ".join(self._reading.text[words.starts[name[0]] : words.ends[name[-1]]].split())

    def _name_of(self, chain: int, depth: int) -> Referent | None:
        core = self._reading.namings[chain]
        if name := self._reading.given_names.get(chain):
            like = referent(self._reading.text, self._m, core)
            return named(name, like._replace(number=like.number or "singular"), self._m.language)
        return self._referent(core, depth)

    def _find_ways(self, chain: int) -> tuple[dict[int, tuple[float, int]], ...]:
        m, best, cores = self._m, self._reading.namings[chain], self._reading.cores

        def bears_name(k: int) -> bool:
            if chain in self._reading.given_names:
                return bool(cores[k].name) or k == best.mention
            if best.name and cores[k].name:
                is_part = m.phrases[best.mention].type == "person" and set(cores[k].name) <= set(best.name)
                return is_part or cores[k].name == best.name
            return k == best.mention

        members = self._chains.members[chain]
        return most_confident(self._chains, members, bears_name), most_confident(self._chains, members, self._picks_out)

    def _picks_out(self, k: int) -> bool:
        """Return whether a mention is a name or a noun that picks out a referent, which "every child" does not."""
        row = self._m.rows[k]
        return row.form in ("name", "noun") and row.definiteness != "quantified" and row.person == "3"

    def _is_topic(self, core: Core) -> bool:
        """Return whether a phrase is a heading such as "Pricing", which says what a section is about but names nothing.

        A heading is a name if the dictionary lacks one of its words, or if it is that of a person, place or group.
        """
        m, mention = self._m, self._reading.mentions[core.mention]
        if not self._reading.prose.has(HEADING, *mention.head) or m.rows[core.mention].definiteness != "bare":
            return False
        if core.name and m.phrases[core.mention].type in ("person", "place", "organization"):
            return False
        return all(is_known(form, m.language.code) for form in m.analysis.words.forms[core.start : core.end])

    def _referent(self, core: Core, depth: int) -> Referent | None:
        if (core, depth) not in self._made:
            self._made[core, depth] = self._make_referent(core, depth)
        return self._made[core, depth]

    def _make_referent(self, core: Core, depth: int) -> Referent | None:
        m = self._m
        if (
            not self._picks_out(core.mention)
            or self._is_topic(core)
            or not (called := movable(self._reading.text, m, core))
        ):
            return None
        owner = self._pronoun_at.get(core.start, -1)
        if depth and owner >= 0 and core.start < core.head and m.rows[owner].form == "possessive":
            sure = (own.referent for own in self.options(owner, depth - 1) if own.confidence >= self._threshold)
            return called._replace(owner=next(sure, None))
        return called

    def _suits(self, k: int, core: Core, called: Referent) -> bool:
        """Return whether the phrase can replace the mention `k`.

        This last check compares the two directly, because several links may lie between them.
        """
        m, owner = self._m, self._pronoun_at.get(core.start, -1)
        # A phrase such as "my sister" would mean somebody else's sister outside its own quotation.
        shifts = owner >= 0 and m.rows[owner].person != "3" and m.quotation[owner] != m.quotation[k]
        return not _is_within(m, k, core) and not (shifts and not called.owner) and _agrees(m, k, core.mention, called)


def _is_within(m: Mentions, k: int, core: Core) -> bool:
    is_inside = m.starts[core.mention] <= m.heads[k] < m.ends[core.mention]
    return core.start <= m.heads[k] < core.end or (is_inside and m.is_pronoun[k] and m.rows[k].role == "oblique")


def _agrees(m: Mentions, k: int, source: int, called: Referent) -> bool:
    """Return whether the mention `k` agrees in animacy and number with the phrase that would replace it.

    There are exceptions: a ship or a country may be "she", and a group or an unknown person may be "they".
    """
    own, other = m.rows[k], m.rows[source]
    if m.coordinated[source]:
        return own.number != "singular"
    if m.is_pronoun[k] and {own.animacy, other.animacy} == {"animate", "inanimate"}:
        return called.is_name and own.animacy == "animate" and m.phrases[source].type in ("object", "place")
    if own.number in ("", other.number) or (called.is_name and other.animacy != "animate"):
        return True
    is_anybody = other.animacy == "animate" and not called.is_name and not other.natural_gender
    is_group = other.animacy == "collective" or m.senses.semantic_class[source : source + 1].among("group")[0]
    return own.number == "plural" and (is_anybody or is_group)
