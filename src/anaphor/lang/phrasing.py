"""The types that a language receives and returns when a mention is to be replaced by the name of its entity."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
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

    def opens(self, word: int) -> bool:
        """Return whether a word stands where any word would be capitalised."""

    def subject(self, predicate: int) -> int:
        """Return the subject of a predicate, which it may share with another, or -1."""

    def clause_subject(self, word: int) -> int:
        """Return the subject of the smallest clause around a word, or -1."""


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
    also: tuple[tuple[int, int, str], ...] = ()
    """Other spans of words that must change with it, such as its verb, each with its new text."""


Speller = Callable[[Referent], str]


class Address(Enum):
    """What grammar shows about a capitalised pronoun that could be a polite form of address."""

    POSSIBLE = auto()
    PLURAL = auto()
    """It is either polite or a plural."""
    LIKELY = auto()


@dataclass(frozen=True)
class Grammar:
    """A language's rules for replacing pronouns with names."""

    replace: Callable[[Place, Referent], Replacement | None]
    """Returns the replacement for a place, or None if it would be ungrammatical or the right form is not known."""
    replace_party: Callable[[Place, Referent], Replacement | None]
    """Does the same for "I" or "you", whose verb must then be put into the third person."""
    name: Callable[[Referent], str]
    """Returns the referent's phrase as it would stand on its own. A proper name is given without inflection."""
    keeps_capital: tuple[str, ...]
    """The tags of the words that are capitalised even in the middle of a sentence."""
    conjunction: str
    possessive_clitics: tuple[str, ...] = ()
    """Clitics that make the phrase before them possessive, such as "'s". They are not part of the entity's name."""
    old_name_endings: tuple[str, ...] = ()
    """Case endings that names take in older texts, as in "Thilden" for "Thilde"."""
    address: Callable[[Parse, int], Address | None] = lambda *_: None
    """Takes the parse and the index of a capitalised pronoun. Returns None if it cannot be a polite form."""
    reread: Callable[[Referent], Referent | None] = lambda referent: referent
    """Corrects what the analyser has made of a phrase. Returns None if the phrase cannot stand anywhere else."""
    is_proper_adjective: Callable[[str], bool] = lambda _: False
    """Whether a capitalised adjective keeps its capital in the middle of a sentence, as "French" does."""
    case: Callable[[Parse, int, str, str], str] = lambda *_: ""
    """Takes the parse, a noun's index, its number and its gender, and returns the noun's grammatical case.

    The result is an empty string if the language has no cases or the case is not clear.
    """
