"""What is particular to a language. No word of any language stands outside this package."""

from anaphor.errors import LanguageError, check_choice
from anaphor.lang.de import GERMAN
from anaphor.lang.detection import detect
from anaphor.lang.en import ENGLISH
from anaphor.lang.language import Language

LANGUAGES = {language.code: language for language in (ENGLISH, GERMAN)}
LANG_CHOICES = ("auto", *LANGUAGES)


def language_of(text: str, code: str = "auto") -> Language:
    """The language with this code, or for "auto" the one that the text is in."""
    check_choice("lang", code, LANG_CHOICES)
    if language := LANGUAGES.get(code) or detect(text, list(LANGUAGES.values())):
        return language
    raise LanguageError("the text is neither English nor German; name a language to resolve it all the same")
