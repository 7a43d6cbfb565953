"""Declension of German noun phrases: putting a phrase into another grammatical case."""

import re

from anaphor.lang.language import words
from anaphor.lang.lemmas import cased_lemma, is_known
from anaphor.lang.phrasing import Referent, Word
from anaphor.lexicon import genders

CASES = ("Nom", "Acc", "Dat", "Gen")
ARTICLES = {
    "masculine": ("der", "den", "dem", "des"),
    "neuter": ("das", "das", "dem", "des"),
    "feminine": ("die", "die", "der", "der"),
    "plural": ("die", "die", "den", "der"),
}
POSSESSIVE = re.compile(r"(?i)(mein|dein|sein|ihr|unser|euer|eur)(e[mnrs]?)?")
_ENDING = re.compile(r"e[mnrs]?$")
_WEAK_NOUNS = words(
    "mensch herr bauer nachbar held prinz fürst graf bär narr pilot soldat architekt bub hase löwe affe"
)
_WEAK_ENDINGS = ("e", "ent", "ant", "ist", "at", "oph", "nom", "graf", "mensch", "herr", "bauer", "nachbar", "held")


def agreement_class(referent: Referent) -> str:
    """Return the key of `ARTICLES` that the referent agrees with, or an empty string if its gender is not known."""
    if referent.number == "plural" or referent.gender in ARTICLES:
        return "plural" if referent.number == "plural" else referent.gender
    shows_masculine = referent.case == "Nom" and referent.words[0].text.lower() in ("der", "dieser")
    is_derived = referent.words[referent.head].text.endswith(("chen", "lein"))
    return "masculine" if shows_masculine or (referent.is_person and referent.gender and not is_derived) else ""


def with_ending(adjective: Word, ending: str) -> Word:
    """Return the adjective with its ending replaced by `ending`.

    Other parts of speech, and adjectives that do not inflect, such as "lila" and "Berliner", are returned unchanged.
    """
    is_inflected = adjective.tag == "ADJ" and not (adjective.text[0].isupper() and adjective.text.endswith("er"))
    return adjective._replace(text=_ENDING.sub(ending, adjective.text)) if is_inflected else adjective


def weak_ending(kind: str, case: str) -> str:
    """Return the ending that an adjective takes after the definite article. `kind` is a key of `ARTICLES`."""
    return "e" if kind != "plural" and ARTICLES[kind][CASES.index(case)] == ARTICLES[kind][0] else "en"


def declined(referent: Referent, case: str) -> list[Word] | None:
    """Return the phrase in the given case, with the definite article or, if it has one, with its own possessive.

    Return None if the phrase's gender is not known, or if it begins with its owner's name and cannot be declined.
    """
    if not (kind := agreement_class(referent)):
        return None
    if referent.head and referent.words[0].tag == "PROPN" and referent.words[referent.head].tag == "NOUN":
        # In "Petras Hund" the owner takes the place of the article, so the phrase cannot be put into the genitive.
        *owner_words, noun = referent.words[: referent.head + 1]
        is_plain = case != "Gen" and all(word.tag == "PROPN" for word in owner_words)
        return [*owner_words, noun._replace(text=_noun(referent, kind, case, "e"))] if is_plain else None
    article, ending = ARTICLES[kind][CASES.index(case)], weak_ending(kind, case)
    first, noun = referent.words[0], referent.words[referent.head]
    if referent.head and (owner := POSSESSIVE.fullmatch(first.text)):
        strong = {"die": "e", "das": "es"}.get(article, article[1:])
        is_bare = ending == "e" and article != "die"
        stem = owner[1].replace("euer", "eur")
        article, ending = (stem.replace("eur", "euer"), strong) if is_bare else (stem + strong, ending)
    has_determiner = referent.head and (first.tag in ("DET", "PRON") or first.relation.startswith("det"))
    between = [with_ending(word, ending)._replace(space=" ") for word in referent.words[has_determiner : referent.head]]
    noun = noun._replace(text=_noun(referent, kind, case, ending), space=" ")
    return [Word(article, "DET", "det"), *between, noun, *referent.words[referent.head + 1 :]]


def _noun(referent: Referent, kind: str, case: str, ending: str) -> str:
    word = referent.words[referent.head]
    text, stem = word.text, _ENDING.sub("", word.text)
    if referent.is_person and word.tag != "PROPN" and stem != text and _is_adjective(stem):
        return stem + ending
    if kind == "feminine" or text.isupper():
        return text
    if kind == "plural":
        text = _without_dative(text) if referent.case == "Dat" else text
        return text + "n" * (case == "Dat" and text.endswith(("e", "er", "el")))
    if referent.case == "Gen" and word.tag == "PROPN":
        text = text.removesuffix("s")
    elif word.tag != "PROPN" and text.endswith(("n", "s")) and referent.case != "Nom":
        text = own if text.startswith(own := cased_lemma(text, "de")) and len(own) > len(text) - 3 else text
    if (
        kind == "masculine"
        and word.tag != "PROPN"
        and (_is_weak(text.lower(), referent.is_person) or _has_weak_forms(text))
    ):
        return text if case == "Nom" else text + ("n" if text.endswith(("e", "er", "err", "ar")) else "en")
    has_name = [own.tag for own in referent.words[referent.head + 1 :]][:1] == ["PROPN"] and word.tag == "PROPN"
    return text + _genitive(text.lower()) if case == "Gen" and not has_name else text


def _genitive(noun: str) -> str:
    if noun.endswith(("nis", "bus")):
        return "ses"
    if noun.endswith("us") and not noun.endswith("aus"):
        return ""
    is_short = len(re.findall("[aeiouäöüy]+", noun)) == 1 and noun[-1] not in "aeiouymf"
    return "es" if noun[-1] in "sßxz" or is_short else "s"


def _is_adjective(stem: str) -> bool:
    """Return whether the stem is an adjective used as a noun, as in "die Vorsitzende" and "ein Angestellter"."""
    return stem.endswith(("end", "t", "ig", "isch", "deutsch", "sen", "gen")) and is_known(f"{stem.lower()}em", "de")


def _is_weak(noun: str, is_person: bool) -> bool:
    return noun in _WEAK_NOUNS or (is_person and noun.endswith(_WEAK_ENDINGS) and not noun.endswith(("rat", "geist")))


def _has_weak_forms(noun: str) -> bool:
    """Return whether the dictionary has the noun with -en but with no genitive in -s, as it has "Planet" and "Automat".

    A compound that the dictionary lacks follows its longest known ending.
    """
    known = (own for cut in range(len(noun) - 3) if is_known(own := noun[cut:].capitalize(), "de"))
    if not (own := next(known, "")).endswith(("et", "at", "it", "id", "ant", "ent", "ph", "ot", "ist")):
        return False
    return cased_lemma(f"{own}en", "de") == own and not is_known(f"{own}s", "de") and not is_known(f"{own}es", "de")


def _without_dative(noun: str) -> str:
    """Remove the dative ending from a plural noun.

    "Kindern" and "Hunden" lose their n. "Frauen" and "Schwestern" keep it, because they have it in every case.
    """
    singular, shorter = cased_lemma(noun, "de").lower(), noun[:-1].lower()
    if not noun.endswith("n") or singular == noun.lower() or not is_known(noun[:-1], "de"):
        return noun
    is_feminine = genders.shipped("de").get(singular) == "feminine"
    has_own_n = _is_weak(singular, True) or (shorter == singular and (is_feminine or singular.endswith("e")))
    return noun if has_own_n else noun[:-1]
