"""Names as strings: their normal form, and the ways in which two of them can be alike."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from anaphor.analysis.normalise import normal_form
from anaphor.lang import LANGUAGES, identity
from anaphor.lang.lemmas import cased_lemma, is_known
from anaphor.lexicon import surnames

_WORD = re.compile(r"[^\W_]+[+#]*")
_ACCENTS = re.compile("[\u0300-\u036f]")
_DOTTED = re.compile(r"\b(?:[^\W\d_]\.){2,}")
_TITLES = {title for language in LANGUAGES.values() for title in language.titles}
_JOINTS = {joint for language in LANGUAGES.values() for joint in language.name_joints} | identity.ARTICLES | {"&"}
_PARTICLES = {particle for language in LANGUAGES.values() for particle in language.naming.particles}
_MOST_SENSES = 3
"""The first sense of a name with more senses than this is too uncertain to identify it."""
_EVERYDAY = 4000
_NICKNAMES = [language.naming.nicknames for language in LANGUAGES.values()]


class Name(NamedTuple):
    """A name in normal form: in lower case, and without accents, punctuation, an opening article or a legal form."""

    words: tuple[str, ...]
    personal: tuple[str, ...]
    """The words without titles and without a suffix such as "Jr.", and with each initial as a word of its own."""
    generation: str
    is_acronym: bool
    sense: str
    """The wordnet's sense for a place or a group of this name, which "Britain" shares with "UK", or an empty string."""

    @property
    def whole(self) -> str:
        """The words without spaces, so that "You Tube" equals "YouTube"."""
        return "".join(self.words)

    @property
    def stem(self) -> tuple[str, ...]:
        """The words without a last one such as "Group"."""
        return self.words[:-1] if self.words[1:] and self.words[-1] in identity.COMPANY_WORDS else self.words

    @property
    def acronym(self) -> str:
        """The initials of a name of several words, or else the name itself if it is an acronym."""
        initials = "".join(word[0] for word in self.words if word not in _JOINTS)
        return self.whole if self.is_acronym else initials if len(initials) > 1 else ""


def plain_words(text: str) -> list[str]:
    """Return the words of a text in lower case and without accents. "U.S." is one word, and "and" becomes "&"."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", normal_form(text).casefold()))
    plain = _DOTTED.sub(lambda found: found[0].replace(".", "") + " ", plain).replace("'", "").replace("&", " and ")
    return ["&" if word in identity.AND else word for word in _WORD.findall(plain)]


@lru_cache(maxsize=1 << 16)
def parse(text: str) -> Name:
    """Return the normal form of a name."""
    words, personal = plain_words(text), plain_words(text.replace(".", ". "))
    if words[1:] and words[0] in identity.ARTICLES:
        del words[0], personal[0]
    while words[1:] and (words[-1] in identity.LEGAL_FORMS or words[-1] == "&"):
        del words[-1]
    generation = identity.GENERATIONS.get(personal[-1], "") if len(personal) > 2 else ""
    if generation:
        del personal[-1]
    while personal[1:] and personal[0] in _TITLES and personal[1] not in _JOINTS - _PARTICLES:
        del personal[0]
    is_acronym = len(words) == 1 and len(words[0]) > 1 and words[0].upper() in text.replace(".", "")
    sense = _sense(" ".join(words), text.lower(), is_acronym)
    return Name(tuple(words), tuple(personal), generation, is_acronym, sense)


def _sense(normal: str, written: str, is_acronym: bool) -> str:
    for code, language in LANGUAGES.items():
        wordnet = language.wordnet()
        if senses := wordnet.senses(normal) or wordnet.senses(written):
            likely = senses if is_acronym else senses[: len(senses) <= _MOST_SENSES]
            return next((f"{code}:{own}" for own in likely if wordnet.semantic_class(own) in ("place", "group")), "")
    return ""


@lru_cache(maxsize=1 << 14)
def is_everyday_word(word: str, lang: str) -> bool:
    """Return whether a word in lower case is frequent, and is not only a name: "university", but not "netherlands"."""
    is_frequent = LANGUAGES[lang].word_ranks().get(word, _EVERYDAY) < _EVERYDAY
    return is_frequent and is_known(word, lang) and cased_lemma(word, lang).islower()


def is_listed(word: str) -> bool:
    """Return whether a word is in a wordnet or is a common name, and so could mean many things."""
    return is_common_name(word) or any(language.wordnet().senses(word) for language in LANGUAGES.values())


def is_common_name(word: str) -> bool:
    """Return whether a word is a known first name or a common surname."""
    return word in surnames.shipped() or is_first_name(word)


def is_first_name(word: str) -> bool:
    """Return whether a word is a known first name or nickname."""
    return bool(LANGUAGES["en"].first_name_gender(word)) or len(long_forms(word)) > 1


def long_forms(first_name: str) -> list[str]:
    """Return a first name, followed by those for which it is a nickname."""
    return [first_name, *(long for known in _NICKNAMES for long in known.get(first_name, ()))]


def could_be_one_person(one: Name, other: Name) -> bool:
    """Return whether two names of two or more words agree, as "J. Orr", "Jack Orr" and "John T. Orr" do."""
    (first, *middle, last), (other_first, *other_middle, other_last) = one.personal, other.personal
    fewer, more = sorted((middle, other_middle), key=len)
    return (
        last == other_last
        and _is_form_of(first, other_first)
        and all(any(_is_form_of(word, own) for own in more) for word in fewer)
    )


def _is_form_of(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long[0] or one in long_forms(other) or other in long_forms(one)


def blocking_keys(name: Name, is_person: bool) -> Iterator[str]:
    """Yield strings of which any name that is like this one shares at least one, the most telling first."""
    yield name.whole
    if is_person:
        if len(name.personal) > 1:
            first, last = name.personal[0], name.personal[-1]
            yield from (long + last for long in long_forms(first))
            yield first[0] + last
        yield name.personal[-1]
    else:
        yield from filter(None, (name.sense, "".join(name.stem), name.acronym))
