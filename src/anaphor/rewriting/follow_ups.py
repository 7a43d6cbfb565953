"""Decides what the pronouns of a chat's last turn stand for, given that a follow-up question continues the topic.

In running text, a doubtful pronoun is best left alone. In a follow-up question it makes the question useless, and it
almost always means what the chat is about. So the topic is weighed against the model's link. The weights were chosen on
the first 150 of CANARD's dialogues.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from anaphor.analysis.prose import Prose
from anaphor.document import Document, Entity, Mention
from anaphor.mentions.tree import Tree
from anaphor.rewriting.reading import Reading, readings

_ASKED, _ANSWERED, _TOPIC = 1.0, 0.25, 6.0
"""The weights of a name or a noun in one of the asker's own turns, of any other mention, and of being the topic."""
_DECAY = 0.85
"""The factor by which a mention's weight falls with each later turn."""
_LINKED = 6.0
"""The weight of the model's link, if it is certain."""
_NAMELESS = 0.3
"""The factor for an entity without a name. A question about "the band" does not stand alone either."""
_LEAST_SCORE = 1.5
_LEAST_FOR_THINGS = 0.5
"""The confidence that the link of "it" needs. Unlike a person, the thing in question changes from turn to turn."""


def on_topic(document: Document, trees: list[Tree], prose: Prose) -> tuple[Entity, ...]:
    """Return the entities, with each pronoun of the last turn in the one that it most likely stands for.

    Such an entity is called what the asker called it. The document must have even the entities that are mentioned once.
    """
    entities = {entity.id: entity for entity in document.entities}
    mentions = {(mention.start, mention.end): mention for mention, _ in document.mentions()}
    for reading in readings(prose.in_prose(document), trees, prose) if prose.turns else ():
        chat = _Chat(reading)
        for k, chain in chat.choices():
            mention = mentions[prose.to_source(reading.mentions[k].start, reading.mentions[k].end)]
            old = entities[reading.entities[k].id]
            entities[old.id] = replace(old, mentions=_without(old.mentions, mention))
            if chain is not None:
                new = entities[reading.entities[chain].id]
                moved = (*new.mentions, replace(mention, antecedent=None))
                entities[new.id] = replace(new, name=chat.name(chain), mentions=moved)
    return tuple(entities.values())


def _without(mentions: tuple[Mention, ...], gone: Mention) -> tuple[Mention, ...]:
    place = next(k for k, own in enumerate(mentions) if (own.start, own.end) == (gone.start, gone.end))

    def moved(antecedent: int | None) -> int | None:
        antecedent = mentions[place].antecedent if antecedent == place else antecedent
        return antecedent and antecedent - (antecedent > place)

    return tuple(replace(own, antecedent=moved(own.antecedent)) for k, own in enumerate(mentions) if k != place)


class _Chat:
    """The entities that a chat speaks of, without its speakers, and how much each has been its topic."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._m, self._chains = reading, reading.m, reading.chains
        m, turns, of = reading.m, reading.prose.turns, reading.chains.of
        speakers, starts = [reading.text[slice(*own.speaker)] for own in turns], [own.speaker[0] for own in turns]
        turn_of = [bisect_right(starts, own.start) - 1 for own in reading.mentions]
        labels = {
            k for k, own in enumerate(reading.mentions) if turn_of[k] >= 0 and own.start < turns[turn_of[k]].start
        }
        said = [k for k in range(len(m)) if k not in labels and m.rows[k].person == "3"]
        self._last = [k for k in said if turn_of[k] == len(turns) - 1]
        self._asked = {k for k in said if turn_of[k] >= 0 and speakers[turn_of[k]] == speakers[-1]}
        self._salience = defaultdict[int, float](float)
        for k in said[: len(said) - len(self._last)]:
            weight = _ASKED if k in self._asked and not m.is_pronoun[k] else _ANSWERED
            self._salience[of[k]] += weight * _DECAY ** (len(turns) - 2 - turn_of[k])
        # The chat's first name sets the topic, and so does a later one in a question that needs no context.
        dependent = {turn_of[k] for k in said if m.rows[k].form in ("personal", "possessive")}
        names = [k for k in said if self._is_named(k) and k not in self._last]
        self._opening = names[0] if names else None
        self._topics = [
            *names[:1],
            *(k for k in names if k in self._asked and turn_of[k] > turn_of[names[0]] and turn_of[k] not in dependent),
        ]
        for k in range(len(m)):
            if (k in labels and not self._is_named(k)) or (m.rows[k].person != "3" and turn_of[k] == len(turns) - 1):
                self._salience.pop(of[k], None)

    def _is_named(self, k: int) -> bool:
        return bool(self._reading.cores[k].name)

    def name(self, chain: int) -> str:
        """Return the name by which the asker has introduced an entity, unless another mention has it more fully."""
        reading = self._reading
        asked = next((k for k in self._chains.members[chain] if k in self._asked and self._is_named(k)), None)
        if asked is None or set(reading.cores[asked].name) < set(reading.namings[chain].name):
            return reading.entities[chain].name
        return reading.spelt(reading.cores[asked])

    def choices(self) -> Iterator[tuple[int, int | None]]:
        """Yield each third-person pronoun of the last turn with its chain, or with None if it had better stay."""
        m, chains = self._m, self._chains
        present = {chains.of[k] for k in self._last if not m.is_pronoun[k]}
        for k in (k for k in self._last if m.rows[k].form in ("personal", "possessive")):
            own = chains.of[k]
            sure = chains.confidences[k] if chains.antecedents[k] >= 0 else 0.0
            if own in present and any(chains.of[j] == own and j < k for j in self._last):
                continue
            if m.rows[k].gender == "neuter":
                is_person = m.phrases[self._reading.namings[own].mention].type == "person" and self._is_named(own)
                yield k, own if sure >= _LEAST_FOR_THINGS and not is_person else None
                continue
            topic = next((chains.of[j] for j in reversed(self._topics) if self._is_topic(k, j)), None)
            scores = {
                chain: (self._salience.get(chain, 0) + _LINKED * sure * (chain == own) + _TOPIC * (chain == topic))
                * self._worth(chain)
                for chain in (*self._salience, *([own] if own in chains.parts else ()))
                if chain not in present and (self._fits(k, chain) or (chain == own and m.rows[k].animacy != "animate"))
            }
            best = max(scores, key=scores.__getitem__, default=own)
            yield k, best if scores.get(best, 0) >= _LEAST_SCORE else None

    def _is_topic(self, k: int, name: int) -> bool:
        """Return whether a name that may have set the topic did so for this pronoun."""
        m = self._m
        kind = "organization" if m.rows[k].number == "plural" else "person"
        is_clear = m.phrases[name].type == kind
        return (
            name == self._opening or (is_clear and m.analysis.words.forms[m.heads[name]][0].isupper())
        ) and self._fits(k, self._chains.of[name])

    def _worth(self, chain: int) -> float:
        named = self._reading.namings[chain].mention
        return (
            1.0 if self._is_named(named) or chain in self._chains.parts else _NAMELESS * (not self._m.is_pronoun[named])
        )

    def _fits(self, k: int, chain: int) -> bool:
        """Return whether a pronoun could stand for an entity that the model has not linked it to."""
        m, pronoun, members = self._m, self._m.rows[k], self._chains.members[chain]
        rows, named = [m.rows[member] for member in members], self._reading.namings[chain].mention
        if pronoun.number == "plural" and any(row.lemma == pronoun.lemma for row in rows):
            return True
        genders = {row.gender for row in rows} - {""} or {m.rows[named].likely_gender} - {""}
        is_person = m.phrases[named].type == "person"
        if not self._is_named(named):
            return any(row.lemma == pronoun.lemma for row in rows)
        if pronoun.number == "plural":
            return m.rows[named].number == "plural" or (
                not genders and m.phrases[named].type in ("person", "organization")
            )
        is_possible = self._opening in members or (
            (is_person or pronoun.animacy != "animate") and m.rows[named].number != "plural"
        )
        return is_possible and (not genders or any(gender in pronoun.gender for gender in genders))
