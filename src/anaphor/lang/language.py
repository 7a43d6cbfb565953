"""The interface that each language fills in."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from anaphor.lang.phrasing import Grammar
from anaphor.lexicon.preferences import Preferences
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
    one_letter_words: frozenset[str]
    """Capitals that are more often a word than an initial."""
    never_final: frozenset[str]
    """Abbreviations, with their full stop, that end no sentence."""
    keeps_hyphen: Callable[[str], bool]
    """Whether this first part stays one word with what follows its hyphen."""
    clitic: re.Pattern[str]
    """Matches the end of a word where that is a word of its own."""
    fused: Mapping[str, tuple[str, str]]
    """Two words written as one."""
    openers: frozenset[str] = frozenset()
    """Words that, with a capital, show the full stop of an abbreviation before them to end the sentence too."""
    is_ordinal: Callable[[Sequence[str], int], bool] | None = None
    """Whether the full stop after the number at this place among the words belongs to it."""

    def is_abbreviation(self, word: str) -> bool:
        """Whether a full stop after the word belongs to it."""
        lower = word.lower()
        if word[0].isupper() and (lower in self.capitalised_abbreviations or len(word) == 1):
            return lower not in self.one_letter_words
        return lower in self.abbreviations


@dataclass(frozen=True)
class Naming:
    """How people are named."""

    particles: frozenset[str]
    """Small words inside a name."""
    title_forms: Mapping[str, str]
    """Other spellings of titles."""
    first_name_titles: frozenset[str]
    """Titles that may stand before a first name alone."""
    formal_titles: frozenset[str]
    """Those of them that are never dropped."""
    exclusive_titles: frozenset[str]
    """Nobody has two of these."""
    nicknames: Mapping[str, tuple[str, ...]]
    """The first names that each may stand for."""


def nicknames(listed: str) -> dict[str, tuple[str, ...]]:
    """From entries such as "robert:bob,rob"."""
    found: dict[str, tuple[str, ...]] = {}
    for name, _, short_forms in (entry.partition(":") for entry in listed.split()):
        found |= {short: (*found.get(short, ()), name) for short in short_forms.split(",")}
    return found


class Pronoun(NamedTuple):
    """What a pronoun tells. An empty string is "unknown"; `mentions.attributes` lists the values."""

    lemma: str
    """The same for all forms that can stand for one referent: she, her, hers, herself."""
    kind: str
    person: str = "3"
    number: str = ""
    gender: str = ""
    """Grammatical; it is also the natural gender where the pronoun is animate."""
    animacy: str = ""
    is_mention: bool | None = None
    """None leaves that to the network."""


class Occurrence(NamedTuple):
    """A word in its sentence, as the analyser reads it. Other words are in lower case, or empty for none."""

    form: str
    tag: str
    relation: str
    number: str
    """For a subject, that of its finite verb."""
    is_initial: bool
    """Whether it would have a capital in any case."""
    is_relative: bool
    governor: str
    subject: str
    """Of its clause, if that is another word."""
    following: str


class Noun(NamedTuple):
    """The head of a singular phrase."""

    lemma: str
    determiner: str
    is_person: bool


@dataclass(frozen=True)
class Language:
    """Everything that the pipeline asks of a language. Words are in lower case, without a full stop."""

    code: str
    spelling: Spelling
    common_words: frozenset[str]
    """The commonest words, which are no names even where they have a capital."""
    pronouns: Mapping[str, Pronoun]
    """Each form that can be one, in its commonest reading."""
    read_pronoun: Callable[[Pronoun, Occurrence], Pronoun | None]
    """That reading, corrected for one occurrence; None where the word is no pronoun there."""
    determiners: Mapping[str, str]
    """The definiteness that each gives its phrase."""
    titles: Mapping[str, str]
    """Words before a name that are no part of it, with the gender that they show, if any."""
    name_suffixes: frozenset[str]
    naming: Naming
    noun_heads_name: bool
    """Whether in the trees a noun heads the name that directly follows it, the two being one mention."""
    speech_verbs: frozenset[str]
    """All forms of the verbs that introduce a quotation."""
    hearer_prepositions: frozenset[str]
    """Those before who is spoken to."""
    speaker_roles: frozenset[str]
    """Nouns that stand in a transcript in the place of a speaker's name."""
    greetings: frozenset[str]
    name_joints: frozenset[str]
    """Prepositions inside a name, as in "the Bank of England"."""
    grammar: Grammar
    contrasting_adjectives: frozenset[str]
    """Modifiers that set a thing apart from one mentioned before, as `compare_as` gives them."""
    unique_adjectives: frozenset[str]
    """Modifiers that single a thing out, as "first" does."""
    class_nouns: Mapping[str, str]
    """For an entity type, the noun that stands for a name which the wordnet lacks."""
    compare_as: Callable[[str, str], tuple[str, ...]]
    """From a form and its tag to what is compared with other words: for a compound its parts, the head last."""
    singular: Callable[[str], str]
    """From what `compare_as` makes of a plural noun to its lemma."""
    verb_lemma: Callable[[str], str]
    genders: Callable[[Noun], tuple[str, str]]
    """The grammatical and the natural gender, where they are certain."""
    first_name_gender: Callable[[str], str]
    wordnet: Callable[[], Wordnet]
    preferences: Callable[[], Preferences]
    word_ranks: Callable[[], Mapping[str, int]] = dict
    """The commonest words, from 0 up. This and the next two serve only the systems `soon` and `uryupina`."""
    class_senses: tuple[tuple[str, str, int], ...] = ()
    """Soon et al.'s classes, the narrowest first, each with a noun and the number of the sense that it lies under."""
    hedges: frozenset[str] = frozenset()
    """Words with which a copula asserts no identity."""
    reread_noun: Callable[[str, str, str, Collection[str]], tuple[str, str]] | None = None
    """The tag and the number of what the analyser takes for a noun, where the language knows better.

    It gets the form, its determiner, the analyser's number, and the forms that are names elsewhere in the text.
    """
