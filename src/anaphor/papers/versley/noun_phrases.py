"""Rule-based mention detection: the mentions are the noun phrases of the trees, each including its appositions."""

import numpy as np

from anaphor.mentions.detection import Found, in_text_order
from anaphor.mentions.spans import nest
from anaphor.mentions.tree import Tree

_PARTS_OF_ANOTHER = ("compound", "flat", "fixed", "goeswith", "appos", "amod", "nmod:desc", "nummod")
_BEFORE = (*_PARTS_OF_ANOTHER, "det", "det:poss", "det:predet", "nmod:poss", "nmod")
_AFTER = (*_PARTS_OF_ANOTHER, "nmod", "nmod:poss", "nmod:unmarked", "acl", "acl:relcl", "case")


def noun_phrases(tree: Tree) -> Found:
    """Return the phrase of each noun or name, and of each coordination of them.

    A word that is only a part of another phrase's name or compound has no phrase of its own.
    """
    found = []
    for head, tag in enumerate(tree.tags):
        if tag in ("NOUN", "PROPN") and tree.relations[head] not in _PARTS_OF_ANOTHER:
            start = min((tree.left_edge(word) for word in tree.dependents(head, *_BEFORE) if word < head), default=head)
            last = max((tree.right_edge(word) for word in tree.dependents(head, *_AFTER) if word > head), default=head)
            found.append((2 * head, start, _trimmed(tree, head, last)))
            if parts := [
                word for word in tree.dependents(head, "conj") if tree.tags[word] in ("NOUN", "PROPN", "PRON")
            ]:
                found.append((2 * head + 1, start, _trimmed(tree, head, max(last, tree.right_edge(parts[-1])))))
    slots, starts, ends = np.array(found, dtype=np.int64).reshape(-1, 3).T
    return in_text_order(slots, *nest(slots // 2, starts, ends), np.full(len(slots), np.inf))


def with_appositions_joined(tree: Tree, found: Found) -> Found:
    """Return the given mentions, with each one that is in apposition to an earlier mention merged into that mention."""
    ends, kept = found.ends.copy(), np.ones(len(found), dtype=bool)
    at = {head: k for k, head in enumerate(found.heads.tolist())}
    for k, head in reversed(list(enumerate(found.heads.tolist()))):
        if tree.relations[head] == "appos" and (host := at.get(tree.parents[head], k)) < k:
            ends[host], kept[k] = max(ends[host], ends[k]), False
    slots = 2 * found.heads + found.coordinated
    return in_text_order(slots[kept], found.starts[kept], ends[kept], found.odds[kept])


def _trimmed(tree: Tree, head: int, last: int) -> int:
    while last > head and tree.tags[last] == "PUNCT" and tree.forms[last] != ")":
        last -= 1
    return last + 1
