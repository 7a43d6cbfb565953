"""The interface that each language fills in."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from anaphor.lexicon.wordnet import Wordnet


def words(listed: str) -> frozenset[str]:
    """A word list, written as running text."""
    return frozenset(listed.split())


@dataclass(frozen=True)
class Spelling:
    """Where words begin and end. Entries are in lower case."""

    abbreviations: frozenset[str]
    """Words that keep their full stop."""
    capitalised_abbreviations: frozenset[str]
    """Words that keep it only when they have a capital, being common words otherwise."""
    prefixes: frozenset[str]
    """First parts that keep their hyphen."""
    clitic: re.Pattern[str]
    """Matches the end of a word where that is a word of its own."""
    fused: Mapping[str, int]
    """Two words written as one, with the length of the first."""
    one_letter_words: frozenset[str]
    """Capitals that are more often a word than an initial."""

    def is_abbreviation(self, word: str) -> bool:
        """Whether a full stop after the word belongs to it."""
        lower = word.lower()
        if word[0].isupper() and (lower in self.capitalised_abbreviations or len(word) == 1):
            return lower not in self.one_letter_words
        return lower in self.abbreviations


@dataclass(frozen=True)
class Pronoun:
    """What a pronoun's form tells. An empty string is "unknown"; `markables.attributes` lists the values."""

    lemma: str
    """The same for all forms that can stand for one referent: she, her, hers, herself."""
    kind: str
    person: str = "3"
    number: str = ""
    gender: str = ""
    animacy: str = ""


@dataclass(frozen=True)
class Language:
    """Everything that the pipeline asks of a language. Words are in lower case, without a full stop."""

    code: str
    spelling: Spelling
    pronouns: Mapping[str, Pronoun]
    determiners: Mapping[str, str]
    """The definiteness that each gives its phrase."""
    titles: Mapping[str, str]
    """Words before a name that are no part of it, with the gender that they show, if any."""
    name_suffixes: frozenset[str]
    gendered_nouns: Mapping[str, str]
    speech_verbs: frozenset[str]
    """All forms of the verbs that introduce a quotation."""
    contrasting_adjectives: frozenset[str]
    """Modifiers that set a thing apart from one mentioned before."""
    noun_lemma: Callable[[str, bool], str]
    """From a form, and whether it is a plural."""
    first_name_gender: Callable[[str], str]
    wordnet: Callable[[], Wordnet]
