"""The markables of MUC's task definition, each as short as Uryupina's: a head with the modifiers before it."""

from collections.abc import Iterator

import numpy as np

from anaphor.formats.annotated import tree_head
from anaphor.mentions.detection import Found, in_text_order
from anaphor.mentions.spans import nest
from anaphor.mentions.tree import Tree
from anaphor.papers.uryupina.amounts import continues_amount, numeric_dates

_INSIDE_A_PHRASE = ("compound", "flat", "fixed", "goeswith", "amod", "nmod:desc", "nummod", "det", "det:predet")
_BEFORE = (*_INSIDE_A_PHRASE, "det:poss", "nmod:poss")
_AFTER = ("flat", "fixed", "goeswith", "nummod", "compound", "case")
_NOMINAL = ("nsubj", "nsubj:pass", "obj", "iobj", "obl", "nmod", "appos", "obl:unmarked", "nmod:unmarked", "obl:agent")


def base_phrases(tree: Tree) -> Found:
    """Return the markables of a document.

    "The mayor of Leeds" gives "the mayor" and "Leeds", and "aluminium prices" gives itself and "aluminium". A
    coordination gives its conjuncts and the whole. A name, a date or an amount is never cut short, because MUC counts a
    markable only if it covers all of that.
    """
    spans = {2 * head: _span(tree, head) for head in _heads(tree)}
    for start, end in (*numeric_dates(tree), *_names_in_capitals(tree)):
        for word in range(start, end):
            spans.pop(2 * word, None)
        for slot, (first, last) in spans.items():
            if first < start < last < end:
                spans[slot] = first, start - (tree.tags[start - 1] == "PUNCT" and start - 1 > slot // 2)
            elif start < first < end < last:
                spans[slot] = end, last
        spans[2 * tree_head(start, end, tree.parents, tree.tags)] = start, end
    for slot, (start, _) in list(spans.items()):
        parts = [2 * word for word in tree.dependents(slot // 2, "conj") if not tree.has(word, "cop", "nsubj")]
        if stops := [spans[part][1] for part in parts if part in spans and part > slot]:
            spans[slot + 1] = start, max(stops)
    slots, starts, ends = np.array([(slot, *spans[slot]) for slot in sorted(spans)], dtype=np.int64).reshape(-1, 3).T
    return in_text_order(slots, *nest(slots // 2, starts, ends), np.full(len(slots), np.inf))


def _heads(tree: Tree) -> Iterator[int]:
    for word, (tag, relation) in enumerate(zip(tree.tags, tree.relations, strict=True)):
        if word in tree.pronouns:
            is_head = tag == "PRON" and tree.feature(word, "PronType") != "Rel"
        elif tag in ("NOUN", "PROPN"):
            is_head = relation not in _INSIDE_A_PHRASE or (relation == "compound" and _modifies(tree, word))
        else:
            is_head = _stands_for_a_noun(tree, word)
        if is_head and not continues_amount(tree, word):
            yield word


def _modifies(tree: Tree, word: int) -> bool:
    """Return whether a noun or a name before another word is a modifier, rather than a part of a longer name.

    A name before a title is one: "Velmora chairman Ann Orr". So is a name before a participle: "Leeds-based".
    """
    parent = tree.parents[word]
    return tree.tags[parent] not in ("PROPN", "NUM") or (
        tree.relations[parent] == "nmod:desc" and tree.tags[word] == "PROPN"
    )


def _stands_for_a_noun(tree: Tree, word: int) -> bool:
    """Return whether another kind of word heads a noun phrase, as in "rose to 12%", "the rich" or "some of them"."""
    tag, relation = tree.tags[word], tree.relations[word]
    is_argument = relation in _NOMINAL or (relation == "conj" and tree.relations[tree.parents[word]] in _NOMINAL)
    if tag in ("NUM", "SYM"):
        return is_argument or relation == "root" or tree.has(word, "cop")
    if tag == "PRON":
        return is_argument and tree.feature(word, "PronType") not in ("Rel", "Int", "Neg")
    return is_argument and (tag == "DET" or (tag in ("ADJ", "VERB") and tree.has(word, "det", "nmod:poss", "nmod")))


def _span(tree: Tree, head: int) -> tuple[int, int]:
    start = min((tree.left_edge(word) for word in tree.dependents(head, *_BEFORE) if word < head), default=head)
    while start < head and tree.tags[start] == "PUNCT" and tree.forms[start] in "—–-,:":
        start += 1
    return start, _last_word(tree, head) + 1


def _last_word(tree: Tree, head: int) -> int:
    """Return the last word of a head's name, date or amount, as in "the Bank of England" and "May 5, 1995"."""
    last = head
    for word in (word for word in tree.children[head] if word > head):
        if tree.relations[word] in _AFTER:
            last = word
        elif continues_amount(tree, word) or _continues_name(tree, word, last):
            last = _last_word(tree, word)
    return last


def _continues_name(tree: Tree, word: int, last: int) -> bool:
    if not tree.tags[word] == tree.tags[tree.parents[word]] == "PROPN":
        return False
    is_suffix = tree.forms[word].rstrip(".") in tree.language.name_suffixes and word <= last + 2
    is_joined = tree.left_edge(word) == last + 1 and tree.forms[last + 1] in (*tree.language.name_joints, "&")
    return is_suffix or is_joined


def _names_in_capitals(tree: Tree) -> list[tuple[int, int]]:
    """Return the spans where a headline, or a field such as "BC-VELMORA-DEAL", repeats a name of the text in capitals.

    The trees of such lines are seldom right, so the name is recognised by its words.
    """
    written = tree.analysis.words.forms
    in_names = [tag == "PROPN" and form.istitle() for tag, form in zip(tree.tags, written, strict=True)]
    known = {form for form, is_name in zip(tree.forms, in_names, strict=True) if is_name}
    pairs = {tuple(tree.forms[k : k + 2]) for k in range(len(written) - 1) if in_names[k] and in_names[k + 1]}
    paragraphs = tree.analysis.paragraphs
    upper, lower = (np.bincount(paragraphs, list(map(test, written))) for test in (str.isupper, str.islower))
    is_heading = upper > lower
    found = [k for k, form in enumerate(written) if form.isupper() and len(form) > 2 and tree.forms[k] in known]
    spans: list[tuple[int, int]] = []
    for word in (word for word in found if is_heading[paragraphs[word]]):
        if spans and spans[-1][1] == word and tuple(tree.forms[word - 1 : word + 1]) in pairs:
            spans[-1] = spans[-1][0], word + 1
        else:
            spans.append((word, word + 1))
    return spans
