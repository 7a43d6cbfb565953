"""A document's trees as plain lists, for rules that look at one phrase at a time."""

from collections.abc import Iterator

from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import MORPHOLOGY
from anaphor.lang.language import Language, Occurrence

_SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer")
_NUMBERS = {"": "", "Sing": "singular", "Plur": "plural"}
_OPENERS = ('"', "'", ":", ".", "!", "?", "(", "-", "–", "—")
_RELATIVE = MORPHOLOGY["PronType"].index("Rel")


class Tree:
    """The lower-case form, tag, parent, relation and dependents of every word, and which words are pronouns."""

    def __init__(self, analysis: Analysis, language: Language) -> None:
        self.analysis, self.language = analysis, language
        self.forms = analysis.words.lower
        self.tags = analysis.tags.names()
        self.relations = analysis.relations.names()
        self.parents: list[int] = analysis.parents.tolist()
        self.children: list[list[int]] = [[] for _ in self.parents]
        for word, parent in enumerate(self.parents):
            if parent >= 0:
                self.children[parent].append(word)
        self.numbers = [_NUMBERS[number] for number in analysis.morphology["Number"].names()]
        self.compound_parts = list(map(language.compare_as, analysis.words.forms, self.tags, strict=False))
        """The normalised form in which each word is compared with others: one string, or the parts of a compound."""
        self.keys = [parts[-1] for parts in self.compound_parts]
        self._is_finite = analysis.morphology["VerbForm"].among("Fin").tolist()
        known = ((word, language.pronouns[form]) for word, form in enumerate(self.forms) if form in language.pronouns)
        read = ((word, language.read_pronoun(pronoun, self._occurrence(word))) for word, pronoun in known)
        self.pronouns = {word: pronoun for word, pronoun in read if pronoun}

    def _occurrence(self, word: int) -> Occurrence:
        parent, number = self.parents[word], self.numbers[word]
        if self.relations[word] in _SUBJECTS and parent >= 0:
            verbs = (*self.dependents(parent, "aux", "aux:pass", "cop"), parent)
            number = next((self.numbers[verb] for verb in verbs if self._is_finite[verb]), number)
        subject = self.subject(parent)
        return Occurrence(
            form=self.analysis.words.forms[word],
            tag=self.tags[word],
            relation=self.relations[word],
            number=number,
            is_initial=self.opens(word),
            is_relative=self._is_relative(word),
            governor=self.forms[parent] if parent >= 0 else "",
            subject=self.forms[subject] if subject not in (-1, word) else "",
            following=self.forms[word + 1] if word + 1 < len(self.forms) else "",
        )

    def _is_relative(self, word: int) -> bool:
        """Return whether the word opens a clause that modifies a noun and is set off by a comma.

        A preposition may stand between the comma and the word.
        """
        before = word - 1 - (word > 0 and self.tags[word - 1] == "ADP")
        if (
            before < 0
            or self.forms[before] not in (",", "(", "-", "–")
            or (self.relations[word] == "det" and self.tags[word] == "DET")
        ):
            return False
        parent = self.parents[word]
        above = (parent, self.parents[parent]) if parent >= 0 else ()
        marked = self.analysis.morphology["PronType"].codes[word] == _RELATIVE
        return bool(marked) or any(clause >= 0 and self.relations[clause] in ("acl", "acl:relcl") for clause in above)

    def opens(self, word: int) -> bool:
        """Return whether a word stands where any word would be capitalised, such as at the start of a sentence."""
        sentences = self.analysis.sentences
        return word == 0 or sentences[word - 1] != sentences[word] or self.forms[word - 1] in _OPENERS

    def feature(self, word: int, name: str) -> str:
        """Return the word's value for a morphological feature, or an empty string if it has none."""
        return MORPHOLOGY[name][self.analysis.morphology[name].codes[word]]

    def name_after(self, noun: int) -> int:
        """Return the head of a name that follows this noun and forms one mention with it, or -1 if there is none.

        Only some languages have this construction. An example is the German "Kanzlerin Merkel".
        """
        name = noun + 1
        if not self.language.noun_heads_name or self.tags[noun] != "NOUN" or name == len(self.tags):
            return -1
        while name + 1 < len(self.tags) and self.forms[name].rstrip(".") in self.language.titles:
            name += 1
        attached = noun in (self.parents[name], self.parents[noun + 1]) and self.relations[name] != "nmod"
        return name if attached and self.tags[name] == "PROPN" else -1

    def dependents(self, word: int, *relations: str) -> Iterator[int]:
        """The word's dependents in any of these relations."""
        return (child for child in self.children[word] if self.relations[child] in relations)

    def has(self, word: int, *relations: str) -> bool:
        """Whether the word has a dependent in any of these relations."""
        return any(self.relations[child] in relations for child in self.children[word])

    def lemma(self, word: int) -> str:
        """Return the normalised form in which a word is compared with others. A noun is put into the singular."""
        is_plural_noun = self.numbers[word] == "plural" and self.tags[word] == "NOUN"
        return self.language.singular(self.keys[word]) if is_plural_noun else self.keys[word]

    def right_edge(self, word: int) -> int:
        """The last word of the phrase that a word heads."""
        while self.children[word] and self.children[word][-1] > word:
            word = self.children[word][-1]
        return word

    def left_edge(self, word: int) -> int:
        """The first word of the phrase that a word heads."""
        while self.children[word] and self.children[word][0] < word:
            word = self.children[word][0]
        return word

    def subject(self, predicate: int) -> int:
        """Return the subject of a predicate, or -1 if there is none.

        A coordinated or controlled verb without a subject of its own takes one from higher in the tree. For example,
        the subject of "leave" in "Ann asked Bo to leave" is "Bo".
        """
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
        """Return the subject of the smallest clause around a word, or -1 if there is none.

        A clause is skipped if it has no subject, or if its subject is the phrase that contains the word.
        """
        below = -1
        while word >= 0:
            if (subject := self.subject(word)) not in (-1, below):
                return subject
            below, word = word, self.parents[word]
        return -1
