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
    """Join two adjacent words of a person's name where the parser has treated them as separate phrases."""
    parents, relations = analysis.parents, analysis.relations
    is_name = analysis.tags.among("PROPN") & analysis.types.among("person")
    word = np.flatnonzero(is_name[1:] & is_name[:-1]) + 1
    twice = relations.codes[word] == relations.codes[word - 1]
    apposed = (parents[word] == word - 1) & relations[word].among("appos")
    is_stray = twice & relations[word].among("nsubj", "obj") | relations[word].among("advmod")
    joined = word[apposed | is_stray & (parents[word] == parents[word - 1])]
    parents[joined], relations.codes[joined] = joined - 1, RELATIONS.index("flat")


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
