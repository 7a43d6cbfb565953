"""The types that a language receives and returns when a mention is to be replaced by the name of its entity."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Parse(Protocol):
    """The dependency trees of a document. Each word is identified by its index."""

    @property
    def forms(self) -> list[str]:
        """The form of each word, in lower case."""

    @property
    def tags(self) -> list[str]:
        """The universal part-of-speech tag of each word."""

    @property
    def relations(self) -> list[str]:
        """The dependency relation of each word to its parent."""

    @property
    def parents(self) -> list[int]:
        """The index of each word's parent, or -1 for a root."""

    def dependents(self, word: int, *relations: str) -> Iterator[int]:
        """Yield the word's dependents that have any of these relations."""

    def has(self, word: int, *relations: str) -> bool:
        """Return whether the word has a dependent with any of these relations."""

    def feature(self, word: int, name: str) -> str:
        """Return the word's value for a morphological feature, or an empty string if it has none."""


class Word(NamedTuple):
    """A word, written as it would be in the middle of a sentence."""

    text: str
    tag: str
    relation: str
    space: str = " "
    """The space to write before the word. It is left out if the word comes first in its phrase."""


def spelt(words: Sequence[Word]) -> str:
    """Join the words into a string, with the spaces that belong between them."""
    return "".join(word.space * bool(place) + word.text for place, word in enumerate(words))


class Referent(NamedTuple):
    """The phrase that names or describes an entity. `mentions.attributes` lists the values of number and gender."""

    words: tuple[Word, ...]
    head: int
    """The index of the phrase's head in `words`."""
    is_name: bool
    is_person: bool
    number: str
    gender: str
    case: str = ""
    """The grammatical case of `words`, under its name in Universal Dependencies, such as "Nom"."""
    owner: Referent | None = None
    """The referent of the first word, if that word is a possessive pronoun, as in "her sister"."""
    parts: tuple[Referent, ...] = ()
    """The referents that a plural stands for together. A referent that has parts has no words of its own."""


class Place(NamedTuple):
    """The words to be replaced: either a pronoun, or a description without the clauses that are attached to it."""

    parse: Parse
    start: int
    head: int
    end: int
    number: str
    gender: str
    written: Callable[[int], str]
    """Takes the index of any word of the document, and returns that word as it is written in the text."""


class Replacement(NamedTuple):
    """The text that replaces the words from the start of a `Place` up to, but not including, the word `end`.

    `end` may lie beyond the end of the place.
    """

    text: str
    end: int


@dataclass(frozen=True)
class Grammar:
    """A language's rules for replacing pronouns with names."""

    replace: Callable[[Place, Referent], Replacement | None]
    """Returns the replacement for a place, or None if it would be ungrammatical or the right form is not known."""
    name: Callable[[Referent], str]
    """Returns the referent's phrase as it would stand on its own. A proper name is given without inflection."""
    keeps_capital: tuple[str, ...]
    """The tags of the words that are capitalised even in the middle of a sentence."""
    conjunction: str
    possessive_clitics: tuple[str, ...] = ()
    """Clitics that make the phrase before them possessive, such as "'s". They are not part of the entity's name."""
    case: Callable[[Parse, int, str, str], str] = lambda *_: ""
    """Takes the parse, a noun's index, its number and its gender, and returns the noun's grammatical case.

    The result is an empty string if the language has no cases or the case is not clear.
    """
