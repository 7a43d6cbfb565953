"""Soon et al.'s semantic classes and genders, and the WordNet similarity of the first senses of nouns."""

from functools import lru_cache

import numpy as np

from anaphor.analysis.labels import Column
from anaphor.lexicon.similarity import DEPTH, Similarities, similarities
from anaphor.lexicon.wordnet import Compiled, Wordnet, ancestors
from anaphor.mentions.attributes import GENDERS, Attributes
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.table import Mentions, derived
from anaphor.papers.uryupina.amounts import amount_class, month_and_day

CLASSES = ("", "female", "male", "person", "organization", "location", "date", "time", "money", "percent", "object")
_CLASS_OF_TYPE = {"person": "person", "organization": "organization", "place": "location", "time": "date"}
_CLASS_OF_GENDER = {"feminine": "female", "masculine": "male"}
_GENDER_OF_CLASS = {name: gender for gender, name in _CLASS_OF_GENDER.items()}


class Taxonomy:
    """The first sense, semantic class and gender of each mention. An empty label means that the value is unknown."""

    def __init__(self, m: Mentions) -> None:
        language = m.language
        self._wordnet = wordnet = language.wordnet()
        nouns = [row.lemma if row.form == "noun" else "" for row in m.rows]
        self.sense = np.array([next(iter(wordnet.senses(noun)), -1) for noun in nouns])
        """The first WordNet sense of each mention that is a common noun, or -1 if the mention has no such sense."""
        found = [_class_of_noun(wordnet, language.class_senses, noun) for noun in nouns]
        self.wordnet_gender = Column.of(GENDERS, (_GENDER_OF_CLASS.get(name, "") for name in found))
        self.title_gender = Column(GENDERS, m.natural_gender.codes * m.form.among("name"))
        self.census_gender = Column(GENDERS, m.likely_gender.codes * (m.natural_gender.codes == 0))
        rows = zip(m.phrases, m.rows, found, strict=True)
        self.semantic_class = Column.of(CLASSES, (amount_class(m.tree, row[0]) or _class_of(*row) for row in rows))
        self.date = m.strings.each(month_and_day(m.tree, phrase) for phrase in m.phrases)
        """A number for the month and day of each mention that is a date, and 0 for any other mention."""
        neuter = GENDERS.index("neuter") * (self.semantic_class.codes > CLASSES.index("person"))
        sources = m.likely_gender.codes, self.wordnet_gender.codes, neuter
        self.gender = Column(GENDERS, np.select([source > 0 for source in sources], sources))
        self._last: tuple[np.ndarray, np.ndarray, Similarities] | None = None

    def similarities(self, i: np.ndarray, j: np.ndarray) -> Similarities:
        """Return the similarities between the first senses of each pair. The latest result is cached.

        The values are meaningless for a pair in which either mention has no sense.
        """
        if not self._last or self._last[0] is not i or self._last[1] is not j:
            assert isinstance(self._wordnet, Compiled)
            (own, rows), (other, columns) = (np.unique(self.sense[k].clip(0), return_inverse=True) for k in (i, j))
            tables = similarities(self._wordnet, own.tolist(), other.tolist())
            cells = rows.reshape(i.shape) * len(other) + columns.reshape(j.shape)
            self._last = i, j, Similarities(*(table.take(cells) for table in tables))
        return self._last[2]


taxonomy = derived(Taxonomy)


def _class_of(phrase: Phrase, row: Attributes, of_noun: str) -> str:
    if row.likely_gender in _CLASS_OF_GENDER:
        return _CLASS_OF_GENDER[row.likely_gender]
    if row.form == "name":
        return _CLASS_OF_TYPE.get(phrase.type, "object")
    if row.form in ("noun", "other"):
        return of_noun
    return "person" if row.person != "3" else "object" if row.animacy == "inanimate" else ""


@lru_cache(maxsize=1 << 14)
def _class_of_noun(wordnet: Wordnet, anchors: tuple[tuple[str, str, int], ...], noun: str) -> str:
    above = ancestors(wordnet, wordnet.senses(noun)[:1], DEPTH)
    return next((name for name, lemma, number in anchors if wordnet.senses(lemma)[number - 1] in above), "")
