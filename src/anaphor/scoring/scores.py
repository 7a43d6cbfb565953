"""Scores over a set of documents, with confidence intervals and significance tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from anaphor.errors import InputError
from anaphor.scoring import metrics
from anaphor.version import __version__

_SEED = 0


def resampled(counts: np.ndarray, samples: int = 1000) -> np.ndarray:
    """Draw bootstrap samples of the documents, and return the summed counts of each sample.

    The draws are seeded, so they depend only on the number of documents.
    """
    draws = np.random.default_rng(_SEED).multinomial(len(counts), np.full(len(counts), 1 / len(counts)), samples)
    return np.tensordot(draws, counts, 1)


def interval(values: np.ndarray) -> tuple[float, float]:
    """Return the interval that holds the middle 95% of the values."""
    return float(np.quantile(values, 0.025)), float(np.quantile(values, 0.975))


class Score(NamedTuple):
    """The recall, precision and F1 of one metric, each between 0 and 1."""

    recall: float
    precision: float
    f1: float


@dataclass(frozen=True)
class Settings:
    """How mentions are compared."""

    match: str = "exact"
    singletons: bool = False
    zeros: str = "dependent"
    heads: str = "none"
    """Where the key's heads come from: "file", "tree" or "none"."""

    @property
    def signature(self) -> str:
        """A string that records everything needed to reproduce a score.

        It points out heads that come from trees, since the CorefUD scorer would not take them from there.
        """
        heads = f"|heads:{'tree-unlike-corefud' if self.heads == 'tree' else self.heads}" * (self.match != "exact")
        singletons = "yes" if self.singletons else "no"
        return f"match:{self.match}{heads}|singletons:{singletons}|zeros:{self.zeros}|anaphor:{__version__}"


@dataclass(frozen=True, eq=False)
class Scores:
    """The scores of a set of documents. Index it with a name from `metrics.METRICS`, as in `scores["muc"]`."""

    ids: Sequence[str]
    counts: np.ndarray
    """The counts behind the scores, shaped [documents, rows, 4]. `metrics.ROWS` describes the rows and columns."""
    settings: Settings
    notices: Sequence[str] = ()

    def __getitem__(self, metric: str) -> Score:
        return Score(*metrics.ratios(self.counts.sum(axis=0))[metric].tolist())

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B³ and CEAF-e."""
        return float(metrics.f1_scores(self.counts.sum(axis=0))["conll"])

    @property
    def signature(self) -> str:
        """A string that records the settings and the version with which the scores were computed."""
        return self.settings.signature

    def documents(self) -> list[Scores]:
        """Return separate scores for each document."""
        return [Scores([name], self.counts[k : k + 1], self.settings) for k, name in enumerate(self.ids)]

    def to_dict(self) -> dict[str, Any]:
        """Return the scores in the form that `anaphor score --json` prints."""
        return {name: self[name]._asdict() for name in metrics.METRICS} | {
            "conll": self.conll,
            "signature": self.signature,
        }

    def intervals(self, samples: int = 1000) -> dict[str, tuple[float, float]]:
        """Return a 95% confidence interval for each F1, by resampling documents with replacement from a fixed seed."""
        return {name: interval(f1) for name, f1 in metrics.f1_scores(resampled(self.counts, samples)).items()}

    def p_values(self, other: Scores, samples: int = 10_000) -> dict[str, float]:
        """Return a p-value for each F1: the chance of so large a difference if the two responses are equally good.

        This is a two-sided paired randomisation test, which swaps the two responses on each document at random. It uses
        a fixed seed.
        """
        if list(self.ids) != list(other.ids) or self.settings != other.settings:
            raise InputError("only scores on the same documents and with the same settings can be compared")
        swaps = np.random.default_rng(_SEED).integers(2, size=(samples + 1, len(self.ids)), dtype=np.int8)
        swaps[0] = 0
        moved = np.tensordot(swaps, other.counts - self.counts, 1)
        one, two = (
            metrics.f1_scores(self.counts.sum(axis=0) + moved),
            metrics.f1_scores(other.counts.sum(axis=0) - moved),
        )
        gaps = {name: np.abs(one[name] - two[name]) for name in one}
        return {name: float((gap >= gap[0] - 1e-12).mean()) for name, gap in gaps.items()}
