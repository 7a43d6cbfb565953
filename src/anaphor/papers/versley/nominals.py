"""The properties by which Versley compares names and descriptions.

An apposition gives its mention a second head: "Smith, the mayor" has both "Smith" and "mayor" as heads.
"""

from collections.abc import Sequence

import numpy as np

from anaphor.mentions.attributes import Attributes, describe
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.sets import Numbering
from anaphor.mentions.table import Mentions, derived
from anaphor.mentions.tree import Tree

_GRAM = 4


class Nominals:
    """The heads, names and modifiers of each mention. Its heads are its own and any that are in apposition to it."""

    def __init__(self, phrases: Sequence[Phrase], rows: Sequence[Attributes], tree: Tree, strings: Numbering) -> None:
        heads = [[p.head, *(w for w in tree.dependents(p.head, "appos") if p.start <= w < p.end)] for p in phrases]
        names = [_name(phrase, row, own, tree) for phrase, row, own in zip(phrases, rows, heads, strict=True)]
        nouns = [[word for word in own if tree.tags[word] == "NOUN"] for own in heads]
        parts = [[(*tree.compound_parts[word][:-1], tree.lemma(word)) for word in own] for own in nouns]
        parts = [own or [name[-1:]] * bool(name) for own, name in zip(parts, names, strict=True)]
        forms = [[*(tree.forms[word] for word in own), *name[-1:]] for own, name in zip(nouns, names, strict=True)]
        self.is_name = np.array([bool(name) for name in names])
        self.has_apposition = np.array([len(own) > 1 for own in heads])
        self.name_words = strings.sets(names, 5)
        self.forms = strings.sets(forms, 3)
        """The head nouns as they are written, and the last word of the name."""
        self.lemmas = strings.sets(parts, 2)
        """The lemmas of the head nouns. A name without a head noun has its last word instead."""
        self.endings = strings.sets([[noun[k:] for noun in own for k in range(len(noun))] for own in parts], 6)
        """The same lemmas, and each shorter word that is left when leading parts are removed from a compound."""
        words = ([*own, *name] for own, name in zip(forms, names, strict=True))
        grams = [[w[k : k + _GRAM] for w in own for k in range(max(len(w) - _GRAM, 0) + 1)] for own in words]
        self.grams = strings.sets(grams, 32)

        dependents = [[word for word in tree.children[p.head] if p.start <= word < p.end] for p in phrases]
        adjectives = [[word for word in own if tree.relations[word] == "amod"] for own in dependents]
        self.adjectives = strings.sets([[tree.keys[word] for word in own] for own in adjectives], 4)
        superlative = tree.analysis.morphology["Degree"].among("Sup")
        self.is_singled_out = np.array(
            [
                any(
                    superlative[w]
                    or tree.tags[w] in ("PROPN", "NUM")
                    or tree.keys[w] in tree.language.unique_adjectives
                    for w in own
                )
                for own in dependents
            ]
        )
        """Whether the head is modified by a superlative, a word such as "first", a name or a number."""


@derived
def nominals(m: Mentions) -> Nominals:
    """Return the `Nominals` of a document's mentions, which are computed only once."""
    return Nominals(m.phrases, m.rows, m.tree, m.strings)


def _name(phrase: Phrase, row: Attributes, heads: list[int], tree: Tree) -> tuple[str, ...]:
    others = (describe(phrase._replace(head=head), tree).name for head in heads[1:])
    return row.name or next(filter(None, others), ())
