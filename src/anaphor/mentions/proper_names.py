"""Parses proper names into titles and words. All code that needs the parts of a name uses this parser."""

from typing import NamedTuple

from anaphor.mentions.phrase import Phrase
from anaphor.mentions.tree import Tree


class ProperName(NamedTuple):
    """The parts of a proper name.

    For "old Mr. John Orr Jr.", `titles` is ("mr",), `words` is ("john", "orr"), and `start` is the index of "Mr.".
    """

    titles: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """The words of the name, in the normalised form in which they are compared."""
    start: int = -1
    """The index of the name's first word, counting a title as part of the name."""


def parse_name(phrase: Phrase, head: int, tree: Tree) -> ProperName:
    """Parse the name within the phrase whose head is the word `head`."""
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
