"""The phrases that a labelling sheet offers as possible mentions.

The selection is generous, because a phrase that is not offered is seldom labelled.
"""

import numpy as np

from anaphor.analysis.backend import Backend
from anaphor.mentions.detection import Found, in_text_order
from anaphor.mentions.spans import find_spans
from anaphor.mentions.tree import Tree

_LEAST_ODDS = -4.0
"""The log odds above which a phrase that the network proposes is offered, even if it is no noun phrase in the tree."""
_NOMINAL = ("NOUN", "PROPN", "PRON")
_NEVER = ("VERB", "AUX", "PUNCT", "ADP", "CCONJ", "SCONJ")
_ARGUMENTS = ("nsubj", "nsubj:pass", "nsubj:outer", "obj", "iobj", "obl", "obl:arg", "obl:agent", "nmod", "nmod:poss")
_CLAUSES = ("root", "ccomp", "conj", "parataxis", "advcl", "xcomp", "csubj")


def candidates(backend: Backend, tree: Tree, scheme: int) -> Found:
    """Return the phrases to offer for labelling.

    They are every noun phrase and coordination in the tree, the phrases that the network proposes, and the verbs of the
    clauses that a demonstrative pronoun could refer to.
    """
    odds = tree.analysis.heads_mention[:, scheme].copy()
    is_offered = odds > _LEAST_ODDS
    for word in range(len(tree.tags)):
        if _heads_noun_phrase(tree, word):
            is_offered[word, 0] = True
            is_offered[word, 1] |= tree.has(word, "conj") and not tree.has(word, "cop")
        elif tree.tags[word] in _NEVER or (tree.relations[word] in ("det", "amod") and tree.tags[word] != "PROPN"):
            is_offered[word] = False
    slots = np.flatnonzero(is_offered)
    starts, ends = find_spans(backend, tree.analysis, slots // 2, slots % 2, scheme)
    extra = [(2 * verb, verb, verb + 1) for verb in sorted(_clause_verbs(tree))]
    names = (name for name in map(tree.name_after, range(len(tree.tags))) if name >= 0)
    extra += [(2 * name, name, max([name, *tree.dependents(name, "flat")]) + 1) for name in names]
    slots, starts, ends = np.hstack([[slots, starts, ends], np.array(extra, dtype=np.int64).reshape(-1, 3).T])
    return in_text_order(slots, starts, ends, odds.ravel()[slots])


def _heads_noun_phrase(tree: Tree, word: int) -> bool:
    """Return whether a word heads a noun phrase.

    The later words of a name do not, and neither does a common noun that modifies another noun.
    """
    tag, relation, parent = tree.tags[word], tree.relations[word], tree.parents[word]
    if pronoun := tree.pronouns.get(word):
        is_article = relation == "det" and pronoun.kind == "demonstrative"
        return not is_article and (pronoun.is_mention is not False or pronoun.kind == "reflexive")
    if relation in ("flat", "fixed", "goeswith"):
        return tag == "PROPN" and parent >= 0 and tree.tags[parent] == "NOUN" and tree.tags[word - 1] != "PROPN"
    if relation in ("compound", "nmod:desc"):
        return tag == "PROPN" and relation == "compound" and parent >= 0 and tree.tags[parent] != "PROPN"
    if tag == "PRON":
        return tree.feature(word, "PronType") not in ("Rel", "Int")
    return tag in _NOMINAL or (relation in _ARGUMENTS and tag != "PUNCT")


def _clause_verbs(tree: Tree) -> set[int]:
    """Return the verbs of the clauses that a demonstrative pronoun could refer to.

    These are the clauses that come before the demonstrative, in its own sentence or in the previous one.
    """
    sentences, found = tree.analysis.sentences, set()
    for word, pronoun in tree.pronouns.items():
        if pronoun.kind == "demonstrative" and _heads_noun_phrase(tree, word):
            for clause in range(int(np.searchsorted(sentences, sentences[word] - 1)), word):
                if tree.relations[clause] in _CLAUSES and clause != tree.parents[word]:
                    verb = next(tree.dependents(clause, "cop"), clause)
                    found |= {verb} if tree.tags[verb] in ("VERB", "AUX") else set()
    return found
