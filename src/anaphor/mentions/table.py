"""All mentions of a document, with an array for each attribute."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from itertools import chain
from typing import Any, Concatenate

import numpy as np

from anaphor.analysis.labels import Column
from anaphor.mentions import attributes
from anaphor.mentions.attributes import Attributes, describe
from anaphor.mentions.detection import Found
from anaphor.mentions.names import Names
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.quotations import find_quotations
from anaphor.mentions.senses import Senses
from anaphor.mentions.sets import Numbering, previous
from anaphor.mentions.tree import Tree

PRONOUNS = ("personal", "possessive", "reflexive", "demonstrative")
KINDS = ("other", "name", "definite", "indefinite", "speaker or hearer", "third person", "demonstrative")

_CONTENT = ("NOUN", "PROPN", "ADJ", "NUM", "VERB", "X")
_FUNCTION = ("DET", "PUNCT", "PART")
_STEM = 5


class Mentions:
    """The mentions of a document, in text order. There is always at least one.

    Where several mentions start at the same word, the longer comes first. `heads`, `starts`, `ends`, `speakers` and
    similar arrays hold word indices. Strings are encoded as numbers: equal strings have equal numbers, and 0 stands for
    no string.
    """

    def __init__(self, tree: Tree, found: Found) -> None:
        self.tree, self.language = tree, tree.language
        self.derived: dict[Hashable, Any] = {}
        self.analysis = analysis = tree.analysis
        self.heads, self.starts, self.ends = found.heads, found.starts, found.ends
        self.coordinated, self.odds = found.coordinated, found.odds
        self.sentence, self.paragraph = analysis.sentences[self.heads], analysis.paragraphs[self.heads]
        self.type = analysis.types[self.heads]
        """The semantic class, as the analyser reads it from the context."""

        columns = [array.tolist() for array in (self.heads, self.starts, self.ends, self.coordinated)]
        self.phrases = [Phrase(*row) for row in zip(*columns, self.type.names(), strict=True)]
        self.rows: list[Attributes] = [describe(phrase, tree) for phrase in self.phrases]
        self.form = self._column("form", attributes.FORMS)
        self.definiteness = self._column("definiteness", attributes.DEFINITENESS)
        self.number = self._column("number", attributes.NUMBERS)
        self.person = self._column("person", attributes.PERSONS)
        self.gender = self._column("gender", attributes.GENDERS)
        self.natural_gender = self._column("natural_gender", attributes.GENDERS)
        self.likely_gender = self._column("likely_gender", attributes.GENDERS)
        self.animacy = self._column("animacy", attributes.ANIMACY)
        self.role = self._column("role", attributes.ROLES)
        self.is_pronoun = self.form.among(*PRONOUNS)
        self.restricted = np.array([row.restricted for row in self.rows])

        self.strings = Numbering()
        self.lemma = self.strings.each(row.lemma for row in self.rows)
        self.head_word = self.strings.each(tree.keys[phrase.head] for phrase in self.phrases)
        self.stem = self.strings.each(row.lemma[:_STEM] for row in self.rows)
        self.text = self.strings.each(tuple(tree.compound_parts[p.start : p.end]) for p in self.phrases)
        self.bare_text = self.strings.each(map(tuple, self._words(~analysis.tags.among(*_FUNCTION))))
        self.content = self.strings.sets(self._words(analysis.tags.among(*_CONTENT)), most=8)
        self.modifiers = self.strings.sets([row.modifiers for row in self.rows], most=4)
        self.numerals = self.strings.each(row.numerals for row in self.rows)

        quotations = find_quotations(tree)
        self.turns, self.quoted_spans = quotations.turns, quotations.spans
        self.quotation, self.speakers = quotations.numbers[self.heads], quotations.speakers[self.heads]
        self.hearers = quotations.hearers[self.heads]

    def __len__(self) -> int:
        return len(self.heads)

    def _column(self, attribute: str, labels: tuple[str, ...]) -> Column:
        return Column(labels, np.array([labels.index(getattr(row, attribute)) for row in self.rows]))

    def _forms(self, words: np.ndarray) -> np.ndarray:
        return self.strings.each(self.tree.forms[word] if word >= 0 else "" for word in words.tolist())

    def _words(self, wanted: np.ndarray) -> list[list[str]]:
        kept = [parts if keep else () for parts, keep in zip(self.tree.compound_parts, wanted.tolist(), strict=True)]
        forms, before = list(chain.from_iterable(kept)), np.cumsum([0, *map(len, kept)])
        return [forms[a:b] for a, b in zip(before[self.starts].tolist(), before[self.ends].tolist(), strict=True)]

    @cached_property
    def kind(self) -> Column:
        """The kind of each mention, one of `KINDS`. The ranker has separate weights for each kind of anaphor."""
        definite = self.definiteness.among("definite", "demonstrative", "possessed")
        tests = {
            "demonstrative": self.form.among("demonstrative"),
            "third person": self.is_pronoun & self.person.among("3"),
            "speaker or hearer": self.is_pronoun,
            "name": self.form.among("name"),
            "definite": definite,
            "indefinite": self.form.among("noun"),
        }
        codes = np.zeros(len(self), dtype=np.int64)
        for kind, holds in reversed(tests.items()):
            codes[holds] = KINDS.index(kind)
        return Column(KINDS, codes)

    @cached_property
    def names(self) -> Names:
        """The parts of each mention's proper name."""
        return Names(self.phrases, self.rows, self.tree, self.strings)

    @cached_property
    def is_personal_name(self) -> np.ndarray:
        """Whether each mention is a person's name. An office such as "the Secretary" does not count."""
        is_title = [row.lemma in self.language.titles for row in self.rows]
        return (
            (self.names.whole > 0) & self.type.among("person") & self.definiteness.among("bare") & ~np.array(is_title)
        )

    @cached_property
    def senses(self) -> Senses:
        """The wordnet senses of the mentions' head words."""
        return Senses(self.rows, self.type.names(), self.language)

    @cached_property
    def parents(self) -> np.ndarray:
        """The word that each head depends on."""
        return self.analysis.parents[self.heads]

    @cached_property
    def governors(self) -> np.ndarray:
        """The form of the word that each head depends on, encoded as a number."""
        return self._forms(self.parents)

    @cached_property
    def speaker_words(self) -> np.ndarray:
        """The form of the head word that names each mention's speaker, encoded as a number."""
        return self._forms(self.speakers)

    @cached_property
    def clause_subjects(self) -> np.ndarray:
        """The head word of the subject of the clause that contains each mention."""
        return np.array([self.tree.clause_subject(phrase.head) for phrase in self.phrases])

    @cached_property
    def is_whole(self) -> np.ndarray:
        """Whether each mention is the whole phrase of its head.

        This is false only for the first conjunct of a coordination, which shares its head with the coordination.
        """
        shared = set(self.heads[self.coordinated].tolist())
        return np.array([phrase.coordinated or phrase.head not in shared for phrase in self.phrases])

    @cached_property
    def previous_same_head(self) -> np.ndarray:
        """For each mention, the nearest earlier mention with the same head lemma; -1 if there is none."""
        return previous(self.lemma)

    @cached_property
    def long_range_candidates(self) -> list[list[int]]:
        """For each mention, the latest earlier mentions that share its head or a word of its name, at any distance."""
        latest: dict[str, list[int]] = defaultdict(list)
        found = []
        for mention, row in enumerate(self.rows):
            keys = row.name[:4] or (row.lemma,)
            found.append([earlier for key in keys for earlier in latest[key][-2:]])
            for key in keys:
                latest[key].append(mention)
        return found


def derived[**Arguments, Value](
    function: Callable[Concatenate[Mentions, Arguments], Value],
) -> Callable[Concatenate[Mentions, Arguments], Value]:
    """Decorate a function of a document's mentions so that its result is cached on the `Mentions` object.

    Any further positional arguments are part of the cache key.
    """

    @wraps(function, updated=())
    def once(m: Mentions, /, *arguments: Any, **named: Any) -> Value:
        if (key := (function, *arguments)) not in m.derived:
            m.derived[key] = function(m, *arguments, **named)
        return m.derived[key]

    return once
