"""Data augmentation: changes to an example that keep its annotation valid, so that the network memorises less."""

from dataclasses import replace
from functools import cache

import numpy as np

from anaphor.analysis.words import GLUED, PARAGRAPH, SPACE
from anaphor.lexicon import genders
from anaphor.training.examples import Example


def disturb(example: Example, random: np.random.Generator) -> Example:
    """Return the example with random changes.

    Each of these is applied only some of the time: replacing people's names, putting all words in lower or upper case,
    removing paragraph breaks, and putting spaces between all tokens.
    """
    forms, gaps = example.words.forms, example.words.gaps.copy()
    if random.random() < 0.5:
        forms = _with_other_names(example, random)
    if random.random() < 0.1:
        forms = list(map(str.lower if random.random() < 0.7 else str.upper, forms))
    if random.random() < 0.15:
        gaps[1:][gaps[1:] == PARAGRAPH] = SPACE
    if random.random() < 0.05:
        gaps[gaps == GLUED] = SPACE
    return replace(example, words=replace(example.words, forms=forms, gaps=gaps))


def _with_other_names(example: Example, random: np.random.Generator) -> list[str]:
    """Return the word forms, with each word of a person's name replaced in the same way throughout the text.

    The replacement is a first name of the same gender, or an invented name.
    """
    forms, language = example.words.forms, example.language
    spans = (span for chains in example.layers.values() for chain in chains for span in chain)
    people = [forms[span.start : span.end] for span in spans if span.type == "person" and span.end - span.start < 4]
    named = {form for own in people if all(form.istitle() for form in own) for form in own if form.isalpha()}
    ordinary = {*forms, *language.titles, *language.pronouns, *language.common_words, *language.determiners}
    swaps = {}
    for form in sorted(form for form in named if len(form) > 2 and form.lower() not in ordinary):
        gender = language.first_name_gender(form.lower())
        if not gender and language.wordnet().senses(form.lower()):
            continue
        one, other = (
            names[random.integers(len(names))] for names in (_names(gender or "feminine"), _names("masculine"))
        )
        invented = other[:3] + one[2:] if gender else one[:3] + other[1:]
        swaps[form] = (one if gender and random.random() < 0.75 else invented).title()
    return [swaps.get(form, form) for form in forms]


@cache
def _names(gender: str) -> list[str]:
    return [name for name, own in genders.shipped("first-names").items() if own == gender]
