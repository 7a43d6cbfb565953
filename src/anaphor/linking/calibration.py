"""From a linker's own probability to how often such a link is right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import exp, log

from anaphor.mentions.table import KINDS

_MARGIN = 1e-3


def log_odds(probability: float) -> float:
    """Bounded, since no link is certain."""
    return log((probability + _MARGIN) / (1 - probability + _MARGIN))


@dataclass(frozen=True)
class Calibration:
    """Without any, a probability stays as it is."""

    lines: Sequence[Sequence[float]] = ()
    """For each kind of anaphor, a slope and an offset on the log odds."""
    must_links: Mapping[str, float] = field(default_factory=dict)
    """The confidence of the links that each must-link constraint makes; 1 for one that is not listed."""
    rewriting_threshold: float = 0.55
    """The confidence from which `rewrite` replaces a mention, unless the user gives another."""

    def __post_init__(self) -> None:
        if self.lines and [len(line) for line in self.lines] != [2] * len(KINDS):
            raise ValueError("the calibration has the wrong shape")

    def __call__(self, kind: int, probability: float) -> float:
        """The confidence of one link."""
        if not self.lines:
            return probability
        slope, offset = self.lines[kind]
        return 1 / (1 + exp(-slope * log_odds(probability) - offset))
