"""Works out who is meant by "I" and "you": the speaker and the hearer of a quotation or a turn."""

import numpy as np

from anaphor.features.feature import NONE, antecedent_rule, feature
from anaphor.features.history import Entities
from anaphor.mentions.sets import previous_with_key
from anaphor.mentions.table import Mentions, derived


@derived
def headed_by(m: Mentions) -> np.ndarray:
    """For each word, return the mention that it heads or whose name it is part of; -1 if there is none.

    The array has an extra last element, so that looking up the word index -1 also gives -1.
    """
    found, parents = np.full(len(m.tree.forms) + 1, -1), m.tree.parents
    for mention in np.flatnonzero(m.form.among("name") & ~m.coordinated).tolist():
        head, start, end = m.phrases[mention][:3]
        found[[word for word in range(start, end) if parents[word] == head or word == parents[head]]] = mention
    found[m.heads[~m.coordinated]] = np.flatnonzero(~m.coordinated)
    return found


def _one_person(m: Mentions, words: np.ndarray, person: str) -> np.ndarray:
    """For each non-plural pronoun of the given grammatical person, return the mention of its speaker or hearer.

    `words` holds, for each mention, the head word that names the speaker or the hearer. All other mentions get -1.
    """
    if words.max() < 0:
        return words
    named = headed_by(m)[words]
    speaks = m.is_pronoun & m.person.among(person) & ~m.number.among("plural")
    return np.where(speaks & ~(m.number[named].among("plural") & ~m.form[named].among("name")), named, -1)


@antecedent_rule("semantics")
def same_speaker(m: Mentions) -> np.ndarray:
    """In a transcript, two turns that are labelled with the same name have the same speaker."""
    labels = {headed_by(m)[turn.head]: turn.speaker for turn in m.turns}
    return previous_with_key(map(labels.get, range(len(m)))) if labels else np.full(len(m), -1)


@antecedent_rule("semantics")
def i_is_speaker(m: Mentions) -> np.ndarray:
    """In a turn of a transcript, "I" refers to the person whose name labels the turn."""
    return _one_person(m, np.where(m.quotation < len(m.turns), m.speakers, -1), "1")


@antecedent_rule("semantics")
@derived
def speaker_or_hearer(m: Mentions) -> np.ndarray:
    """The pronoun "I" may refer to the reported speaker, and "you" to whoever is addressed by name or spoken to."""
    return np.maximum(_one_person(m, m.speakers, "1"), _one_person(m, m.hearers, "2"))


@feature(
    "semantics",
    *("unknown", "not the speaker", "the speaker", "the speaker, named later"),
    *("not the hearer", "the hearer", "the hearer, named later"),
    reads="entity",
)
def participant(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The candidate is the person whom the text shows to be the speaker of an "I" or the hearer of a "you"."""
    if (shown := speaker_or_hearer.function(m)[i]) < 0:
        return NONE
    return 1 + 3 * (m.rows[i].person == "2") + (entities.of[j] == entities.of[shown]) * (1 + (shown > i))
