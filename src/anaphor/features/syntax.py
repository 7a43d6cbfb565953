"""Syntactic features: form, agreement, and where two mentions stand in the tree."""

import numpy as np

from anaphor.features.feature import AGREEMENT, agreement, constraint, feature, first_of
from anaphor.markables import attributes
from anaphor.markables.table import KINDS, Markables


def _inside(m: Markables, inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
    return (m.starts[outer] <= m.starts[inner]) & (m.ends[inner] <= m.ends[outer])


def _is_subject_for(m: Markables, subject: np.ndarray, other: np.ndarray) -> np.ndarray:
    return (m.clause_subjects[other] == m.heads[subject]) & m.is_whole[subject]


@constraint("syntax", scope="entity")
def binding(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A subject differs from its verb's object, unless that is reflexive, and from the owner in "it is hers"."""

    def binds(subject: np.ndarray, other: np.ndarray) -> np.ndarray:
        is_object = m.role[other].among("object") | m.analysis.relations[m.heads[other]].among("obl:arg")
        free = is_object & ~m.form[other].among("reflexive") & m.person[other].among("3")
        own_verb = (m.parents[other] == m.parents[subject]) | m.analysis.relations[m.parents[other]].among(
            "xcomp", "conj"
        )
        owns = m.form[other].among("possessive") & m.role[other].among("predicate")
        return (free & own_verb | owns) & _is_subject_for(m, subject, other)

    return binds(j, i) | binds(i, j)


@constraint("syntax", scope="entity")
def nesting(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A mention is not its own part. A pronoun deeper inside may be: "a man who sold his boat"."""
    deep_pronoun = m.is_pronoun[i] & (m.parents[i] != m.heads[j]) & (m.heads[i] != m.heads[j])
    return _inside(m, i, j) & ~(deep_pronoun | m.form[i].among("reflexive") | m.role[i].among("apposition"))


@constraint("syntax", scope="entity")
def speaker_and_hearer(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Within one quotation or turn, one sentence outside any, or one address to somebody, "I" is not "you"."""
    one_voice = (m.quotation[i] == m.quotation[j]) & ((m.quotation[i] >= 0) | (m.sentence[i] == m.sentence[j]))
    one_voice |= (m.quotation[i] == m.quotation[j]) & (m.hearers[i] == m.hearers[j]) & (m.hearers[i] >= 0)

    def is_i(k: np.ndarray) -> np.ndarray:
        return m.person[k].among("1") & m.number[k].among("singular")

    return one_voice & (is_i(i) & m.person[j].among("2") | m.person[i].among("2") & is_i(j))


@constraint("syntax", scope="pair")
def number(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A singular personal pronoun has no plural antecedent, names aside: "the United States … it"."""
    singular = m.is_pronoun[i] & ~m.form[i].among("demonstrative") & m.number[i].among("singular")
    is_several = np.where(m.coordinated[j], m.type[j].among("person"), m.is_pronoun[j] | m.form[j].among("noun"))
    return singular & m.number[j].among("plural") & is_several


@feature("syntax", "unknown", "agree", "plural for a group", "plural for a singular", "singular for a plural")
def number_agreement(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The mentions have the same number, or one is a plural for a group."""
    a, b = m.number[i], m.number[j]
    widens = a.among("plural") & b.among("singular")
    group = m.animacy[j].among("collective") | m.senses.semantic_class[j].among("group")
    return first_of(
        (a.codes == b.codes) & (a.codes > 0), widens & group, widens, a.among("singular") & b.among("plural")
    )


@feature("syntax", "same", "differ", "differ across a quotation")
def person_agreement(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The mentions have the same grammatical person."""
    return (m.person.codes[i] != m.person.codes[j]) * (1 + (m.quotation[i] != m.quotation[j]))


@feature(
    "syntax", "other", "inside", "apposition", "predicate", "conjunct", "clause's subject", "same parent", "dependent"
)
def tree_relation(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How the anaphor stands to the candidate in the tree."""
    depends, relation = m.parents[i] == m.heads[j], m.analysis.relations[m.heads[i]]
    subject = _is_subject_for(m, j, i)
    return first_of(
        _inside(m, i, j),
        depends & relation.among("appos"),
        subject & m.role[i].among("predicate"),
        depends & relation.among("conj"),
        subject,
        (m.parents[i] == m.parents[j]) & (m.parents[i] >= 0),
        depends,
    )


@feature("syntax", "no reflexive", "bound", "free")
def reflexive_binding(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A reflexive's candidate is the subject of its clause, or the word that it stresses."""
    bound = _is_subject_for(m, j, i) | (m.parents[i] == m.heads[j])
    return m.form[i].among("reflexive") * (2 - bound)


@feature("syntax", "none", "other number", "contrast", "repeated", "replaced", "added", "dropped")
def modifiers(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Of two mentions with one head, the anaphor repeats, replaces, adds or drops modifiers."""
    own, other = m.modifiers.sizes[i], m.modifiers.sizes[j]
    drops = m.content.shared(i, m.modifiers, j) < other
    brings = m.modifiers.shared(i, m.content, j) < own
    contrasts = [not m.language.contrasting_adjectives.isdisjoint(m.rows[k].modifiers) for k in i.ravel().tolist()]
    return (m.lemma[i] == m.lemma[j]) * first_of(
        agreement(m.numerals[i], m.numerals[j]) == AGREEMENT.index("differ"),
        brings & np.reshape(contrasts, i.shape),
        (own > 0) & ~brings,
        brings & drops,
        brings,
        other > 0,
    )


@feature("syntax", *KINDS)
def candidate_kind(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is a name, a definite or indefinite description, or a pronoun."""
    return m.kind.codes[j]


@feature("syntax", "differ", "same role", "same role and verb")
def parallelism(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The mentions have the same grammatical role, perhaps with the same governing word."""
    same_word = m.governors[i] == m.governors[j]
    return (m.role.codes[i] == m.role.codes[j]) * (1 + (same_word & (m.parents[i] != m.parents[j])))


@feature("syntax", *attributes.FORMS, reads="anaphor")
def form(m: Markables) -> np.ndarray:
    """The mention is a name, a noun, a verb or some kind of pronoun."""
    return m.form.codes


@feature("syntax", *attributes.DEFINITENESS, reads="anaphor")
def definiteness(m: Markables) -> np.ndarray:
    """The kind of the mention's determiner."""
    return m.definiteness.codes


@feature("syntax", *attributes.ROLES, reads="anaphor")
def role(m: Markables) -> np.ndarray:
    """The mention's grammatical role."""
    return m.role.codes


@feature("syntax", "none", "before the head", "after the head", reads="anaphor")
def modification(m: Markables) -> np.ndarray:
    """The mention has modifiers, which can identify a new referent."""
    return np.where(m.restricted, 2, m.modifiers.sizes > 0)
