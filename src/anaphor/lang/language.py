"""The interface that each language implements."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from anaphor.lang.phrasing import Grammar
from anaphor.lexicon.preferences import Preferences
from anaphor.lexicon.wordnet import Wordnet


def words(listed: str) -> frozenset[str]:
    """Turn a string of words separated by white space into a set."""
    return frozenset(listed.split())


@dataclass(frozen=True)
class Spelling:
    """A language's rules for splitting text into words. All entries are in lower case."""

    abbreviations: frozenset[str]
    """Abbreviations, listed without their full stop. A full stop after one of them is part of the word."""
    capitalised_abbreviations: frozenset[str]
    """Words that are abbreviations only when capitalised, and ordinary words otherwise, such as "Fig." and "fig"."""
    one_letter_words: frozenset[str]
    """Single capital letters that are more often a word than an initial, such as the English "I"."""
    never_final: frozenset[str]
    """Abbreviations that never end a sentence, listed with their full stop."""
    keeps_hyphen: Callable[[str], bool]
    """Takes the part of a word before a hyphen, and returns whether it stays one word with the part after it."""
    clitic: re.Pattern[str]
    """Matches a clitic at the end of a word, such as "n't", which is split off as a word of its own."""
    fused: Mapping[str, tuple[str, str]]
    """Maps a form in which two words are written as one to those two words, such as "im" to "in" and "dem"."""
    openers: frozenset[str] = frozenset()
    """Words that start a new sentence when they are capitalised and follow an abbreviation, as in "etc. They"."""
    is_ordinal: Callable[[Sequence[str], int], bool] | None = None
    """Takes the words and the index of a number, and returns whether the full stop after it marks an ordinal."""

    def is_abbreviation(self, word: str) -> bool:
        """Return whether a full stop after the word is part of the word."""
        lower = word.lower()
        if word[0].isupper() and (lower in self.capitalised_abbreviations or len(word) == 1):
            return lower not in self.one_letter_words
        return lower in self.abbreviations


@dataclass(frozen=True)
class Naming:
    """A language's conventions for the names of people."""

    particles: frozenset[str]
    """Particles that can stand inside a name, such as "von" and "de"."""
    title_forms: Mapping[str, str]
    """Maps variant spellings of a title to one standard spelling, such as "mister" to "mr"."""
    first_name_titles: frozenset[str]
    """Titles that can stand before a first name without a surname, as in "Sir Thomas"."""
    formal_titles: frozenset[str]
    """The first-name titles that are never left out: someone known as "Sir Thomas" is not called just "Thomas"."""
    exclusive_titles: frozenset[str]
    """Titles that exclude each other, such as "Mrs" and "Miss". No person has more than one of them."""
    nicknames: Mapping[str, tuple[str, ...]]
    """Maps each nickname to the first names that it can stand for."""


def nicknames(listed: str) -> dict[str, tuple[str, ...]]:
    """Map each nickname to its first names, given entries such as "robert:bob,rob" separated by white space."""
    found: dict[str, tuple[str, ...]] = {}
    for name, _, short_forms in (entry.partition(":") for entry in listed.split()):
        found |= {short: (*found.get(short, ()), name) for short in short_forms.split(",")}
    return found


class MailPhrases(NamedTuple):
    """The fixed phrases by which the parts of a mail are known. All but `headers` are regular expressions."""

    headers: Mapping[str, str]
    """Maps a header's name, in lower case, to "from", "to", "subject" or "date"."""
    attribution: str
    """The line before a quoted message. The one group that matches holds the sender."""
    closings: str
    """A line that closes a message, such as "Best regards"."""
    footers: str
    """The start of a line that a mail program adds."""


class Pronoun(NamedTuple):
    """What a pronoun shows about its referent.

    An empty string means that the value is unknown. `mentions.attributes` lists the possible values.
    """

    lemma: str
    """The lemma is shared by all forms that can stand for the same referent, such as she, her, hers and herself."""
    kind: str
    person: str = "3"
    number: str = ""
    gender: str = ""
    """The grammatical gender. If the pronoun is animate, this is also the natural gender."""
    animacy: str = ""
    is_mention: bool | None = None
    """Whether the pronoun is a mention. None leaves the decision to the network."""


class Occurrence(NamedTuple):
    """One occurrence of a word in its sentence, as the analyser has parsed it.

    The fields that hold other words (`governor`, `subject` and `following`) are in lower case, and are empty if there
    is no such word.
    """

    form: str
    tag: str
    relation: str
    number: str
    """The grammatical number. For a subject, this is the number of its finite verb."""
    is_initial: bool
    """Whether the word stands where any word would be capitalised, such as at the start of a sentence."""
    is_relative: bool
    governor: str
    subject: str
    """The subject of the word's clause, unless the word is itself that subject."""
    following: str


class Noun(NamedTuple):
    """The head noun of a singular noun phrase."""

    lemma: str
    determiner: str
    is_person: bool


@dataclass(frozen=True)
class Language:
    """Everything that the pipeline needs to know about a language.

    The words in the lists are in lower case and have no final full stop.
    """

    code: str
    spelling: Spelling
    common_words: frozenset[str]
    """The commonest words, which are not names even when they are capitalised."""
    pronouns: Mapping[str, Pronoun]
    """Maps each form that can be a pronoun to its commonest reading."""
    read_pronoun: Callable[[Pronoun, Occurrence], Pronoun | None]
    """Corrects a reading from `pronouns` for one occurrence. Returns None if the word is not a pronoun there."""
    determiners: Mapping[str, str]
    """Maps each determiner to the definiteness that it gives its phrase."""
    titles: Mapping[str, str]
    """Maps each title (a word before a name that is not part of it) to the gender that it shows, if any."""
    name_suffixes: frozenset[str]
    naming: Naming
    noun_heads_name: bool
    """Whether, in the dependency trees, a noun is the head of a name that directly follows it.

    The noun and the name then form a single mention.
    """
    speech_verbs: frozenset[str]
    """All forms of the verbs that introduce a quotation."""
    hearer_prepositions: frozenset[str]
    """Prepositions that introduce the person who is spoken to, such as "to" in "she said to Tom"."""
    speaker_roles: frozenset[str]
    """Nouns that a transcript may use in place of a speaker's name, such as "interviewer"."""
    greetings: frozenset[str]
    name_joints: frozenset[str]
    """Prepositions inside a name, as in "the Bank of England"."""
    grammar: Grammar
    mail: MailPhrases
    defining_cues: frozenset[str]
    """Words that begin the definition of a term, such as "hereinafter"."""
    definition: re.Pattern[str]
    """Matches a definition, from its cue or its opening bracket, in words that are each followed by one space.

    The one group that matches holds the term, with its last space.
    """
    contrasting_adjectives: frozenset[str]
    """Modifiers that set a thing apart from one mentioned earlier, such as "other".

    They are listed in the form that `compare_as` returns.
    """
    unique_adjectives: frozenset[str]
    """Modifiers that pick out one unique thing, such as "first"."""
    class_nouns: Mapping[str, str]
    """Maps an entity type to the noun that is looked up in place of a name which is missing from the wordnet."""
    compare_as: Callable[[str, str], tuple[str, ...]]
    """Takes a form and its tag, and returns the keys by which the word is compared with other words.

    For a compound, the keys are its parts, with the head last.
    """
    singular: Callable[[str], str]
    """Takes the key that `compare_as` returns for a plural noun, and returns the noun's lemma."""
    verb_lemma: Callable[[str], str]
    genders: Callable[[Noun], tuple[str, str]]
    """Returns a noun's grammatical gender and its natural gender. Each is an empty string unless it is certain."""
    first_name_gender: Callable[[str], str]
    wordnet: Callable[[], Wordnet]
    preferences: Callable[[], Preferences]
    word_ranks: Callable[[], Mapping[str, int]] = dict
    """Returns the frequency rank of each of the commonest words, counted from 0.

    This field and the next two are used only by the systems `soon` and `uryupina`.
    """
    class_senses: tuple[tuple[str, str, int], ...] = ()
    """The semantic classes of Soon et al., the narrowest first.

    Each entry holds the name of a class, a noun, and the number of that noun's sense under which the class lies in the
    wordnet.
    """
    hedges: frozenset[str] = frozenset()
    """Words that keep a copula from asserting identity, such as "not" and "might"."""
    reread_noun: Callable[[str, str, str, Collection[str]], tuple[str, str]] | None = None
    """Returns the corrected tag and number of a word that the analyser has tagged as a noun.

    It is for languages whose grammar can decide these better than the analyser. The arguments are the form, its
    determiner, the number that the analyser chose, and the forms that are names elsewhere in the text.
    """
