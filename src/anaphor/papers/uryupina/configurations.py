"""Uryupina's syntactic features of pairs: command relations, appositions, copulas and relaxed agreement."""

import numpy as np

from anaphor.features import hard, syntax
from anaphor.features.feature import AGREEMENT, YES_OR_NO, agreement, feature, first_of
from anaphor.mentions.table import Mentions, derived
from anaphor.papers.uryupina.structure import has_dependent, structure

_DIFFER = AGREEMENT.index("differ")


def _holds(m: Mentions, outer: np.ndarray, inner: np.ndarray) -> np.ndarray:
    """Return whether the phrase of the mention `outer` contains the mention `inner`.

    A predicate is never taken to contain anything, because its subtree is the whole clause.
    """
    return structure(m).dominates(m.heads[outer], m.heads[inner]) & ~structure(m).is_predicate[outer]


def _commands(m: Mentions, node: np.ndarray, upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
    below = structure(m).dominates(node[upper], m.heads[lower])
    return below & ~_holds(m, upper, lower) & ~_holds(m, lower, upper)


@feature("syntax", *YES_OR_NO)
def candidate_c_commands(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor is below the candidate's governor in the tree, and neither phrase contains the other."""
    return _commands(m, structure(m).governor, j, i)


@feature("syntax", *YES_OR_NO)
def anaphor_c_commands(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is below the anaphor's governor in the tree, and neither phrase contains the other."""
    return _commands(m, structure(m).governor, i, j)


@feature("syntax", *YES_OR_NO)
def candidate_s_commands(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor is within the candidate's clause, and neither phrase contains the other."""
    return _commands(m, structure(m).clause, j, i)


@feature("syntax", *YES_OR_NO)
def anaphor_s_commands(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is within the anaphor's clause, and neither phrase contains the other."""
    return _commands(m, structure(m).clause, i, j)


@feature("syntax", *YES_OR_NO)
def sisters(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor and the candidate depend on the same word."""
    return (m.parents[i] == m.parents[j]) & (m.parents[i] >= 0)


@feature("syntax", *YES_OR_NO)
def subject_and_object(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """One of the two mentions is the subject of a verb, and the other is an object of the same verb."""
    own, other = m.role[i], m.role[j]
    roles = own.among("object") & other.among("subject") | own.among("subject") & other.among("object")
    return sisters.function(m, i, j) & roles


@feature("syntax", "apart", "the candidate's", "the anaphor's")
def spans(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Which mention's full phrase, if either, contains the other mention."""
    return first_of(_holds(m, j, i), _holds(m, i, j))


@feature("syntax", *YES_OR_NO)
def comma_between(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Only a comma or an opening bracket separates the two mentions, so that they look like an apposition."""
    return (m.ends[j] + 1 == m.starts[i]) & _after_comma(m)[i]


@derived
def _after_comma(m: Mentions) -> np.ndarray:
    return np.array([m.tree.forms[phrase.start - 1] in (",", "(") for phrase in m.phrases])


@feature("syntax", *YES_OR_NO)
def appositive(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor is in apposition to the candidate, and is not part of a list, an age or an address.

    This excludes "Smith, 42" and "Austin, Texas".
    """
    looks = (m.parents[i] == m.heads[j]) & m.analysis.relations[m.heads[i]].among("appos")
    is_age = m.analysis.tags[m.heads[i]].among("NUM") & m.type[j].among("person")
    is_address = m.type[i].among("place") & m.type[j].among("place") & m.form[i].among("name") & m.form[j].among("name")
    return looks & ~is_age & ~is_address & ~has_dependent(m, "conj")[i]


@feature("syntax", "no", "asserted", "denied or modal")
def copula(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor is a predicate whose subject is the candidate, as in "Smith is the mayor"."""
    return (m.role[i].among("predicate") & (m.clause_subjects[i] == m.heads[j])) * (1 + _is_hedged(m)[i])


@derived
def _is_hedged(m: Mentions) -> np.ndarray:
    hedges, forms = m.language.hedges, m.tree.forms
    return np.array([any(forms[word] in hedges for word in m.tree.children[phrase.head]) for phrase in m.phrases])


@feature("syntax", *YES_OR_NO)
def same_grammatical_number(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor and the candidate do not differ in number."""
    return agreement(m.number.codes[i], m.number.codes[j]) != _DIFFER


def _excused(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Return where a pair need not agree because of quoted speech.

    That is so if one mention is a first- or second-person pronoun in a quotation, and the other is outside that
    quotation.
    """
    i_voiced, j_voiced = ((m.quotation[side] >= 0) & ~m.person[side].among("3") for side in (i, j))
    return (m.quotation[i] != m.quotation[j]) & (i_voiced | j_voiced)


@feature("syntax", *YES_OR_NO)
def relaxed_number(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The two mentions agree in number, or one is "I", "we" or "you" in a quotation that the other is outside."""
    return same_grammatical_number.function(m, i, j) | _excused(m, i, j)


@feature("syntax", *YES_OR_NO)
def relaxed_person(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The two mentions agree in person, or one is "I", "we" or "you" in a quotation that the other is outside."""
    return (m.person.codes[i] == m.person.codes[j]) | _excused(m, i, j)


@feature("syntax", *YES_OR_NO)
def relaxed_agreement(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The two agree in number and person, or one is "I", "we" or "you" in a quotation that the other is outside."""
    return relaxed_number.function(m, i, j) & relaxed_person.function(m, i, j)


@feature("syntax", "no", "first or second person", "the same in another voice", "third person")
def same_pronoun(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor and the candidate are forms of the same pronoun.

    "I" and "you" change their referent from one quotation to another, so such pairs have a value of their own.
    """
    same = m.is_pronoun[i] & (m.lemma[i] == m.lemma[j])
    return same * np.where(m.person[i].among("3"), 3, 1 + (m.quotation[i] != m.quotation[j]))


CONFIGURATIONS = (
    *(candidate_c_commands, anaphor_c_commands, candidate_s_commands, anaphor_s_commands, sisters, subject_and_object),
    *(spans, comma_between, appositive, copula, same_grammatical_number, relaxed_number, relaxed_person),
    *(relaxed_agreement, same_pronoun, syntax.number_agreement, syntax.person_agreement, hard.binding),
    *(hard.nesting, syntax.reflexive_binding, syntax.parallelism, syntax.tree_relation, syntax.modifiers),
)
