"""Turns explanations into what the page shows: for each mention, the entities that it could have joined, and why."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from anaphor.document import Document, Entity, Mention, Offsets
from anaphor.explanation import SHOWN, Candidate, Explanation
from anaphor.views.plain_words import constraint_words, term_words

NEW = "new"
type Who = int | str | Offsets
"""An entity's id, `NEW` for starting a new entity, or the offsets of a phrase that is in no entity."""

_CHOICES = 3
_MOST_WORDINGS = {1: 3, -1: 2}
"""How many reasons are given for a choice, and how many against it."""
_LEAST_PROBABILITY = 0.02
_LEAST_TERM = 0.15
_STORED = "This result was stored without its reasons."
_OVERRULED = "A correction, or a look at the whole text, decided this. The nearby words alone did not."


class Term(NamedTuple):
    """A term of a score, with the plain words for it if it is one of the reasons that are given."""

    label: str
    words: str
    amount: float


class Choice(NamedTuple):
    """An entity that a mention could join. The phrase and the terms are those of its best candidate."""

    who: Who
    probability: float | None
    phrase: str = ""
    terms: tuple[Term, ...] = ()
    score: float = 0.0


class Reasons(NamedTuple):
    """The choices of one mention, with the one that was made first, and the entities that were ruled out."""

    note: str
    choices: list[Choice]
    removed: list[tuple[Who, str, str]]
    """Each entry holds who was ruled out, the candidate's text, and the reason."""


def reasons_of(document: Document, explanations: Mapping[Offsets, Explanation]) -> Iterator[Reasons]:
    """Yield the reasons for each mention, in text order.

    The document decides which entity a phrase is in, even if it was changed after the explanations were made.
    """
    mentions = document.mentions()
    entity_at: dict[tuple[int | None, int | None], int] = {(own.start, own.end): e.id for own, e in mentions}
    seen, awaited = set[int](), set[tuple[int | None, int | None]]()
    for mention, entity in mentions:
        offsets, is_first = (mention.start, mention.end), entity.id not in seen
        seen.add(entity.id)
        if (explanation := explanations.get(offsets)) is None or not explanation.candidates:
            yield Reasons(_OVERRULED if explanations else _STORED, [_as_stored(mention, entity, is_first)], [])
            continue
        # In "On her return, Ann slept", it is "Ann" that starts the entity.
        awaited.update(
            (own.start, own.end) for own in explanation.candidates if own.chosen and (own.start or 0) > mention.start
        )
        yield _weighed(explanation, mention, entity.id, is_first or offsets in awaited, entity_at)


def _as_stored(mention: Mention, entity: Entity, is_first: bool) -> Choice:
    place = mention.antecedent
    phrase = entity.mentions[place].text if place is not None and place in range(len(entity.mentions)) else ""
    return Choice(NEW if is_first else entity.id, mention.confidence, phrase)


def _weighed(
    explanation: Explanation,
    mention: Mention,
    entity: int,
    may_start: bool,
    entity_at: Mapping[tuple[int | None, int | None], int],
) -> Reasons:
    def who(start: int | None, end: int | None) -> Who:
        return NEW if start is None or end is None else entity_at.get((start, end), (start, end))

    groups = defaultdict[Who, list[Candidate]](list)
    for candidate in sorted(explanation.candidates, key=lambda own: not own.chosen):
        groups[who(candidate.start, candidate.end)].append(candidate)
    chosen, [best, *_] = next(iter(groups.items()))
    winner = NEW if may_start and chosen != entity else entity
    is_by_rule = len(explanation.candidates) == 1 and list(best.terms.values()) == [0]
    if is_by_rule and chosen == winner:
        rule = Term("", constraint_words(next(iter(best.terms))), 0.0)
        return Reasons("", [Choice(winner, mention.confidence, best.text or "", (rule,))], [])
    # A linker that judges each pair alone gives probabilities that cannot be added.
    pool = sum if abs(sum(own.probability for own in explanation.candidates) - 1) < 1e-3 else max
    chances = {own: pool([candidate.probability for candidate in group]) for own, group in groups.items()}
    losers = sorted(
        (own for own in groups if own != winner and chances[own] >= _LEAST_PROBABILITY), key=lambda own: -chances[own]
    )
    # If a threshold or a later step decided, the probabilities are not those of the decision, and are left out.
    decided = chances.get(winner, 0) >= max(chances.values()) - 1e-6
    choices = [
        _choice(own, chances[own] if decided else None, groups[own][0]) if own in groups else Choice(own, None)
        for own in [winner, *losers][:_CHOICES]
    ]
    removed: dict[Who, tuple[Who, str, str]] = {}
    for own in explanation.removed:
        if (key := who(own.start, own.end)) not in groups and key != entity:
            removed.setdefault(key, (key, own.text, constraint_words(own.constraint)))
    return Reasons(_OVERRULED * (chosen != winner and not decided), choices, list(removed.values())[:_CHOICES])


def _choice(who: Who, probability: float | None, candidate: Candidate) -> Choice:
    """Keep a candidate's largest terms, and the largest of those that have plain words."""
    terms, said = list[Term](), {1: set[str](), -1: set[str]()}
    for place, (name, amount) in enumerate(candidate.terms.items()):
        if place >= SHOWN and abs(amount) < _LEAST_TERM:
            break
        value, words = candidate.values.get(name, ""), ""
        own = term_words(name, value, amount) if abs(amount) >= _LEAST_TERM else None
        if own and own.words not in said[own.sign] and len(said[own.sign]) < _MOST_WORDINGS[own.sign]:
            said[own.sign].add(words := own.words)
        if words or place < SHOWN:
            terms.append(Term(f"{name} ({value})" if value else name, words, amount))
    return Choice(who, probability, candidate.text or "", tuple(terms), candidate.score)
