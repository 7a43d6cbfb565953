"""Uryupina's features of a markable's own form and grammatical role.

Most of them exist twice: once for the anaphor, and once for the candidate.
"""

from itertools import product

import numpy as np

from anaphor.features import syntax
from anaphor.features.feature import YES_OR_NO, each_side, feature, first_of
from anaphor.mentions import attributes
from anaphor.mentions.table import KINDS, Mentions
from anaphor.papers.uryupina.structure import has_dependent, is_embedded, structure
from anaphor.papers.versley.nominals import nominals

_GOVERNORS = ("VERB", "NOUN", "PROPN", "ADJ")
_MAIN_ROLES = ("subject", "object", "possessor")


@each_side("syntax", *YES_OR_NO)
def pronoun(m: Mentions) -> np.ndarray:
    """The {} is a pronoun."""
    return m.is_pronoun


@each_side("syntax", *YES_OR_NO)
def definite(m: Mentions) -> np.ndarray:
    """The {} has the definite article."""
    return m.definiteness.among("definite") & ~m.is_pronoun


@each_side("syntax", *YES_OR_NO)
def demonstrative(m: Mentions) -> np.ndarray:
    """The {} is a demonstrative, or has one as its determiner."""
    return m.definiteness.among("demonstrative") | m.form.among("demonstrative")


@each_side("syntax", "none", "singular", "plural")
def demonstrative_determiner(m: Mentions) -> np.ndarray:
    """The {} is a noun with "this" or "that", or with "these" or "those"."""
    return m.definiteness.among("demonstrative") * (1 + m.number.among("plural"))


@each_side("syntax", *YES_OR_NO)
def name(m: Mentions) -> np.ndarray:
    """The {} is a proper name."""
    return m.form.among("name")


@each_side("syntax", "none", "first singular", "first plural", "second", "he or she", "it", "they")
def pronoun_class(m: Mentions) -> np.ndarray:
    """The personal pronoun, if any, of which the {} is a form."""
    first, plural = m.person.among("1"), m.number.among("plural")
    classes = first & ~plural, first, m.person.among("2"), m.animacy.among("animate"), ~plural, plural
    return first_of(*classes) * m.form.among("personal", "possessive", "reflexive")


@each_side("syntax", *YES_OR_NO)
def expletive(m: Mentions) -> np.ndarray:
    """The {} is an expletive, like "it" in "it rains"."""
    return m.analysis.relations[m.heads].among("expl")


@each_side("syntax", "none", "not restrictive", "restrictive")
def premodification(m: Mentions) -> np.ndarray:
    """The {} has modifiers before its head, which count as restrictive if one is a name, a number or a superlative."""
    return has_dependent(m, "amod", "compound", "nummod") * (1 + nominals(m).is_singled_out)


@each_side("syntax", "none", "not restrictive", "restrictive")
def postmodification(m: Mentions) -> np.ndarray:
    """A phrase or a clause follows the {}'s head, and counts as restrictive unless a comma or a bracket sets it off."""
    tree, found = m.tree, []
    for phrase in m.phrases:
        after = (
            word for word in tree.dependents(phrase.head, "nmod", "acl", "acl:relcl", "appos") if word > phrase.head
        )
        edge = next(map(tree.left_edge, after), 0)
        found.append(0 if not edge else 1 if "PUNCT" in tree.tags[edge - 1 : edge + 1] else 2)
    return np.array(found)


@each_side("syntax", *attributes.NUMBERS[1:])
def grammatical_number(m: Mentions) -> np.ndarray:
    """The {}'s grammatical number."""
    return m.number.among("plural")


@each_side("syntax", *attributes.PERSONS)
def person(m: Mentions) -> np.ndarray:
    """The {}'s grammatical person."""
    return m.person.codes


@each_side("syntax", *YES_OR_NO)
def quoted(m: Mentions) -> np.ndarray:
    """The {} stands in a quotation."""
    return m.quotation >= 0


@each_side("syntax", *YES_OR_NO)
def conjunct(m: Mentions) -> np.ndarray:
    """The {} is a part of a coordination."""
    return m.analysis.relations[m.heads].among("conj") | has_dependent(m, "conj") & ~structure(m).is_predicate


@each_side("syntax", *YES_OR_NO)
def embedded(m: Mentions) -> np.ndarray:
    """The {} lies inside another markable."""
    return is_embedded(m)


@each_side("syntax", "other", *(tag.lower() for tag in _GOVERNORS))
def governor(m: Mentions) -> np.ndarray:
    """The part of speech of the word that the {} depends on."""
    return first_of(*map(m.analysis.tags[m.parents].among, _GOVERNORS)) * (m.parents >= 0)


@each_side("syntax", *YES_OR_NO)
def modifier(m: Mentions) -> np.ndarray:
    """The {} is a name or a noun that modifies a following noun."""
    return m.role.among("modifier")


@feature("syntax", *YES_OR_NO)
def both_names(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor and the candidate are both proper names."""
    return m.form[i].among("name") & m.form[j].among("name")


@feature("syntax", *(f"{anaphor}→{candidate}" for anaphor, candidate in product(KINDS, repeat=2)))
def type_pair(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The types of the anaphor and of the candidate."""
    return m.kind.codes[i] * len(KINDS) + m.kind.codes[j]


@feature("syntax", *(f"{anaphor}→{candidate}" for anaphor, candidate in product(("other", *_MAIN_ROLES), repeat=2)))
def role_pair(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The grammatical roles of the anaphor and of the candidate."""
    own, other = (first_of(*map(m.role[side].among, _MAIN_ROLES)) for side in (i, j))
    return own * (len(_MAIN_ROLES) + 1) + other


_SIDED = (
    *(pronoun, definite, demonstrative, demonstrative_determiner, name, pronoun_class, expletive, premodification),
    *(postmodification, grammatical_number, person, quoted, conjunct, embedded, governor, modifier),
    *(each_side("syntax", *own.values)(own.function) for own in (syntax.form, syntax.definiteness, syntax.role)),
)
TYPES_AND_ROLES = (*(side for both in _SIDED for side in both), both_names, type_pair, role_pair)
