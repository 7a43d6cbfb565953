"""The quotations of a linked text, with the mentions of people in and around them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from anaphor.features.speakers import headed_by
from anaphor.linking.clustering import Chains
from anaphor.mentions.quotation_marks import MARKS
from anaphor.mentions.table import Mentions

_SPEAKING_TYPES = ("person", "organization", "animal")


@dataclass
class Quote:
    """One quotation. `reporter` and the lists hold the indices of mentions."""

    span: tuple[int, int]
    paragraph: int
    is_open: bool
    """Whether it has no closing mark, because the speech goes on in the next paragraph."""
    reporter: int
    """The subject of its reporting clause, or -1."""
    i: list[int] = field(default_factory=list)
    you: list[int] = field(default_factory=list)
    addressed: list[int] = field(default_factory=list)
    spoken_of: list[int] = field(default_factory=list)


class Scene:
    """Everything that speakers are chosen from. An entity is identified by its chain, as the ranker linked it."""

    def __init__(self, m: Mentions, chains: Chains) -> None:
        self.m, self.chain, self.confidences, self._members = m, chains.of, chains.confidences, chains.members
        words, forms, numbers = m.analysis.words, m.tree.forms, np.full(len(m.tree.forms), -1)
        self.edges: list[int] = words.paragraph_edges
        """The first word of each paragraph, followed by the number of words."""
        self.quotes: list[Quote] = []
        self.quotes_in: list[list[Quote]] = [[] for _ in self.edges[1:]]
        """The quotations of each paragraph."""
        self.narration: list[int] = np.diff(self.edges).tolist()
        """The number of words outside quotations in each paragraph."""
        for (first, last), reporter in m.quoted_spans.items():
            paragraph, is_open = int(m.analysis.paragraphs[first]), forms[last - 1] != forms[first] in MARKS
            numbers[first:last] = len(self.quotes)
            self.quotes.append(Quote((first, last), paragraph, is_open, int(headed_by(m)[reporter])))
            self.quotes_in[paragraph].append(self.quotes[-1])
            self.narration[paragraph] -= last - first
        self.narrated: list[list[int]] = [[] for _ in self.quotes_in]
        """For each paragraph, the mentions outside quotations that might refer to a speaker."""
        self.things: dict[int, list[int]] = {}
        """For each sentence with a quotation, the other mentions that might be its source, such as a report."""
        self._sort_mentions(numbers)
        for quote in self.quotes:
            quote.reporter = self._adjoining_subject(quote) if quote.reporter < 0 else quote.reporter
        quoted = {k for quote in self.quotes for k in (*quote.i, *quote.you)}
        self.anchors = {chain: [k for k in members if k not in quoted] for chain, members in chains.members.items()}
        """For each chain, the mentions that are no "I" or "you" of a quotation. Without any, it names nobody."""
        self.reported = [any(quote.reporter >= 0 for quote in own) for own in self.quotes_in]
        """Whether each paragraph has a reporting clause."""
        self.traits = cache(self._traits)

    def _sort_mentions(self, numbers: np.ndarray) -> None:
        m = self.m
        may_speak = m.type.among(*_SPEAKING_TYPES) | m.form.among("name") | (m.natural_gender.codes > 0)
        may_speak |= (m.odds > -1) & m.role.among("subject") & np.array([self._says(k) for k in range(len(m))])
        may_speak &= ~m.role.among("modifier") & ~m.form.among("reflexive")
        has_quote = np.isin(m.sentence, m.analysis.sentences[[quote.span[0] for quote in self.quotes]])
        is_source = ~may_speak & has_quote & (numbers[m.heads] < 0) & (m.odds > -1) & m.role.among("subject", "oblique")
        for k in np.flatnonzero(is_source).tolist():
            self.things.setdefault(int(m.sentence[k]), []).append(k)
        for k in np.flatnonzero(may_speak).tolist():
            row, number = m.rows[k], numbers[m.heads[k]]
            if number < 0:
                self.narrated[m.paragraph[k]].append(k)
            elif m.is_pronoun[k] and row.person != "3":
                if row.number != "plural":
                    (self.quotes[number].i if row.person == "1" else self.quotes[number].you).append(k)
            else:
                (self.quotes[number].addressed if self._is_address(k) else self.quotes[number].spoken_of).append(k)

    def _is_address(self, k: int) -> bool:
        """Return whether a mention is a form of address, which stands between two punctuation marks."""
        row, tags, (_, start, end) = self.m.rows[k], self.m.tree.tags, self.m.phrases[k][:3]
        stands_alone = tags[start - 1] in ("PUNCT", "INTJ") and tags[end : end + 1] in ([], ["PUNCT"])
        is_bare = row.form in ("name", "noun") and row.definiteness in ("bare", "possessed")
        return row.role == "vocative" or (stands_alone and is_bare and row.role != "subject" and end - start < 6)

    def _adjoining_subject(self, quote: Quote) -> int:
        """Return the subject of a clause that the punctuation shows to report the quotation, whatever its verb.

        Examples are '"No," he sighed.' and 'She laughed: "No."'.
        """
        m, (start, end), forms = self.m, quote.span, self.m.analysis.words.forms
        subjects = [k for k in self.narrated[quote.paragraph] if m.rows[k].role == "subject"]
        after = end + (forms[end : end + 1] == [","])
        goes_on = (
            forms[end - 2] == "," or after > end or (forms[end - 2] in "?!" and "".join(forms[end : end + 1]).islower())
        )
        if goes_on and (following := [k for k in subjects if after <= m.phrases[k].start <= after + 1]):
            return following[0]
        if forms[start - 1] == ":":
            sentence = m.analysis.sentences[start - 1]
            return next((k for k in reversed(subjects) if m.sentence[k] == sentence and m.heads[k] < start), -1)
        return -1

    def sentence_of(self, word: int) -> slice:
        """Return the words of the sentence that holds a word."""
        sentences = self.m.analysis.sentences
        return slice(*sentences.searchsorted([sentences[word], sentences[word] + 1]).tolist())

    def _says(self, k: int) -> bool:
        tree = self.m.tree
        return tree.forms[tree.parents[self.m.phrases[k].head]] in tree.language.speech_verbs

    def role(self, k: int) -> str:
        """Describe the part that a mention plays in its clause."""
        role = self.m.rows[k].role
        if role in ("subject", "object", "oblique") and self._says(k):
            return f"{role} of a speech verb"
        return role if role in ("subject", "object", "oblique", "possessor") else "other"

    def _traits(self, chain: int) -> tuple[str, ...]:
        """Return the cues that an entity has wherever it is a candidate."""
        m, members = self.m, np.array(self._members[chain])
        form = "a name" if m.form[members].among("name").any() else "no name"
        form = "pronouns only" if m.is_pronoun[members].all() else form
        [(kind, _)] = Counter(m.phrases[k].type for k in members.tolist()).most_common(1)
        is_plural = m.number[members].among("plural").mean() > 0.5
        size = min(int(np.log2(len(members))), 4)
        return f"has {form}", f"type: {kind}", f"plural: {is_plural}", f"size: {size}"
