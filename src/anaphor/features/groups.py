"""Plural pronouns with split antecedents, such as "they" for two people who were mentioned separately."""

import numpy as np

from anaphor.features.feature import NONE, constraint
from anaphor.features.history import Entities
from anaphor.mentions.table import Mentions, derived

_SENTENCES_BACK = 2
_MOST_MENTIONS = 40


@derived
def _is_they(m: Mentions) -> np.ndarray:
    """Return whether each mention is a third-person plural pronoun that the analyser takes to refer to people."""
    plural = m.number.among("plural") & m.person.among("3") & m.form.among("personal", "possessive", "reflexive")
    return plural & m.type.among("person")


@derived
def _is_one_person(m: Mentions) -> np.ndarray:
    sexed = m.is_pronoun & m.gender.among("masculine", "feminine", "masculine or neuter") & ~m.number.among("plural")
    named = m.type.among("person") & m.number.among("singular") & ~m.is_pronoun & ~m.definiteness.among("quantified")
    return (sexed | named) & m.person.among("3") & ~m.role.among("predicate", "apposition", "modifier")


def pair_before(m: Mentions, entity_of: np.ndarray, i: int) -> tuple[int, ...]:
    """Return the two entities that the plural pronoun `i` may refer to together, or an empty tuple.

    The search goes back one sentence at a time, over the last few sentences, until it has found at least two people. It
    succeeds only if it has then found exactly two.
    """
    if not _is_they(m)[i]:
        return ()
    people: dict[int, None] = {}
    for k in range(i - 1, max(i - _MOST_MENTIONS, -1), -1):
        if m.sentence[i] - m.sentence[k] > _SENTENCES_BACK or (len(people) > 1 and m.sentence[k] != m.sentence[k + 1]):
            break
        if _is_one_person(m)[k]:
            if m.role[i : i + 1].among("object", "oblique")[0] and m.clause_subjects[i] == m.heads[k]:
                return ()  # In "Ann saw them", the pronoun cannot include the subject.
            people[int(entity_of[k])] = None
    return tuple(sorted(people)) if len(people) == 2 else ()


@constraint("semantics", scope="pair", reads="entity")
def split_antecedent(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """After two named people, a plural "they" cannot refer to just one of them."""
    pair = pair_before(m, entities.of, i)
    return np.isin(entities.of[j], pair) if pair and entities.name[list(pair)].all() else NONE
