"""Links that a rule makes, and the ranker has no say in. Each gives the mention that a mention is tied to, or -1."""

from collections.abc import Hashable, Iterable

import numpy as np

from anaphor.features.feature import NONE, bond, constraint
from anaphor.features.history import Entities
from anaphor.markables.cast import cast
from anaphor.markables.centering import agreement_classes, closest
from anaphor.markables.sets import Numbering, previous
from anaphor.markables.table import Markables, derived

_SENTENCES_FOR_A_CATAPHOR = 3


def to_previous(keys: Iterable[Hashable]) -> np.ndarray:
    """Ties each mention to the last one with the same key. An empty key is none."""
    numbers = Numbering().each(keys)
    return previous(numbers, numbers > 0)


@derived
def _headed_by(m: Markables) -> np.ndarray:
    """For each word, and for -1, the mention that it heads or is a part of the name of."""
    found = np.full(len(m.tree.forms) + 1, -1)
    for mention in np.flatnonzero(m.form.among("name") & ~m.coordinated).tolist():
        head, start, end = m.phrases[mention][:3]
        found[[word for word in range(start, end) if m.tree.parents[word] == head or word == m.tree.parents[head]]] = (
            mention
        )
    found[m.heads[~m.coordinated]] = np.flatnonzero(~m.coordinated)
    return found


def _one_person(m: Markables, words: np.ndarray, person: str) -> np.ndarray:
    if words.max() < 0:
        return words
    named = _headed_by(m)[words]
    speaks = m.is_pronoun & m.person.among(person) & ~m.number.among("plural")
    return np.where(speaks & ~(m.number[named].among("plural") & ~m.form[named].among("name")), named, -1)


@bond("semantics")
def same_speaker(m: Markables) -> np.ndarray:
    """In a transcript, a speaker's name is the same person as before."""
    labels = {_headed_by(m)[turn.head]: turn.speaker for turn in m.tree.quotations.turns}
    return to_previous(map(labels.get, range(len(m))))


@bond("semantics")
def i_is_speaker(m: Markables) -> np.ndarray:
    """In a quotation or a turn, "I" is who is said to speak."""
    return _one_person(m, m.speakers, "1")


@bond("semantics")
def you_is_hearer(m: Markables) -> np.ndarray:
    """The person who is called by name or said to be spoken to, or the other of two in a dialogue, is "you"."""
    return _one_person(m, m.hearers, "2")


@bond("surface")
def same_person(m: Markables) -> np.ndarray:
    """A name that clearly fits one person of the text is that person's, however far back."""
    return to_previous(cast(m).person.tolist())


@bond("syntax")
def cataphor(m: Markables) -> np.ndarray:
    """In "on her return, Ann slept", a pronoun that nothing nearer suits is the subject that follows."""
    found = np.full(len(m), -1)
    for i in np.flatnonzero(m.kind.among("third person") & m.role.among("subject", "possessor")).tolist():
        if m.rows[i].animacy == "inanimate" or (subject := _following_subject(m, i)) < 0:
            continue
        (classes, fits), earlier = agreement_classes(m), closest(m, "markable", "agreeing")[i]
        is_far = earlier < 0 or m.sentence[i] - m.sentence[earlier] > _SENTENCES_FOR_A_CATAPHOR
        is_sure = (m.rows[i].animacy, m.rows[i].role, m.rows[subject].form) == ("animate", "possessor", "name")
        if fits[classes[i], classes[subject]] and (is_far or (is_sure and not _has_rival(m, i))):
            found[i] = subject
    return found


def _following_subject(m: Markables, i: int) -> int:
    """The name or noun that is the subject of a main clause, for a mention in a phrase or clause that opens it."""
    tree, branch = m.tree, m.phrases[i].head
    while tree.parents[branch] >= 0 and tree.parents[tree.parents[branch]] >= 0:
        branch = tree.parents[branch]
    subject = _headed_by(m)[tree.subject(tree.parents[branch])] if tree.relations[branch] in ("advcl", "obl") else -1
    return subject if subject > i and m.rows[subject].form in ("name", "noun") else -1


def _has_rival(m: Markables, i: int) -> bool:
    """Whether a name or a noun earlier in the sentence suits a pronoun."""
    classes, fits = agreement_classes(m)
    before = slice(np.searchsorted(m.sentence, m.sentence[i]), i)
    return bool((fits[classes[i], classes[before]] & ~m.is_pronoun[before] & m.animacy[before].among("animate")).any())


@constraint("surface", scope="pair", reads="entity")
def other_character(m: Markables, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """Two people who are each named often are not one, and such a person has one gender."""
    character, gender = entities.character[i], m.natural_gender.codes[i] or entities.character_gender[i]
    if not (character or gender):
        return NONE
    other, others_gender = entities.character[entities.of[j]], entities.character_gender[entities.of[j]]
    return (other * character > 0) & (other != character) | (others_gender * gender > 0) & (others_gender != gender)


@constraint("semantics", scope="pair", reads="entity")
def third_party(m: Markables, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """Neither who speaks nor who is spoken to is "he" or "she"."""
    if m.quotation[i] < 0 or not m.is_pronoun[i] or m.rows[i].person != "3" or m.rows[i].number == "plural":
        return NONE
    parties = [k for k in _headed_by(m)[[m.speakers[i], m.hearers[i]]].tolist() if 0 <= k < i]
    return (entities.of[j, None] == entities.of[parties]).any(axis=1)
