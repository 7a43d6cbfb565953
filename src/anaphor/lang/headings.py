"""The headings that divide a book into chapters, in English and German."""

import re

_NUMERAL = r"(?:\d{1,3}|[IVXLC]{1,8})"
_ENGLISH = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:-\w+)?)"
_ENGLISH_ORDINAL = r"(?:the )?(?:\w+ty-)?(?:first|second|third|last|\w+th)"
_GERMAN = r"(?:eins|zwei|drei|vier|fünf|sechs|sieben|acht|neun|elf|zwölf|\w*zehn|\w+[zß]ig)"
_GERMAN_ORDINAL = r"(?:\d{1,3}\.|[IVXLC]{1,8}\.|(?:[Dd]as |[Dd]er )?\w+(?i:te[sr]?))"


def _numbered(english: str, german: str) -> re.Pattern[str]:
    number = rf"(?:{_NUMERAL}|(?i:{_ENGLISH_ORDINAL}|{_ENGLISH}|{_GERMAN}))"
    return re.compile(
        rf"(?![a-z])(?P<label>(?i:{english}|{german}) {number}|{_GERMAN_ORDINAL} (?i:{german}))\b(?!,| [a-z]).*"
    )


CHAPTER_HEADINGS = (
    _numbered(r"chapter|chap\.|stave", "kapitel|capitel|hauptstück|abenteuer"),
    re.compile(rf"(?P<label>{_NUMERAL})\.?"),
    re.compile(r"(?P<label>[IVXLC]{1,8})(?:\. | ?[—–] ?)[A-ZÄÖÜ].*"),
    _numbered("letter|book|part|act", "brief|buch|teil|theil|abschnitt|akt|aufzug"),
)
"""Each pattern matches a whole line in one style of heading, and its group `label` is the heading without a title.

The first style that a book uses gives its chapters.
"""
