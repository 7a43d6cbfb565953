"""What the wordnet says of each mention."""

from collections.abc import Sequence
from functools import lru_cache

from anaphor.analysis.labels import Column
from anaphor.lexicon.wordnet import CLASSES, Wordnet
from anaphor.markables.attributes import Attributes
from anaphor.markables.sets import Numbering

_SENSES = 3
_STEPS = 4


class Senses:
    """The commonest senses of each noun or name, those directly above them, and those up to four steps above."""

    def __init__(self, rows: Sequence[Attributes], wordnet: Wordnet) -> None:
        lemmas = (" ".join(row.name) or (row.lemma if row.form == "noun" else "") for row in rows)
        own, parents, ancestors, classes = zip(*(_look_up(wordnet, lemma) for lemma in lemmas), strict=True)
        numbering = Numbering()
        self.own = numbering.sets(own, _SENSES)
        self.parents = numbering.sets(parents, _SENSES + 1)
        self.ancestors = numbering.sets(ancestors, _SENSES * _STEPS)
        self.semantic_class = Column.of(CLASSES, classes)


@lru_cache(maxsize=1 << 14)
def _look_up(wordnet: Wordnet, lemma: str) -> tuple[list[int], list[int], list[int], str]:
    senses = wordnet.senses(lemma)[:_SENSES]
    semantic_class = wordnet.semantic_class(senses[0]) if senses else ""
    return senses, wordnet.ancestors(senses, 1), wordnet.ancestors(senses, _STEPS), semantic_class
