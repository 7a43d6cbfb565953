"""Changes to a linker's decisions, which a later pass over the whole text makes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from anaphor.explanation import Candidate, Removed
from anaphor.linking.links import Links, Locate


class Revision(NamedTuple):
    """A mention's new antecedent, or -1 for none, with the link's confidence and the name of the reason for it."""

    antecedent: int
    confidence: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Revised(Links):
    """A block of decisions, some of which have been changed."""

    original: Links
    reasons: Mapping[int, str]
    """The reason for each changed row."""

    def explain(self, row: int, locate: Locate, brief: bool) -> tuple[tuple[Candidate, ...], tuple[Removed, ...]]:
        """Explain a changed row by its reason, and any other row as the linker would."""
        if row not in self.reasons:
            return self.original.explain(row, locate, brief)
        start, end, text = locate(int(self.antecedents[row])) if self.antecedents[row] >= 0 else (None, None, None)
        return (Candidate(start, end, text, 0.0, 1.0, {self.reasons[row]: 0.0}, {}, True),), ()


def revised(blocks: Sequence[Links], revisions: Mapping[int, Revision]) -> Iterator[Links]:
    """Yield the blocks with the revisions applied. The mentions that are linked to a revised mention go with it."""
    start = 0
    for block in blocks:
        rows = {row: own for row in range(len(block.antecedents)) if (own := revisions.get(start + row))}
        antecedents, confidences = block.antecedents.copy(), block.confidences.copy()
        for row, own in rows.items():
            antecedents[row], confidences[row] = own.antecedent, own.confidence
        yield Revised(antecedents, confidences, original=block, reasons={row: own.reason for row, own in rows.items()})
        start += len(antecedents)


def left_behind(blocks: Sequence[Links], moved: Collection[int]) -> dict[int, Revision]:
    """Return the revisions that keep the other mentions of an entity together when the `moved` mentions leave it.

    A mention that was linked to one of them is linked to the next mention along that path that stays.
    """
    antecedents = np.concatenate([block.antecedents for block in blocks]).tolist()
    confidences = np.concatenate([block.confidences for block in blocks]).tolist()
    revisions, heirs = {}, dict[int, int]()
    for k in (k for k, antecedent in enumerate(antecedents) if antecedent in moved and k not in moved):
        antecedent, confidence = antecedents[k], confidences[k]
        while antecedent in moved and antecedents[antecedent] >= 0:
            antecedent, confidence = antecedents[antecedent], min(confidence, confidences[antecedent])
        if antecedent in moved:  # The path ends in a moved mention, whose place the first mention to get there takes.
            antecedent = heirs.setdefault(antecedent, k)
        revisions[k] = Revision(-1 if antecedent == k else antecedent, confidence, "same_entity")
    return revisions
