"""The labels that the analyser can give a word. Their order is part of the model format."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np

SCHEMES = ("ontonotes", "gum", "litbank")

TAGS = (
    *("X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN"),
    *("PUNCT", "SCONJ", "SYM", "VERB"),
)
RELATIONS = (
    *("dep", "acl", "acl:relcl", "advcl", "advcl:relcl", "advmod", "amod", "appos", "aux", "aux:pass", "case"),
    *("cc", "cc:preconj", "ccomp", "compound", "compound:prt", "conj", "cop", "csubj", "csubj:outer"),
    *("csubj:pass", "det", "det:poss", "det:predet", "discourse", "dislocated", "expl", "expl:pv", "fixed"),
    *("flat", "goeswith", "iobj", "list", "mark", "nmod", "nmod:desc", "nmod:poss", "nmod:unmarked", "nsubj"),
    *("nsubj:outer", "nsubj:pass", "nummod", "obj", "obl", "obl:agent", "obl:arg", "obl:unmarked", "orphan"),
    *("parataxis", "punct", "reparandum", "root", "vocative", "xcomp"),
)
TYPES = ("abstract", "animal", "event", "object", "organization", "person", "place", "plant", "substance", "time")
MORPHOLOGY = {
    "Number": ("", "Sing", "Plur"),
    "Person": ("", "1", "2", "3"),
    "Gender": ("", "Masc", "Fem", "Neut"),
    "Case": ("", "Nom", "Acc", "Dat", "Gen"),
    "Definite": ("", "Def", "Ind"),
    "PronType": ("", "Prs", "Art", "Dem", "Rel", "Int", "Ind", "Neg", "Tot"),
    "Poss": ("", "Yes"),
    "Reflex": ("", "Yes"),
    "VerbForm": ("", "Fin", "Inf", "Part", "Ger"),
    "Tense": ("", "Past", "Pres"),
    "Degree": ("", "Pos", "Cmp", "Sup"),
}

WORD_LABELS: dict[str, tuple[str, ...]] = {"tag": TAGS, "type": TYPES, "sentence": ("inside", "opens"), **MORPHOLOGY}
"""The properties that the tagger predicts for each word, each with the labels that it chooses from."""

_EDGES = list(accumulate(map(len, WORD_LABELS.values()), initial=0))
WORD_SLICES = {name: slice(_EDGES[k], _EDGES[k + 1]) for k, name in enumerate(WORD_LABELS)}
"""For each property in `WORD_LABELS`, the slice of the tagger's scores that belongs to its labels."""


@dataclass(frozen=True, slots=True)
class Column:
    """An array of labels, stored in `codes` as indices into `labels`."""

    labels: tuple[str, ...]
    codes: np.ndarray

    @classmethod
    def of(cls, labels: tuple[str, ...], names: Iterable[str]) -> Column:
        """Build a column from label names.

        An unknown subtype falls back to its main type, as "obl:tmod" does to "obl". Any other unknown name falls back
        to the first label.
        """
        index = {label: code for code, label in enumerate(labels)}
        codes = [index.get(name, index.get(name.partition(":")[0], 0)) for name in names]
        return cls(labels, np.array(codes, dtype=np.int64))

    def __getitem__(self, index: np.ndarray | slice) -> Column:
        return Column(self.labels, self.codes[index])

    def among(self, *names: str) -> np.ndarray:
        """Return a mask that is true where the label is one of these, or a subtype of one."""
        return _table(self.labels, names)[self.codes]

    def names(self) -> list[str]:
        """Return the label of each element as a string."""
        return [self.labels[code] for code in self.codes.tolist()]


def morphology_of(features: Iterable[str]) -> dict[str, Column]:
    """Return a column for each morphological feature, given each word's FEATS field in the CoNLL-U format."""
    rows = [dict(item.partition("=")[::2] for item in row.split("|")) for row in features]
    return {name: Column.of(values, (row.get(name, "") for row in rows)) for name, values in MORPHOLOGY.items()}


@cache
def _table(labels: tuple[str, ...], names: tuple[str, ...]) -> np.ndarray:
    if unknown := set(names) - set(labels):
        raise KeyError(f"no such label: {sorted(unknown)}")
    return np.array([label in names or label.partition(":")[0] in names for label in labels])
