"""What rules know better than the analyser about names: which words are names, and which of those head a mention."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from anaphor.markables.tree import Tree

_LEADING = 40


def leads(tree: "Tree") -> list[int]:
    """All words of a form that the analyser often, and mostly, takes for a person's name."""
    forms, is_person = tree.analysis.words.forms, tree.analysis.types.among("person").tolist()
    names = Counter(form for form, tag, own in zip(forms, tree.tags, is_person, strict=True) if own and tag == "PROPN")
    if not (often := {form for form, count in names.items() if count >= _LEADING and form.istitle()}):
        return []
    counts = Counter(forms)
    often = {form for form in often if 2 * names[form] > counts[form] + counts[form.lower()]}
    often -= {form for form in often if form.lower().rstrip(".") in tree.language.titles}
    return [word for word, form in enumerate(forms) if form in often]


def retag_nouns(tree: "Tree") -> None:
    """Mend the tree's tags and numbers. Where nouns have no capitals, "Group" in "Velmora Group" is of the name."""
    forms, tags, language = tree.analysis.words.forms, tree.tags, tree.language
    names = {form for form, tag in zip(forms, tags, strict=True) if tag == "PROPN"}
    has_capitals = "NOUN" in language.grammar.keeps_capital
    for word in [word for word, tag in enumerate(tags) if tag == "NOUN"]:
        if language.reread_noun:
            determiner = next((tree.forms[own] for own in tree.dependents(word, "det", "det:poss")), "")
            tags[word], tree.numbers[word] = language.reread_noun(forms[word], determiner, tree.numbers[word], names)
        follows_name = word and tags[word - 1] == "PROPN" and tree.parents[word - 1] == word
        if follows_name and not has_capitals and forms[word].istitle():
            tags[word] = "PROPN"


def sure_heads(tree: "Tree") -> list[int]:
    """A speaker's name, a name after a title and a leading name that stands alone always head a mention."""
    alone = [
        word
        for word in tree.leads
        if "PROPN" not in tree.tags[word - 1 : word] + tree.tags[word + 1 : word + 2] and tree.name_after(word - 1) < 0
    ]
    return [*(turn.head for turn in tree.quotations.turns), *_titled(tree), *alone]


def _titled(tree: "Tree") -> list[int]:
    if tree.language.noun_heads_name:
        return []
    titles = (w for w, form in enumerate(tree.forms) if form.rstrip(".") in tree.language.naming.exclusive_titles)
    names = (word + 1 for word in titles if tree.parents[word] == word + 1)
    return [word for word in names if tree.tags[word] == "PROPN" and tree.relations[word] not in ("compound", "flat")]


def inner_parts(tree: "Tree", scheme: str) -> list[int]:
    """The parts of a person's name head no mention. Under OntoNotes, no name inside another does."""
    relations, found = tree.analysis.relations, []
    if scheme == "ontonotes":
        inner = np.flatnonzero(relations.among("compound") & tree.analysis.tags.among("PROPN")).tolist()
        found = [word for word in inner if tree.tags[tree.parents[word]] == "PROPN"]
    return [*found, *np.flatnonzero(relations.among("flat") & tree.analysis.types.among("person")).tolist()]


def after_nouns(tree: "Tree") -> list[int]:
    """The names that make one mention with the noun before them, and so head none: "Kanzlerin Merkel"."""
    nouns = np.flatnonzero(tree.analysis.tags.among("NOUN")).tolist() if tree.language.noun_heads_name else []
    return [name for name in map(tree.name_after, nouns) if name >= 0]
