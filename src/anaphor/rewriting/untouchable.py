"""Decides which words must stay as they are, whatever they refer to, and which of them stand in a quotation."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from anaphor.analysis.prose import Prose
from anaphor.analysis.prose.builder import QUOTED
from anaphor.document import Quotation
from anaphor.lang.phrasing import Address
from anaphor.mentions.quotation_marks import quotes_by_paragraph
from anaphor.rewriting.reading import Reading

_JOINED_BEFORE = re.compile(r"""(?:[\w)\]][-_/\\.@=+#&|]|[\w\])]:|(?:^|[\s"'(\[=])(?:--?|[/\\$@#%~.<{=])|[/\\])\Z""")
_JOINED_AFTER = re.compile(r"[-_.:@+#&|]\w|[/\\=(>}]|\s?(?:[:+!]?==?)\s")
"""These two match what joins a word into an identifier, a path, a flag, a slug or a statement."""
_CODE = re.compile(
    r"(?ms)^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|(?<![\w`])`[^`'\n]{1,200}`|\{\{[^\n]{0,200}?\}\}|\{%[^\n]{0,200}?%\}"
    r"|\$\$.{1,2000}?\$\$|</?[a-zA-Z][^<>\n]{0,500}>|^[ \t]*(?:\$|>>>) [^\n]*"
    r"|!\[[^\]\n]{0,500}\]|\]\([^()\n]{0,500}\)"
)
"""Matches what is no prose even in plain text: code, templates, formulas, tags, prompts, links."""
_LONGEST_TITLE = 10
_NEAR = 300
"""The number of words within which one polite form of address makes it likely that a capital marks another."""


class Untouchable:
    """Knows, for the words of one `Reading`, what is no prose, what is a title, and what may be a polite address."""

    def __init__(self, reading: Reading, prose: Prose, quotations: Iterable[Quotation]) -> None:
        self._reading, self._prose, self._tree = reading, prose, reading.m.tree
        self._words = words = reading.m.analysis.words
        self._quoted, self._kept = np.zeros((2, len(words)), dtype=bool)
        for first, stop in (
            span for _, _, spans in quotes_by_paragraph(words, self._tree.language.speech_verbs) for span in spans
        ):
            self._quoted[first:stop], self._kept[first:stop] = True, self._is_title(first, stop)
        for quotation in quotations:
            self._quoted[slice(*words.between(quotation.start, quotation.end))] = True
        for found in _CODE.finditer(prose.text):
            self._kept[slice(*words.between(*found.span()))] = True

    def is_quoted(self, word: int) -> bool:
        """Return whether a word stands in a quotation."""
        start = int(self._words.starts[word])
        return bool(self._quoted[word]) or self._prose.has(QUOTED, start, start + 1)

    def covers(self, first: int, stop: int) -> bool:
        """Return whether any of these words must not be replaced."""
        start, end, text = int(self._words.starts[first]), int(self._words.ends[stop - 1]), self._prose.text
        is_joined = _JOINED_BEFORE.search(text[max(start - 4, 0) : start]) or _JOINED_AFTER.match(text, end)
        return bool(is_joined) or bool(self._kept[first:stop].any()) or not self._prose.may_change(start, end)

    def covers_pronoun(self, word: int) -> bool:
        """Return whether what looks like a third-person pronoun is an acronym, a name, or perhaps a polite address."""
        form, sentences = self._words.forms[word], self._tree.analysis.sentences
        if form.isupper() and len(form) > 1:
            first, stop = np.searchsorted(sentences, [sentences[word], sentences[word] + 1])
            return not " ".join(self._words.forms[first:stop]).isupper() or stop - first < 2
        if form[0].isupper() and word and self._tree.forms[word - 1].isalpha() and not self._tree.opens(word):
            return True
        return self._may_be_polite(word)

    def _is_title(self, first: int, stop: int) -> bool:
        """Return whether a quoted span is the title of a work, or a word that is spoken of, and not a quotation."""
        tree, forms = self._tree, self._words.forms[first + 1 : stop - 1]
        spelt = [form for form in forms if form[0].isalpha()]
        if not spelt or len(spelt) > _LONGEST_TITLE:
            return False
        if len(forms) == 1:
            return True
        has_capitals = all(form[0].isupper() or len(form) < 4 for form in spelt) and spelt[-1][0].isupper()
        has_verb = "VERB" in tree.tags[first:stop] or "AUX" in tree.tags[first:stop]
        is_sentence = forms[-1] in ".,!?"
        if has_capitals and not is_sentence and (not has_verb or all(form[0].isupper() for form in spelt[1:][:1])):
            return True
        if len(spelt) > 1 and all(form[0].isupper() for form in spelt) and spelt[-1].istitle() and len(spelt[-1]) > 1:
            return True
        follows_noun = first > 0 and tree.tags[first - 1] == "NOUN" and not tree.opens(first)
        return follows_noun and spelt[0][0].isupper() and forms[-1] != "."

    def _may_be_polite(self, word: int) -> bool:
        address = self._addresses.get(word)
        if address in (None, Address.LIKELY):
            return address is not None
        near = self._polite[bisect_left(self._polite, word - _NEAR) : bisect_left(self._polite, word + _NEAR)]
        paragraphs = self._tree.analysis.paragraphs
        if self._quoted[word]:
            return any(self._quoted[own] and abs(paragraphs[own] - paragraphs[word]) < 3 for own in near)
        return not self._quoted[near].all()

    @cached_property
    def _addresses(self) -> dict[int, Address]:
        """Each word that may be a polite form of address, with what its grammar shows."""
        address, forms = self._tree.language.grammar.address, self._words.forms
        found = ((word, address(self._tree, word)) for word in self._tree.pronouns if forms[word].istitle())
        return {word: own for word, own in found if own}

    @cached_property
    def _polite(self) -> list[int]:
        """The words that are surely polite forms: by their capital, or as plurals that have no plural to refer to."""
        reading, m = self._reading, self._reading.m
        plurals = {reading.chains.of[k] for k in np.flatnonzero(m.number.among("plural") & ~m.is_pronoun).tolist()}
        plurals |= reading.chains.parts.keys()
        refers = {m.phrases[k].head for k in range(len(m)) if reading.chains.of[k] in plurals}
        return [
            word
            for word, address in self._addresses.items()
            if self._tree.pronouns[word].person == "2"
            or address is Address.LIKELY
            or (address is Address.PLURAL and word not in refers)
        ]
