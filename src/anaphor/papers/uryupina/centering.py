"""Find the markables that are salient by their position, by their grammatical role, or under centering theory."""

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
    """Return whether each markable meets the criterion, which is a key of `CRITERIA`."""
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
            # It is not yet known which markables refer back to the previous sentence, so we take those that may:
            # pronouns, and markables that repeat a head from that sentence.
            repeated = (m.previous_same_head >= 0) & (m.sentence - m.sentence[m.previous_same_head] == 1)
            return _highest(m, m.is_pronoun | repeated, m.is_pronoun)
    return everything


def _highest(m: Mentions, eligible: np.ndarray, preferred: np.ndarray) -> np.ndarray:
    """Return a mask that picks the highest-ranked eligible markable of each sentence.

    Preferred markables rank first. Ties go to the higher grammatical role, then to a markable in the main clause, and
    then to the earlier one.
    """
    in_subclause = m.analysis.parents[structure(m).clause] >= 0
    order = np.lexsort((in_subclause, _RANKS[m.role.codes], ~preferred, ~eligible, m.sentence))
    chosen = np.zeros(len(m), dtype=bool)
    chosen[order[changes(m.sentence[order])]] = True
    return chosen & eligible


@derived
def agreement_classes(m: Mentions) -> tuple[np.ndarray, np.ndarray]:
    """Group the markables into classes by their person, number, gender and animacy.

    Return each markable's class, and a matrix that says whether two classes agree. They agree if they have the same
    person and do not clash in any of the other properties.
    """
    animacy = np.where(m.animacy.among("collective"), 0, m.animacy.codes)
    rows = np.stack([m.person.codes + 1, m.number.codes, m.likely_gender.codes, animacy], axis=1)
    kinds, classes = np.unique(rows, axis=0, return_inverse=True)
    return classes.ravel(), ((kinds[:, None] == kinds) | (kinds[:, None] == 0) | (kinds == 0)).all(axis=2)


@derived
def closest(m: Mentions, criterion: str, restriction: str) -> np.ndarray:
    """Return, for each markable, the closest earlier one that meets the criterion, or -1 if there is none.

    With the restriction "agreeing" the earlier markable must also agree with it, and with "same_head" it must have the
    same head lemma. The restriction "any" adds no condition.
    """
    if restriction == "same_head":
        return previous(m.lemma, salient(m, criterion))
    index = np.where(salient(m, criterion), np.arange(len(m)), -1)
    classes, fits = agreement_classes(m)
    so_far = np.maximum.accumulate(np.where(fits[:, classes] | (restriction == "any"), index, -1), axis=1)
    return np.append(-1, so_far[classes[1:], np.arange(len(m) - 1)])


@derived
def blocks(m: Mentions) -> Column:
    """Return the kind of text block, one of `BLOCKS`, that each markable stands in.

    A paragraph counts as prose if it ends in punctuation. The first prose paragraph is the lead, and the later ones are
    the body. Any other paragraph belongs to the preamble if it comes before the lead, and is a heading otherwise.
    """
    paragraphs = m.analysis.paragraphs
    is_prose = m.analysis.tags[np.flatnonzero(np.diff(paragraphs, append=len(paragraphs) + 1))].among("PUNCT")
    count = np.cumsum(is_prose)
    codes = np.select(
        [count == 0, ~is_prose, count == 1], [BLOCKS.index(name) for name in ("preamble", "heading", "lead")]
    )
    return Column(BLOCKS, codes[m.paragraph])
