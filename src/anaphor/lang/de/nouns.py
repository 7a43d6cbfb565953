"""German inflection, compounds and gender."""

import re
from collections.abc import Collection
from functools import lru_cache

from anaphor.lang.de import vocabulary
from anaphor.lang.de.pronouns import DETERMINERS, PRONOUNS
from anaphor.lang.language import Noun, words
from anaphor.lang.lemmas import is_known, lemma
from anaphor.lexicon import genders

_JOINTS = ("", "s", "es", "n", "en", "e", "er")
_SUFFIXES = words("schaft heit keit ling chen lein ion tion ent tum nis sal bar ist tor ton eur art rin tat ung ende")
"""Suffixes that are also nouns, or look like nouns. A word is not split as a compound before one of them."""
_SUFFIX_GENDERS = {"feminine": ("ung", "heit", "keit", "schaft", "ion", "tät", "erin"), "masculine": ("ismus", "ling")}
_ARTICLE_GENDERS = {
    **dict.fromkeys(words("die eine einer diese"), "feminine"),
    **dict.fromkeys(words("den einen diesen"), "masculine"),
    **dict.fromkeys(words("dem des ein einem eines diesem"), "masculine or neuter"),
    "das": "neuter",
}
_SINGULAR_ARTICLES = words("das dem des ein eine einem einen einer eines diesem dieses")
_INFLECTION = re.compile(r"(?<=er)n$|(?<=[gt]e)[nr]$|(?<=[^s])s$")
"""Matches the inflectional ending of a word that the dictionary may lack, or of an adjective used as a noun."""
_LONGEST = 48


def plain(word: str) -> str:
    """Return the word in lower case and with ss for ß, as Swiss and older texts spell it."""
    return word.lower().replace("ß", "ss")


@lru_cache(maxsize=1 << 16)
def compare_as(form: str, tag: str) -> tuple[str, ...]:
    """Return the keys by which a word is compared with others: its uninflected form, or the parts of a compound.

    This lets "des Nazibunkers" match "der Bunker" in the same way as "the Nazi bunker" matches "the bunker".
    """
    if tag == "PROPN":
        return (
            plain(form).removesuffix("'").removesuffix("s") if len(form) > 3 and not form.isupper() else plain(form),
        )
    if tag == "NOUN" and len(form) <= _LONGEST:
        *first, last = [part for part in form.split("-") if part] or [form]
        return *map(plain, first), *_parts(_lemma(last.capitalize()))
    if tag == "ADJ" and len(form) <= _LONGEST:
        return (plain(lemma(form.lower(), "de")),)
    if tag == "DET" and form.lower() in DETERMINERS:
        return (
            PRONOUNS[form.lower()].lemma if DETERMINERS[form.lower()] == "possessed" else DETERMINERS[form.lower()],
        )
    return (plain(form),)


def _lemma(form: str) -> str:
    lemmas = [plain(lemma(own, "de")) for own in dict.fromkeys((form, form.replace("ss", "ß")))]
    return next((own for own in lemmas if own in genders.shipped("de")), _INFLECTION.sub("", lemmas[0]))


def _parts(noun: str) -> tuple[str, ...]:
    """Split a compound of known nouns into its parts.

    If the dictionary lacks the whole word, its last part may still carry an inflectional ending, which is removed.
    """
    nouns = genders.shipped("de")
    for cut in range(3, len(noun) - 2):
        first, rest = noun[:cut], noun[cut:]
        if rest in _SUFFIXES:
            continue
        stem = next((stem for joint in _JOINTS if (stem := first.removesuffix(joint)) in nouns and len(stem) > 2), "")
        endings = ("",) if noun in nouns else _JOINTS
        head = next((head for ending in endings if (head := rest.removesuffix(ending)) in nouns and len(head) > 2), "")
        if head and ((len(stem) + len(head) > 6 and stem) or (len(head) > 5 and len(first) > 3)):
            return stem or first, *_parts(head)
    return (noun,)


def noun_genders(noun: Noun) -> tuple[str, str]:
    """Return the noun's grammatical gender and its natural gender. Each is an empty string if it is not known.

    The two can differ: "das Mädchen" is grammatically neuter but refers to a female. For "der Gast", only the
    grammatical gender is known.
    """
    by_article = _ARTICLE_GENDERS.get(noun.determiner, "")
    by_suffix = next((gender for gender, endings in _SUFFIX_GENDERS.items() if noun.lemma.endswith(endings)), "")
    listed = genders.shipped("de").get(noun.lemma) or by_suffix
    grammatical = listed if listed and listed in (by_article or listed) else by_article or listed
    if not noun.is_person:
        return grammatical, ""
    is_derived = grammatical == "feminine" and noun.lemma.endswith("in")
    return grammatical, "feminine" if is_derived else vocabulary.GENDERED_NOUNS.get(noun.lemma, "")


def reread_noun(form: str, determiner: str, number: str, names: Collection[str]) -> tuple[str, str]:
    """Return the corrected tag and number of a word that the analyser has tagged as a noun.

    All German nouns are capitalised, so a name is recognised by not being a known noun. The number is corrected where
    the article shows it, or where the word is the singular form of a feminine noun.
    """
    nouns, head = genders.shipped("de"), compare_as(form, "NOUN")[-1]
    is_acronym = form.isupper() and form.isalpha() and 1 < len(form) < 6
    if form in names or form.removesuffix("s") in names or f"{form}s" in names:
        is_name = head not in nouns or not determiner
    else:
        is_name = head not in nouns and (is_acronym or (not determiner and form.istitle() and not is_known(form, "de")))
    if is_name and (number != "plural" or is_acronym or not determiner):
        return "PROPN", "singular" if is_acronym or not determiner else number
    if determiner in ("die", "diese") and nouns.get(head, "") not in ("", "feminine"):
        return "NOUN", "plural"
    is_singular = determiner in _SINGULAR_ARTICLES or (nouns.get(head) == "feminine" and plain(form).endswith(head))
    return "NOUN", "singular" if is_singular else number
