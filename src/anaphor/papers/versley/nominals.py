"""The properties by which Versley compares names and descriptions.

An apposition gives its mention a second head: "Smith, the mayor" has both "Smith" and "mayor" as heads.
"""

from collections.abc import Container

import numpy as np

from anaphor.mentions.attributes import Attributes, describe
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.table import Mentions, derived
from anaphor.mentions.tree import Tree
from anaphor.papers.versley import morphology

_GRAM = 4


class Nominals:
    """The heads, names and modifiers of each mention. Its heads are its own and any that are in apposition to it."""

    def __init__(self, m: Mentions) -> None:
        tree, strings, starts = m.tree, m.strings, set(m.starts.tolist())
        heads = [[p.head, *(w for w in tree.dependents(p.head, "appos") if p.start <= w < p.end)] for p in m.phrases]
        self.names = names = [_name(*own, tree, starts) for own in zip(m.phrases, m.rows, heads, strict=True)]
        self.is_name = np.array([bool(name) for name in names])
        self.has_apposition = np.array([len(own) > 1 for own in heads])
        self.name_words = strings.sets([[morphology.name_stem(tree, word) for word in name] for name in names], 5)

        self.nouns = nouns = [[word for word in own if tree.tags[word] == "NOUN"] for own in heads]
        forms = [[*(tree.forms[word] for word in own), *name[-1:]] for own, name in zip(nouns, names, strict=True)]
        self.forms = strings.sets(forms, 3)
        """The head nouns as they are written, and the last word of the name."""
        words = ([*own, *name] for own, name in zip(forms, names, strict=True))
        grams = [[w[k : k + _GRAM] for w in own for k in range(max(len(w) - _GRAM, 0) + 1)] for own in words]
        self.grams = strings.sets(grams, 32)

        stems, endings = zip(*(_stems(*own, tree) for own in zip(nouns, names, m.rows, strict=True)), strict=True)
        self.stems = strings.sets(stems, 4)
        """The stems of the head nouns. A name without a head noun has that of its last word instead."""
        self.endings = strings.sets(endings, 48)
        """The same stems, and each shorter word in which a compound among them may end."""
        self.first_parts = strings.sets([tree.compound_parts[p.head][:-1] for p in m.phrases], 3)
        """The parts of a compound head before its last."""

        dependents = [[word for word in tree.children[p.head] if p.start <= word < p.end] for p in m.phrases]
        self.modifiers = strings.sets(
            [row.modifiers[len(tree.compound_parts[p.head]) - 1 :] for p, row in zip(m.phrases, m.rows, strict=True)], 4
        )
        """The words that modify the head, apart from those within a compound."""
        adjectives = [[tree.keys[word] for word in own if tree.relations[word] == "amod"] for own in dependents]
        self.adjectives = strings.sets(adjectives, 4)
        self.contrasts = np.array([not tree.language.contrasting_adjectives.isdisjoint(own) for own in adjectives])
        """Whether an adjective such as "other" sets the referent apart from an earlier one."""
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


nominals = derived(Nominals)


def _name(phrase: Phrase, row: Attributes, heads: list[int], tree: Tree, starts: Container[int]) -> tuple[str, ...]:
    """Return the words of a mention's name, which may be its head, follow its head or stand in apposition to it.

    A name that is a markable of its own, like the genitive in "der Rand Potsdams", does not name the phrase around it.
    """
    after = phrase.head + 1
    if tree.tags[phrase.head] == "NOUN" and after in starts:
        return ()
    others = (describe(phrase._replace(head=head), tree).name for head in heads[1:])
    if name := row.name or next(filter(None, others), ()):
        return name
    while tree.language.noun_heads_name and after < phrase.end and tree.tags[after] == "PROPN":
        after += 1
    return () if phrase.coordinated else tuple(tree.keys[phrase.head + 1 : after])


def _stems(nouns: list[int], name: tuple[str, ...], row: Attributes, tree: Tree) -> tuple[list[str], list[str]]:
    """Return the stems of a mention's heads, and their endings.

    A name counts as a compound only if it has an article: "die Stadthalle" is a hall, but "Brandenburg" is no castle.
    """
    stems = [stem for word in nouns for stem in morphology.stems(tree, word)]
    stems = stems or [morphology.stem(tree, word.replace("-", "")) for word in name[-1:]]
    if not nouns and row.definiteness == "bare":
        return stems, stems
    parts = [morphology.stem(tree, tree.lemma(word)) for word in nouns]
    return stems, [*stems, *parts, *(ending for stem in stems for ending in morphology.endings(tree, stem))]
