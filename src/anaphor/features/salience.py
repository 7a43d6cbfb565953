"""Salience features: how near and how prominent a candidate is."""

import numpy as np

from anaphor.features.feature import YES_OR_NO, Bins, feature, first_of
from anaphor.mentions.attributes import ROLES
from anaphor.mentions.table import Mentions

_MENTIONS = Bins(1, 2, 3, 4, 5, 7, 10, 16, 32, 64, 128)
_SENTENCES = Bins(0, 1, 2, 3, 5, 8, 16)
_PARAGRAPHS = Bins(0, 1, 2, 3)
_CERTAINTY = ("very unlikely", "unlikely", "doubtful", "likely", "very likely", "certain")
_ODDS = (-1.5, -0.5, 0.5, 2.0, 4.0)


@feature("salience", *_MENTIONS.names, ordered=True)
def mention_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How many mentions back the candidate is."""
    return _MENTIONS(i - j)


@feature("salience", *_SENTENCES.names, ordered=True)
def sentence_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How many sentences back the candidate is."""
    return _SENTENCES(m.sentence[i] - m.sentence[j])


@feature("salience", *_PARAGRAPHS.names, ordered=True)
def paragraph_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How many paragraphs back the candidate is."""
    return _PARAGRAPHS(m.paragraph[i] - m.paragraph[j])


@feature("salience", "neither", "the same", "two in a paragraph", "two", "anaphor", "candidate")
def quotation(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Which of the two mentions are inside a quotation, and whether it is the same quotation."""
    own, other = m.quotation[i] >= 0, m.quotation[j] >= 0
    both = own & other
    return first_of(
        own & (m.quotation[i] == m.quotation[j]), both & (m.paragraph[i] == m.paragraph[j]), both, own, other
    )


@feature("salience", *ROLES)
def candidate_role(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate's grammatical role, which matters because subjects are the most salient."""
    return m.role.codes[j]


@feature("salience", "later", "opens the text", "opens a sentence")
def candidate_position(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is the first mention of the text or of its sentence."""
    return first_of(j == 0, m.sentence[j] != m.sentence[j - 1])


@feature("salience", *_CERTAINTY)
def candidate_is_mention(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How sure the analyser is that the candidate is a mention."""
    return np.searchsorted(_ODDS, m.odds[j])


@feature("salience", *_CERTAINTY, reads="anaphor")
def is_mention(m: Mentions) -> np.ndarray:
    """How sure the analyser is that the phrase is a mention."""
    return np.searchsorted(_ODDS, m.odds)


@feature("salience", *_SENTENCES.names, reads="anaphor")
def position(m: Mentions) -> np.ndarray:
    """How many sentences come before the mention."""
    return _SENTENCES(m.sentence)


@feature("salience", "always", reads="anaphor")
def new_entity(m: Mentions) -> np.ndarray:
    """A constant bias that says how readily this kind of mention starts a new entity."""
    return np.zeros(len(m), dtype=np.int64)


@feature("salience", *YES_OR_NO, reads="anaphor")
def he_or_she(m: Mentions) -> np.ndarray:
    """The mention is a masculine or feminine pronoun, which seldom starts an entity."""
    return m.kind.among("third person") & m.gender.among("masculine", "feminine")
