"""Converts a linker's raw probability into a confidence, which estimates how often such a link is right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import exp, log

from anaphor.mentions.table import KINDS

_MARGIN = 1e-3


def log_odds(probability: float) -> float:
    """Return the log odds of a probability. They are kept finite, because no link is certain."""
    return log((probability + _MARGIN) / (1 - probability + _MARGIN))


@dataclass(frozen=True)
class Calibration:
    """Maps a linker's probabilities to confidences. An empty calibration leaves the probabilities unchanged."""

    lines: Sequence[Sequence[float]] = ()
    """For each kind of anaphor, the slope and the offset of a linear function that is applied to the log odds."""
    must_links: Mapping[str, float] = field(default_factory=dict)
    """The confidence of the links that each must-link constraint makes. It is 1 for a constraint that is not listed."""
    rewriting_threshold: float = 0.55
    """The lowest confidence at which `rewrite` replaces a mention, unless the user gives another threshold."""

    def __post_init__(self) -> None:
        if self.lines and [len(line) for line in self.lines] != [2] * len(KINDS):
            raise ValueError("the calibration has the wrong shape")

    def __call__(self, kind: int, probability: float) -> float:
        """Return the confidence of a link, given the kind of anaphor and the linker's probability."""
        if not self.lines:
            return probability
        slope, offset = self.lines[kind]
        return 1 / (1 + exp(-slope * log_odds(probability) - offset))
