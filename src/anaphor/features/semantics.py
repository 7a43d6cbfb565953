"""Semantic features: whether two mentions can mean the same thing."""

import numpy as np

from anaphor.analysis.labels import TYPES
from anaphor.features.feature import AGREEMENT, agreement, feature, first_of
from anaphor.mentions.table import Mentions


@feature("semantics", *AGREEMENT, "one is a group")
def animacy_agreement(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Both are animate, or both are not."""
    agrees = agreement(m.animacy.codes[i], m.animacy.codes[j])
    group = m.animacy[i].among("collective") | m.animacy[j].among("collective")
    return agrees + (group & (agrees == AGREEMENT.index("differ")))


@feature("semantics", "differ", "agree")
def type_agreement(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The analyser gives both the same entity type."""
    return m.type.codes[i] == m.type.codes[j]


@feature("semantics", *AGREEMENT)
def class_agreement(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The commonest wordnet senses of the heads are of one semantic class."""
    return agreement(m.senses.semantic_class.codes[i], m.senses.semantic_class.codes[j])


@feature("semantics", "none", "synonym", "hypernym", "hyponym", "sister")
def wordnet_relation(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor's head is a synonym, hypernym, hyponym or sister term of the candidate's head."""
    senses = m.senses
    return (m.lemma[i] != m.lemma[j]) * first_of(
        senses.own.shared(i, senses.own, j) > 0,
        senses.own.shared(i, senses.ancestors, j) > 0,
        senses.ancestors.shared(i, senses.own, j) > 0,
        senses.parents.shared(i, senses.parents, j) > 0,
    )


@feature("semantics", "none", "speaks as I", "speaks of another", "same speaker", "other speaker")
def speaker(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """One mention names the speaker of the other's quotation, or both are in quotations with known speakers."""
    i_quoted, j_quoted = m.speakers[i] == m.heads[j], m.speakers[j] == m.heads[i]
    known = (m.speakers[i] >= 0) & (m.speakers[j] >= 0)
    return first_of(
        i_quoted & m.person[i].among("1") | j_quoted & m.person[j].among("1"),
        i_quoted | j_quoted,
        known & (m.speaker_words[i] == m.speaker_words[j]),
        known,
    )


@feature("semantics", *TYPES, reads="anaphor")
def entity_type(m: Mentions) -> np.ndarray:
    """The mention's entity type."""
    return m.type.codes
