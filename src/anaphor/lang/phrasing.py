"""What a language is told, and answers, when a mention is to be replaced by its entity's name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Parse(Protocol):
    """A document's trees. A word is its index."""

    @property
    def forms(self) -> list[str]:
        """In lower case."""

    @property
    def tags(self) -> list[str]:
        """Universal parts of speech."""

    @property
    def relations(self) -> list[str]:
        """To each word's parent."""

    @property
    def parents(self) -> list[int]:
        """-1 at a root."""

    def dependents(self, word: int, *relations: str) -> Iterator[int]:
        """The word's dependents in any of these relations."""

    def has(self, word: int, *relations: str) -> bool:
        """Whether there is any."""

    def feature(self, word: int, name: str) -> str:
        """A morphological value, or an empty string."""


class Word(NamedTuple):
    """A word as it would stand inside a sentence."""

    text: str
    tag: str
    relation: str
    space: str = " "
    """What stands before it, unless it comes first."""


def spelt(words: Sequence[Word]) -> str:
    """The words as text."""
    return "".join(word.space * bool(place) + word.text for place, word in enumerate(words))


class Referent(NamedTuple):
    """The phrase by which an entity is called. `mentions.attributes` lists the values."""

    words: tuple[Word, ...]
    head: int
    """Its place among the words."""
    is_name: bool
    is_person: bool
    number: str
    gender: str
    case: str = ""
    """That in which the words stand, as Universal Dependencies calls it."""
    owner: Referent | None = None
    """Who is meant by the first word, if that is a possessive pronoun."""
    parts: tuple[Referent, ...] = ()
    """Those that a plural stands for; it has no words of its own then."""


class Place(NamedTuple):
    """The words to replace: a pronoun, or a description without its clauses."""

    parse: Parse
    start: int
    head: int
    end: int
    number: str
    gender: str
    written: Callable[[int], str]
    """Gives any word of the document as it is written."""


class Replacement(NamedTuple):
    """Text for the words from the start of a place to before `end`, which may lie beyond the place."""

    text: str
    end: int


@dataclass(frozen=True)
class Grammar:
    """How a language puts names in the place of pronouns."""

    replace: Callable[[Place, Referent], Replacement | None]
    """None where that would be ungrammatical, or the right form is not known."""
    name: Callable[[Referent], str]
    """The phrase on its own, a proper name without inflection."""
    keeps_capital: tuple[str, ...]
    """The tags of words that have a capital inside a sentence."""
    conjunction: str
    possessive_clitics: tuple[str, ...] = ()
    """Words that make a possessive of the phrase before them, and are no part of its name."""
    case: Callable[[Parse, int, str, str], str] = lambda *_: ""
    """From a noun with its number and gender to its case, if the language has cases and that is clear."""
