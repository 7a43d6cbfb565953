"""Uryupina's markables: pronouns, names, and noun phrases that contain no other noun phrase except a possessor."""

from collections.abc import Iterator

import numpy as np

from anaphor.mentions.detection import Found, in_text_order
from anaphor.mentions.spans import nest
from anaphor.mentions.tree import Tree

_INSIDE_A_PHRASE = ("compound", "flat", "fixed", "goeswith", "amod", "nmod:desc", "nummod", "det", "det:predet")
_BEFORE = (*_INSIDE_A_PHRASE, "det:poss", "nmod:poss")
_AFTER = ("flat", "fixed", "goeswith", "nummod", "compound")
_NOMINAL = ("nsubj", "nsubj:pass", "obj", "iobj", "obl", "nmod", "appos", "obl:unmarked", "nmod:unmarked")


def base_phrases(tree: Tree) -> Found:
    """Return the markables of a document.

    "The mayor of Leeds" gives "the mayor" and "Leeds". A coordination gives only its conjuncts, and not the whole.
    """
    found = [(2 * head, *_span(tree, head)) for head in _heads(tree)]
    slots, starts, ends = np.array(found, dtype=np.int64).reshape(-1, 3).T
    return in_text_order(slots, *nest(slots // 2, starts, ends), np.full(len(slots), np.inf))


def _heads(tree: Tree) -> Iterator[int]:
    for word, (tag, relation) in enumerate(zip(tree.tags, tree.relations, strict=True)):
        if word in tree.pronouns:
            is_head = tag == "PRON" and tree.feature(word, "PronType") != "Rel"
        elif tag in ("NOUN", "PROPN"):
            is_name_before_noun = tag == "PROPN" and relation == "compound" and tree.tags[tree.parents[word]] == "NOUN"
            is_head = relation not in _INSIDE_A_PHRASE or is_name_before_noun
        else:
            is_head = tag in ("NUM", "SYM") and relation in _NOMINAL
        if is_head:
            yield word


def _span(tree: Tree, head: int) -> tuple[int, int]:
    start = min((tree.left_edge(word) for word in tree.dependents(head, *_BEFORE) if word < head), default=head)
    after = (word for word in tree.dependents(head, *_AFTER, "case") if word > head)
    return start, max(after, default=head) + 1
