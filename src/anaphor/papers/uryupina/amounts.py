"""Dates, times, sums of money and percentages in English, which MUC treats as names that have no parts."""

import re
import unicodedata
from collections.abc import Iterator

from anaphor.analysis.words import GLUED
from anaphor.lang.language import words
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.tree import Tree

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH = {form: number for number, name in enumerate(_MONTHS, 1) for form in (name, name[:3], f"{name[:3]}.")}
_MONTH |= {"sept": 9, "sept.": 9}
_CURRENCIES = words("dollar cent euro yen franc peso rupee yuan ruble rouble")
_PERCENT = words("% percent pct")
_CLOCK = re.compile(r"(?:\d[\d:.]*)?[ap]\.?m\.?|o'clock|\d\d?:\d\d(?::\d\d)?")
_DAY = re.compile(r"([0-3]?\d)(?:st|nd|rd|th)?")
_YEAR = re.compile(r"(?:1\d|20)\d\d(?:'?s)?")
_NUMERIC_DATE = re.compile(r"(0[1-9]|1[0-2])[-/]([0-3]\d)(?:[-/](?:\d\d){1,2})?|(\d\d?)/(\d\d?)/(?:\d\d){1,2}")


def amount_class(tree: Tree, phrase: Phrase) -> str:
    """Return "money", "percent", "time" or "date" if the phrase is such an expression, and otherwise ""."""
    head, forms = tree.forms[phrase.head], tree.forms[phrase.start : phrase.end]
    is_number = tree.tags[phrase.head] in ("NUM", "SYM")
    units = forms if is_number else [tree.lemma(phrase.head)] * ("NUM" in tree.tags[phrase.start : phrase.end])
    if not _PERCENT.isdisjoint(units) or forms[-2:] == ["per", "cent"]:
        return "percent"
    if any(unit in _CURRENCIES or "Sc" in map(unicodedata.category, unit) for unit in units):
        return "money"
    if any(map(_CLOCK.fullmatch, units)):
        return "time"
    return "date" if month_and_day(tree, phrase) or (len(forms) == 1 and _YEAR.fullmatch(head)) else ""


def month_and_day(tree: Tree, phrase: Phrase) -> tuple[int, int] | None:
    """Return the month and the day of a date such as "Feb. 14, 1996" or "02-14", or None for any other phrase."""
    forms = tree.forms[phrase.start : phrase.end]
    if found := _NUMERIC_DATE.fullmatch("".join(forms)):
        return int(found[1] or found[3]), int(found[2] or found[4])
    months = [_MONTH[form] for form in forms if form in _MONTH]
    days = [int(found[1]) for form in forms if (found := _DAY.fullmatch(form))]
    is_headed = tree.forms[phrase.head] in _MONTH or tree.forms[phrase.head][:1].isdigit()
    return (months[0], days[0]) if is_headed and len(months) == len(days) == 1 else None


def continues_amount(tree: Tree, word: int) -> bool:
    """Return whether a word only completes the date or time before it, as in "May 5, 1995" and "3 p.m."."""
    head, form = tree.parents[word], tree.forms[word]
    if not 0 <= head < word or tree.has(word, "case", "cc") or word - head > 3:
        return False
    if _YEAR.fullmatch(form):
        return any(own in _MONTH for own in tree.forms[max(word - 3, 0) : word])
    return tree.tags[head] == "NUM" and bool(_CLOCK.fullmatch(form) or form in _MONTH)


def numeric_dates(tree: Tree) -> Iterator[tuple[int, int]]:
    """Yield the span of each date such as "02-14-96", which the tokeniser cuts into several words."""
    forms, gaps, end = tree.forms, tree.analysis.words.gaps, 0
    for start in (word for word, form in enumerate(forms) if word >= end and form.isdigit()):
        for stop in (start + 5, start + 3):
            is_glued = stop <= len(forms) and (gaps[start + 1 : stop] == GLUED).all()
            if is_glued and _NUMERIC_DATE.fullmatch("".join(forms[start:stop])):
                yield start, (end := stop)
                break
