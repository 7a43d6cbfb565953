"""Corrections to the tags and trees that the networks predict. They are made once, here, for all later steps."""

from collections import Counter

import numpy as np

from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import MORPHOLOGY, RELATIONS, TAGS, TYPES
from anaphor.lang.language import Language

SURE = 5.0
"""The log odds that a rule assigns to a word which is certain to head a mention."""

_FREQUENT = 40
_NUMBERS = ("", "singular", "plural")
"""The names that a `Language` uses for the values of `MORPHOLOGY["Number"]`, in the same order."""


def repair(analysis: Analysis, language: Language) -> None:
    """Correct a new analysis in place."""
    for rule in REPAIRS:
        rule(analysis, language)


def join_names(analysis: Analysis, language: Language) -> None:
    """Join two adjacent words of a name where the parser has treated them as separate phrases.

    Both must be words of a person's name, unless they are capitalised and are both the subject of one verb.
    """
    parents, relations, tags, forms = analysis.parents, analysis.relations, analysis.tags, analysis.words.forms
    is_name, word = tags.among("PROPN") & analysis.types.among("person"), np.arange(1, len(parents))
    are_siblings = parents[1:] == parents[:-1]
    twice = are_siblings & (relations.codes[1:] == relations.codes[:-1]) & relations[1:].among("nsubj", "obj")
    apposed = (parents[1:] == word - 1) & relations[1:].among("appos")
    joined = word[is_name[1:] & is_name[:-1] & (twice | apposed | are_siblings & relations[1:].among("advmod"))]
    parents[joined], relations.codes[joined] = joined - 1, RELATIONS.index("flat")
    modifiers = word[is_name[1:] & is_name[:-1] & (parents[:-1] == word) & relations[:-1].among("amod")] - 1
    subjects = word[twice & relations[1:].among("nsubj") & tags[1:].among("PROPN") & tags[:-1].among("NOUN", "PROPN")]
    firsts = np.array([*modifiers, *(own - 1 for own in subjects if forms[own - 1].istitle())], dtype=np.int64)
    parents[firsts], relations.codes[firsts] = firsts + 1, RELATIONS.index("compound")
    tags.codes[firsts] = TAGS.index("PROPN")


def retag_nouns(analysis: Analysis, language: Language) -> None:
    """Retag a noun as a name, or change its number, where the grammar of the language shows that this is right."""
    if language.reread_noun is None:
        return
    forms, tags, numbers = analysis.words.forms, analysis.tags, analysis.morphology["Number"]
    names = {forms[word] for word in np.flatnonzero(tags.among("PROPN")).tolist()}
    articles = np.flatnonzero(analysis.relations.among("det", "det:poss"))[::-1].tolist()
    determiners = {int(analysis.parents[word]): analysis.words.lower[word] for word in articles}
    for word in np.flatnonzero(tags.among("NOUN")).tolist():
        tag, number = language.reread_noun(forms[word], determiners.get(word, ""), _NUMBERS[numbers.codes[word]], names)
        tags.codes[word], numbers.codes[word] = TAGS.index(tag), _NUMBERS.index(number)


def extend_names(analysis: Analysis, language: Language) -> None:
    """Retag a capitalised noun as a part of the name just before it, such as "Group" in "Velmora Group".

    This applies only to languages that do not capitalise common nouns.
    """
    if "NOUN" not in language.grammar.keeps_capital:
        tags, index = analysis.tags, np.arange(1, len(analysis.words))
        follows_name = tags.among("NOUN")[1:] & tags.among("PROPN")[:-1] & (analysis.parents[:-1] == index)
        for word in index[follows_name].tolist():
            if analysis.words.forms[word].istitle():
                tags.codes[word] = TAGS.index("PROPN")


def frequent_names(analysis: Analysis, language: Language) -> None:
    """Tag a word as a person's name everywhere if a long text uses it often, and mostly, as one.

    An example is "Else" in a German novel.
    """
    forms, tags = analysis.words.forms, analysis.tags
    names = Counter(forms[word] for word in np.flatnonzero(tags.among("PROPN") & analysis.types.among("person")))
    if not (often := {form for form, count in names.items() if count >= _FREQUENT and form.istitle()}):
        return
    counts = Counter(forms)
    often = {form for form in often if 2 * names[form] > counts[form] + counts[form.lower()]}
    often -= {form for form in often if form.lower().rstrip(".") in language.titles}
    words = np.array([word for word, form in enumerate(forms) if form in often], dtype=np.int64)
    tags.codes[words], analysis.types.codes[words] = TAGS.index("PROPN"), TYPES.index("person")
    analysis.morphology["Number"].codes[words] = MORPHOLOGY["Number"].index("Sing")
    is_name = np.append(tags.among("PROPN"), False)
    alone = words[~is_name[words - 1] & ~is_name[words + 1]]
    analysis.heads_mention[alone, :, 0] = np.maximum(analysis.heads_mention[alone, :, 0], SURE)


REPAIRS = (join_names, retag_nouns, extend_names, frequent_names)
