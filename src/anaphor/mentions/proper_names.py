"""The one parser of proper names."""

from typing import NamedTuple

from anaphor.mentions.phrase import Phrase
from anaphor.mentions.tree import Tree


class ProperName(NamedTuple):
    """Of "old Mr. John Orr Jr.", the titles are ("mr",), the words ("john", "orr"), and the start is at "Mr."."""

    titles: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """In the form in which they are compared."""
    start: int = -1
    """The index of its first word, a title included."""


def parse_name(phrase: Phrase, head: int, tree: Tree) -> ProperName:
    """The name that a word of the phrase heads."""
    is_person, language = phrase.type == "person", tree.language
    relations = ("flat", "compound", "nmod:desc") if is_person else ("flat", "compound", "amod", "nmod")
    found = [head]
    for word in found:
        found += [part for part in tree.dependents(word, *relations) if phrase.start <= part < phrase.end]
    while language.noun_heads_name and max(found) + 1 < phrase.end and tree.tags[max(found) + 1] == "PROPN":
        found.append(max(found) + 1)
    if min(found) > phrase.start and tree.forms[min(found) - 1].rstrip(".") in language.titles and is_person:
        found.append(min(found) - 1)
    titles: list[str] = []
    words: list[str] = []
    for word in sorted(found):
        form = tree.forms[word].rstrip(".")
        if is_person and form in language.titles and not words and word != max(found):
            titles.append(form)
        elif is_person and word < head and tree.relations[word] == "nmod:desc":
            words.clear()
        elif form and form not in language.name_suffixes and tree.tags[word] in ("PROPN", "ADJ", "NUM", "X"):
            words.append(tree.keys[word].rstrip("."))
    start = head
    while start > phrase.start and (
        tree.tags[start - 1] == "PROPN" or tree.forms[start - 1].rstrip(".") in language.titles
    ):
        start -= 1
    return ProperName(tuple(titles), tuple(words), start)
