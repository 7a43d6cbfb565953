"""A document's trees as plain lists, for rules that look at one phrase at a time."""

from collections.abc import Iterator

from anaphor.analysis.analyser import Analysis

_SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer")


class Tree:
    """Forms in lower case, tags, parents, relations and dependents of every word."""

    def __init__(self, analysis: Analysis) -> None:
        self.forms = analysis.words.lower
        self.tags = analysis.tags.names()
        self.relations = analysis.relations.names()
        self.parents: list[int] = analysis.parents.tolist()
        self.children: list[list[int]] = [[] for _ in self.parents]
        for word, parent in enumerate(self.parents):
            if parent >= 0:
                self.children[parent].append(word)

    def dependents(self, word: int, *relations: str) -> Iterator[int]:
        """The word's dependents in any of these relations."""
        return (child for child in self.children[word] if self.relations[child] in relations)

    def left_edge(self, word: int) -> int:
        """The first word of the phrase that a word heads."""
        while self.children[word] and self.children[word][0] < word:
            word = self.children[word][0]
        return word

    def subject(self, predicate: int) -> int:
        """The subject, which a coordinated or controlled verb takes from above; -1 if there is none."""
        while predicate >= 0:
            if (own := next(self.dependents(predicate, *_SUBJECTS), -1)) >= 0:
                return own
            relation, predicate = self.relations[predicate], self.parents[predicate]
            if relation == "xcomp" and (controller := next(self.dependents(predicate, "obj", "iobj"), -1)) >= 0:
                return controller
            if relation not in ("xcomp", "conj"):
                break
        return -1

    def clause_subject(self, word: int) -> int:
        """The subject of the smallest clause around a word that has one other than the word's own phrase."""
        below = -1
        while word >= 0:
            if (subject := self.subject(word)) not in (-1, below):
                return subject
            below, word = word, self.parents[word]
        return -1
