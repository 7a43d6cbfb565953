"""Syntactic features: form, agreement, and where two mentions stand in the tree."""

import numpy as np

from anaphor.features.feature import AGREEMENT, agreement, antecedent_rule, feature, first_of
from anaphor.features.speakers import headed_by
from anaphor.mentions import attributes
from anaphor.mentions.table import KINDS, Mentions, derived


def inside(m: Mentions, inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
    """Return whether the mention `inner` lies within the mention `outer`."""
    return (m.starts[outer] <= m.starts[inner]) & (m.ends[inner] <= m.ends[outer])


def is_subject_for(m: Mentions, subject: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Return whether the mention `subject` is the subject of the clause that contains the mention `other`."""
    return (m.clause_subjects[other] == m.heads[subject]) & m.is_whole[subject]


@feature("syntax", "unknown", "agree", "plural for a group", "plural for a singular", "singular for a plural")
def number_agreement(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The mentions agree in number, or a plural anaphor refers to a singular noun for a group."""
    a, b = m.number[i], m.number[j]
    widens = a.among("plural") & b.among("singular")
    group = m.animacy[j].among("collective") | m.senses.semantic_class[j].among("group")
    return first_of(
        (a.codes == b.codes) & (a.codes > 0), widens & group, widens, a.among("singular") & b.among("plural")
    )


@feature("syntax", "same", "differ", "differ across a quotation")
def person_agreement(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The mentions have the same grammatical person."""
    return (m.person.codes[i] != m.person.codes[j]) * (1 + (m.quotation[i] != m.quotation[j]))


@feature(
    "syntax", "other", "inside", "apposition", "predicate", "conjunct", "clause's subject", "same parent", "dependent"
)
def tree_relation(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How the anaphor is related to the candidate in the dependency tree."""
    depends, relation = m.parents[i] == m.heads[j], m.analysis.relations[m.heads[i]]
    subject = is_subject_for(m, j, i)
    return first_of(
        inside(m, i, j),
        depends & relation.among("appos"),
        subject & m.role[i].among("predicate"),
        depends & relation.among("conj"),
        subject,
        (m.parents[i] == m.parents[j]) & (m.parents[i] >= 0),
        depends,
    )


@feature("syntax", "no reflexive", "bound", "free")
def reflexive_binding(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor is a reflexive, and the candidate is the subject of its clause or the word that it emphasises."""
    bound = is_subject_for(m, j, i) | (m.parents[i] == m.heads[j])
    return m.form[i].among("reflexive") * (2 - bound)


@feature("syntax", "none", "other number", "contrast", "repeated", "replaced", "added", "dropped")
def modifiers(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Where both mentions have the same head, whether the anaphor repeats, replaces, adds or drops modifiers."""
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
def candidate_kind(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is a name, a definite or indefinite description, or a pronoun."""
    return m.kind.codes[j]


@feature("syntax", "differ", "same role", "same role and verb")
def parallelism(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The mentions have the same grammatical role, perhaps with the same governing word."""
    same_word = m.governors[i] == m.governors[j]
    return (m.role.codes[i] == m.role.codes[j]) * (1 + (same_word & (m.parents[i] != m.parents[j])))


@feature("syntax", *attributes.FORMS, reads="anaphor")
def form(m: Mentions) -> np.ndarray:
    """The mention is a name, a noun, a verb or some kind of pronoun."""
    return m.form.codes


@feature("syntax", *attributes.DEFINITENESS, reads="anaphor")
def definiteness(m: Mentions) -> np.ndarray:
    """The kind of determiner that the mention has."""
    return m.definiteness.codes


@feature("syntax", *attributes.ROLES, reads="anaphor")
def role(m: Mentions) -> np.ndarray:
    """The mention's grammatical role."""
    return m.role.codes


@feature("syntax", "none", "before the head", "after the head", reads="anaphor")
def modification(m: Mentions) -> np.ndarray:
    """The mention has modifiers, which can identify a new referent."""
    return np.where(m.restricted, 2, m.modifiers.sizes > 0)


@derived
def _following_subjects(m: Mentions) -> np.ndarray:
    """For each third-person pronoun in a phrase or clause that opens a sentence, return the main subject after it.

    All other mentions get -1.
    """
    found, tree = np.full(len(m), -1), m.tree
    for i in np.flatnonzero(m.kind.among("third person") & m.role.among("subject", "possessor")).tolist():
        branch = m.phrases[i].head
        while tree.parents[branch] >= 0 and tree.parents[tree.parents[branch]] >= 0:
            branch = tree.parents[branch]
        if tree.relations[branch] in ("advcl", "obl"):
            subject = headed_by(m)[tree.subject(tree.parents[branch])]
            found[i] = subject if subject > i and m.rows[subject].form in ("name", "noun") else -1
    return found


@antecedent_rule("syntax")
def following_subject(m: Mentions) -> np.ndarray:
    """A pronoun in an opening phrase or clause may refer to the subject after it: "on her return, Ann slept"."""
    return _following_subjects(m)


@feature("syntax", "no", "subject pronoun", "possessive")
def cataphor(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is the subject that follows a pronoun in an opening phrase or clause."""
    return (_following_subjects(m)[i] == j) * (1 + m.role[i].among("possessor"))
