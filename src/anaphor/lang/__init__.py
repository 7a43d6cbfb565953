"""What is particular to a language. No word of any language stands outside this package."""

from anaphor.errors import LanguageError, check_choice
from anaphor.lang.de import GERMAN
from anaphor.lang.detection import probabilities
from anaphor.lang.en import ENGLISH
from anaphor.lang.language import Language

LANGUAGES = {language.code: language for language in (ENGLISH, GERMAN)}
LANG_CHOICES = ("auto", *LANGUAGES)

_FEWEST_WORDS, _LEAST_PROBABILITY = 4, 0.1
"""A text of so many words is refused if all of our languages together are less likely than this."""


def language_of(text: str, code: str = "auto") -> Language:
    """The language with this code, or for "auto" the one that the text is in."""
    check_choice("lang", code, LANG_CHOICES)
    if code in LANGUAGES:
        return LANGUAGES[code]
    found, is_telling = probabilities(text, LANGUAGES, _FEWEST_WORDS)
    if is_telling and sum(found.values()) < _LEAST_PROBABILITY:
        raise LanguageError("the text is neither English nor German; name a language to resolve it all the same")
    return LANGUAGES[max(found, key=found.__getitem__)]
