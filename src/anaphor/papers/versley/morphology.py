"""The morphology of Versley's same-head matching: stems, and the shorter nouns in which a compound ends.

German needs this where English does not, and his system matches more freely than the default one does.
"""

import re

from anaphor.lang import GERMAN
from anaphor.mentions.tree import Tree

_CASE_ENDING = re.compile(r"(?<=\w{3})(?:e?[ns]|e)+$")
_OF_A_PLACE = re.compile(r"(?<=\w{5})er$")
"""The ending that makes an adjective of a place's name, as in "der Potsdamer Hafen"."""
_FEMININE = re.compile(r"(?<=\w{4})in(?:nen)?$")
_LEAST_PREFIX, _LEAST_HEAD = 3, 4


def written(tree: Tree, word: int) -> str:
    """Return a word in lower case, without hyphens and with ss for ß."""
    return tree.forms[word].casefold().replace("-", "")


def stem(tree: Tree, form: str) -> str:
    """Remove from a German form whatever may be a case ending."""
    return _CASE_ENDING.sub("", form) if tree.language.code == GERMAN.code else form


def lemma(tree: Tree, word: int) -> str:
    """Return the lemma of a whole noun, where `Tree.lemma` gives only that of a compound's last part."""
    form, last = written(tree, word), tree.lemma(word)
    if len(tree.compound_parts[word]) == 1:
        return last
    at = max(form.rfind(last[:size]) for size in (len(last), 3))
    return form[:at] + last if at > 0 else form


def stems(tree: Tree, word: int) -> list[str]:
    """Return the forms by which a noun is matched: the stem of its lemma, and that of the word as it is written."""
    if tree.language.code != GERMAN.code:
        return [tree.lemma(word)]
    return [stem(tree, form) for form in (lemma(tree, word).replace("-", ""), written(tree, word))]


def endings(tree: Tree, form: str) -> list[str]:
    """Return a form and, in German, each ending of it that is long enough to be the head of a compound."""
    cuts = range(_LEAST_PREFIX, len(form) - _LEAST_HEAD + 1) if tree.language.code == GERMAN.code else ()
    return [form, *(form[cut:] for cut in cuts)]


def name_stem(tree: Tree, key: str) -> str:
    """Return a word of a name in the form in which it is matched, so that "Potsdamer" matches "Potsdam"."""
    return _OF_A_PLACE.sub("", key) if tree.language.code == GERMAN.code else key


def masculine(tree: Tree, noun: str) -> str:
    """Return the noun from which a German noun for a woman is derived, such as "fahrer" for "fahrerin"."""
    return _FEMININE.sub("", noun) if tree.language.code == GERMAN.code else noun
