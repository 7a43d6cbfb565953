"""From a linker's own probability to how often such a link is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log

from anaphor.markables.table import KINDS

SORTS = (*KINDS, "bond")
"""The sorts of link that are calibrated apart: the ranker's by the kind of anaphor, and those made by rule."""
BOND = SORTS.index("bond")
_MARGIN = 1e-3


def log_odds(probability: float) -> float:
    """Bounded, since no link is certain."""
    return log((probability + _MARGIN) / (1 - probability + _MARGIN))


@dataclass(frozen=True)
class Calibration:
    """For each sort of link, a slope and an offset on the log odds. Without any, a probability stays as it is."""

    lines: Sequence[Sequence[float]] = ()

    def __post_init__(self) -> None:
        if self.lines and [len(line) for line in self.lines] != [2] * len(SORTS):
            raise ValueError("the calibration has the wrong shape")

    def __call__(self, sort: int, probability: float) -> float:
        """The confidence of one link."""
        if not self.lines:
            return probability
        slope, offset = self.lines[sort]
        return 1 / (1 + exp(-slope * log_odds(probability) - offset))
