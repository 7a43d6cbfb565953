"""What is particular to a language. No word of any language stands outside this package."""

from anaphor.lang.en import ENGLISH

LANGUAGES = {language.code: language for language in (ENGLISH,)}
