"""Everything that is specific to a language. The code outside this package contains no words of any language."""

from anaphor.errors import LanguageError, check_choice
from anaphor.lang.de import GERMAN
from anaphor.lang.detection import probabilities
from anaphor.lang.en import ENGLISH
from anaphor.lang.language import Language

LANGUAGES = {language.code: language for language in (ENGLISH, GERMAN)}
LANG_CHOICES = ("auto", *LANGUAGES)

_FEWEST_WORDS, _LEAST_PROBABILITY = 4, 0.1
"""A text with at least this many different words is refused if the supported languages are too unlikely.

They are too unlikely if their probabilities add up to less than `_LEAST_PROBABILITY`.
"""


def language_of(text: str, code: str = "auto") -> Language:
    """Return the language with this code. If the code is "auto", detect the language from the text."""
    check_choice("lang", code, LANG_CHOICES)
    if code in LANGUAGES:
        return LANGUAGES[code]
    found, is_telling = probabilities(text, LANGUAGES, _FEWEST_WORDS)
    if is_telling and sum(found.values()) < _LEAST_PROBABILITY:
        raise LanguageError("the text is neither English nor German; name a language to resolve it all the same")
    return LANGUAGES[max(found, key=found.__getitem__)]
