"""Places a result's mentions on a dependency tree, reads their names, and adds the names that the result leaves out."""

from typing import NamedTuple

from anaphor.document import Document, Entity, Mention
from anaphor.formats.annotated import tree_head
from anaphor.lang import identity
from anaphor.lang.phrasing import Referent, Word
from anaphor.mentions.attributes import Attributes, describe
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.tree import Tree
from anaphor.merging.names import is_common_name, is_everyday_word, is_listed, parse
from anaphor.merging.spans import all_names, name_head, name_span


class Placed(NamedTuple):
    """A mention with its place in a tree, and with its proper name if it has one."""

    mention: Mention
    phrase: Phrase
    attributes: Attributes
    name: str = ""
    """The name in the nominative, without an article."""
    name_start: int = -1
    name_end: int = -1
    is_generic: bool = False
    """Whether the name is only a capitalised noun, as in "the University"."""


def placed_chains(document: Document, tree: Tree) -> list[tuple[Entity | None, list[Placed]]]:
    """Return each entity with its mentions in this tree, and then each further name as a chain without an entity."""
    placer, words = _Placer(tree), tree.analysis.words
    chains: list[tuple[Entity | None, list[Placed]]] = [
        (entity, list(filter(None, map(placer.place, entity.mentions))))
        for entity in document.entities
        if not entity.parts
    ]
    taken = {(own.name_start, own.name_end) for _, chain in chains for own in chain}
    heads = {own.phrase.head for _, chain in chains for own in chain if not own.phrase.coordinated}
    for head, start, end in all_names(tree):
        if (start, end) not in taken and head not in heads:
            first, last = int(words.starts[start]), int(words.ends[end - 1])
            mention = Mention(first, last, document.text[first:last], (int(words.starts[head]), int(words.ends[head])))
            chains.append((None, list(filter(None, [placer.place(mention)]))))
    return chains


class _Placer:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.words, self.types = tree, tree.analysis.words, tree.analysis.types.names()
        self.written = set(self.words.forms)

    def place(self, mention: Mention) -> Placed | None:
        """Return None for a mention that covers no word of this tree, since it is in another language."""
        tree, (start, end) = self.tree, self.words.between(mention.start, mention.end)
        if start >= end:
            return None
        head, after = self.words.between(*mention.head)
        if not (start <= head < end and after == head + 1):
            head = tree_head(start, end, tree.parents, tree.tags)
        # "Marks & Spencer" is one name, and no coordination.
        coordinated = any(name_span(tree, head, False)[1] <= word < end for word in tree.dependents(head, "conj"))
        phrase = Phrase(head, start, end, coordinated, self.types[head])
        placed = Placed(mention, phrase, describe(phrase, tree))
        if coordinated or (head in tree.pronouns and name_head(tree, head) < 0):
            return placed
        apposed = (word for word in tree.dependents(head, "appos") if word < end and tree.tags[word] == "PROPN")
        if (named := name_head(tree, head)) < 0 and (named := next(apposed, -1)) < 0:
            return placed
        first, stop = name_span(tree, named, phrase.type == "person")
        if (
            not self._is_name(first, stop, phrase.type)
            or not parse(name := self._spelt(placed, first, named, stop)).words
        ):
            return placed
        return placed._replace(name=name, name_start=first, name_end=stop, is_generic=self._is_generic(first, stop))

    def _is_name(self, start: int, end: int, type: str) -> bool:
        """Tell names from what else is tagged as a proper noun: dates, titles, letters, addresses and "Figure 2"."""
        tree, written, form = self.tree, self.words.forms[start], self.tree.forms[start].rstrip(".")
        if end - start > 1:
            return "NUM" not in tree.tags[start:end] or not (type == "time" or form in identity.PARTS_OF_A_TEXT)
        is_address = form.startswith(("#", "www.")) or "@" in form[1:] or "/" in form
        if type == "time" or len(form) == 1 or is_address or (type == "person" and form in tree.language.titles):
            return False
        if written.islower():
            return not is_listed(form) or is_common_name(form)
        return form not in tree.language.common_words or (written.isupper() and bool(parse(written).sense))

    def _spelt(self, placed: Placed, start: int, head: int, end: int) -> str:
        """Return a name in the nominative. Its article helps to decline it, and is then dropped."""
        tree, number, gender = self.tree, placed.attributes.number, placed.attributes.gender
        has_article = start > 0 and tree.tags[start - 1] == "DET" and tree.parents[start - 1] == head
        start -= has_article
        words = tuple(
            Word(self.words.forms[word], tree.tags[word], tree.relations[word], self.words.space_before(word))
            for word in range(start, end)
        )
        grammar, is_person = tree.language.grammar, placed.phrase.type == "person"
        # A name directly before a noun is its owner, as in "Ilsas Plan".
        owns = not has_article and tree.tags[end : end + 1] == ["NOUN"] and tree.parents[head] == end
        case = "Gen" if owns else grammar.case(tree, head, number, gender)
        text = grammar.name(Referent(words, head - start, True, is_person, number, gender, case))
        return text.partition(" ")[2] if has_article else text

    def _is_generic(self, start: int, end: int) -> bool:
        """Return whether a name is an everyday word that has an article, or that the text also writes in lower case."""
        tree, form = self.tree, self.tree.forms[start]
        if end - start > 1 or self.words.forms[start].isupper():
            return False
        has_article = start > 0 and tree.forms[start - 1] in identity.ARTICLES
        is_local = has_article and self.types[start] not in ("abstract", "object") and tree.numbers[start] != "plural"
        return (is_local or form in self.written) and is_everyday_word(form, tree.language.code)
