"""Which markables stand out: by their place in the text, by their role, and as centres."""

import numpy as np

from anaphor.analysis.labels import Column
from anaphor.analysis.trees import changes
from anaphor.mentions.attributes import ROLES
from anaphor.mentions.sets import previous
from anaphor.mentions.table import Mentions, derived
from anaphor.papers.uryupina.structure import structure

BLOCKS = ("body", "preamble", "lead", "heading")
CRITERIA = {
    "markable": "a markable",
    "sentence_first": "the first markable of its sentence",
    "paragraph_first": "the first markable of its paragraph",
    "subject": "a subject",
    "main_subject": "the subject of a main clause",
    "object": "an object",
    "preferred_centre": "the highest in its sentence by role (Cp)",
    "backward_centre": "the backward-looking centre of its sentence (Cb)",
}
_HIERARCHY = ("subject", "object", "possessor", "oblique")
_RANKS = np.array([_HIERARCHY.index(role) if role in _HIERARCHY else len(_HIERARCHY) for role in ROLES])


@derived
def salient(m: Mentions, criterion: str) -> np.ndarray:
    """Whether each markable meets one of the CRITERIA."""
    everything = np.ones(len(m), dtype=bool)
    match criterion:
        case "sentence_first" | "paragraph_first":
            return changes(m.sentence if criterion == "sentence_first" else m.paragraph)
        case "subject" | "object":
            return m.role.among(criterion)
        case "main_subject":
            return m.role.among("subject") & (m.analysis.parents[structure(m).clause] < 0)
        case "preferred_centre":
            return _highest(m, everything, everything)
        case "backward_centre":
            # Which markables go back to the sentence before is not known yet. A pronoun or a repeated head may.
            repeated = (m.previous_same_head >= 0) & (m.sentence - m.sentence[m.previous_same_head] == 1)
            return _highest(m, m.is_pronoun | repeated, m.is_pronoun)
    return everything


def _highest(m: Mentions, eligible: np.ndarray, preferred: np.ndarray) -> np.ndarray:
    """One markable a sentence: a preferred one if any, the highest by role, in the main clause, and the first."""
    in_subclause = m.analysis.parents[structure(m).clause] >= 0
    order = np.lexsort((in_subclause, _RANKS[m.role.codes], ~preferred, ~eligible, m.sentence))
    chosen = np.zeros(len(m), dtype=bool)
    chosen[order[changes(m.sentence[order])]] = True
    return chosen & eligible


@derived
def agreement_classes(m: Mentions) -> tuple[np.ndarray, np.ndarray]:
    """Each markable's class, and whether two classes have one person and clash in no other respect."""
    animacy = np.where(m.animacy.among("collective"), 0, m.animacy.codes)
    rows = np.stack([m.person.codes + 1, m.number.codes, m.likely_gender.codes, animacy], axis=1)
    kinds, classes = np.unique(rows, axis=0, return_inverse=True)
    return classes.ravel(), ((kinds[:, None] == kinds) | (kinds[:, None] == 0) | (kinds == 0)).all(axis=2)


@derived
def closest(m: Mentions, criterion: str, restriction: str) -> np.ndarray:
    """For each markable the last before it that meets a criterion: "any", one "agreeing", or of the "same_head"."""
    if restriction == "same_head":
        return previous(m.lemma, salient(m, criterion))
    index = np.where(salient(m, criterion), np.arange(len(m)), -1)
    classes, fits = agreement_classes(m)
    so_far = np.maximum.accumulate(np.where(fits[:, classes] | (restriction == "any"), index, -1), axis=1)
    return np.append(-1, so_far[classes[1:], np.arange(len(m) - 1)])


@derived
def blocks(m: Mentions) -> Column:
    """A paragraph that ends in no punctuation is a heading, or before all others the preamble. The lead comes next."""
    paragraphs = m.analysis.paragraphs
    is_prose = m.analysis.tags[np.flatnonzero(np.diff(paragraphs, append=len(paragraphs) + 1))].among("PUNCT")
    count = np.cumsum(is_prose)
    codes = np.select(
        [count == 0, ~is_prose, count == 1], [BLOCKS.index(name) for name in ("preamble", "heading", "lead")]
    )
    return Column(BLOCKS, codes[m.paragraph])
