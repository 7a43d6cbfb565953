"""Reproduce Table 2 and the learning curves of Uryupina (2006), and try what she proposes as future work."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import stats

from anaphor.papers.uryupina.fitting import Sampling
from anaphor.papers.uryupina.learner_variants import selecting_svm, svm_ensemble, tuned_c45
from anaphor.papers.uryupina.learners import LEARNERS, svm
from anaphor.papers.uryupina.pair_trials import Trial, Trials
from anaphor.papers.uryupina.system import SOON, URYUPINA
from anaphor.scoring import metrics
from anaphor.scoring.scores import interval, resampled

DOCUMENTS = 30
SETS = {"Soon": SOON.soft, "all": URYUPINA.soft}
PAPER = {
    # Each row holds recall, precision and F with Soon et al.'s features, the same with Uryupina's features, whether
    # recall and precision each differ significantly between the two, and the error reduction.
    "Ripper": ((44.6, 74.8, 55.9), (65.8, 51.1, 57.5), (True, True), 3.8),
    "Slipper": ((84.7, 33.8, 48.4), (85.8, 33.9, 48.6), (False, False), 0.0),
    "C4.5": ((53.5, 72.8, 61.7), (65.1, 64.1, 64.6), (True, True), 8.2),
    "SVM": ((50.9, 68.8, 58.5), (63.9, 67.0, 65.4), (True, False), 19.9),
    "Maxent": ((49.2, 64.1, 55.7), (50.5, 72.2, 59.4), (False, True), 9.1),
}
PAPER_BASELINES = {"one chain": (85.8, 33.9, 48.6), "Soon et al.'s system": (56.1, 65.5, 60.4)}
CURVES = ("C4.5", "Maxent", "Ripper", "SVM")
_SIZES = (10, 15, 20, 25, 30, 75)
_SELECTED = (100, 25)
_HALVES = 5
_MUC = metrics.ROWS.index("muc")


def run(trials: Trials, available: int, tell: Callable[[str, int, int | None], None]) -> dict[str, Any]:
    """Run all the experiments and return every figure as plain data, with scores in per cent.

    The learning curves extend to all the `available` training documents.
    """
    size, sizes = min(DOCUMENTS, available), [*(own for own in _SIZES if own < available), available]
    table = {(name, own, size): _trial(name, own, size) for name in LEARNERS for own in SETS}
    curves = {(name, own, count): _trial(name, own, count) for count in sizes for name in CURVES for own in SETS}
    further = {trial.name: trial for trial in _future_work(size)}
    plans: dict[Any, Trial] = {**table, "tuned": Trial("tuned C4.5", tuned_c45, SOON.soft, size), **further, **curves}
    counts = {}
    for done, (key, trial) in enumerate(plans.items()):
        tell(trial.name, done, len(plans))
        counts[key] = trials.run(trial)
    baselines = zip(PAPER_BASELINES.items(), (trials.one_chain(), counts["tuned"]), strict=True)
    return {
        "documents": size,
        "table 2": [_row(name, counts[name, "Soon", size], counts[name, "all", size]) for name in LEARNERS],
        "baselines": [{"name": name, "ours": _muc(own), "paper": paper} for (name, paper), own in baselines],
        "curves": [
            {"learner": name, "features": own, "documents": count, "f": _muc(counts[name, own, count])[2]}
            for name, own, count in curves
        ],
        "more data": [
            {
                "name": f"{name}, {own} features, {a} to {b} documents",
                **_change(counts[name, own, a], counts[name, own, b]),
            }
            for name in CURVES
            for own in SETS
            for a, b in ((sizes[0], size), (size, available))
            if a < b
        ],
        "future work": [{"name": name, **_change(counts["SVM", "all", size], counts[name])} for name in further],
    }


def _trial(learner: str, features: str, documents: int) -> Trial:
    return Trial(f"{learner}, {features} features, {documents} documents", LEARNERS[learner], SETS[features], documents)


def _future_work(size: int) -> Iterator[Trial]:
    everything, random = URYUPINA.soft, np.random.default_rng(0)
    groups = {name: [f for f in everything if f.group == name] for name in dict.fromkeys(f.group for f in everything)}
    with_soon = {name: list(dict.fromkeys([*SOON.soft, *own])) for name, own in groups.items()}
    for name in groups:
        yield Trial(f"without {name}", svm, [f for f in everything if f.group != name], size)
    for name, own in with_soon.items():
        yield Trial(f"Soon's features and {name}", svm, own, size)
    for count in _SELECTED:
        yield Trial(f"{count} selected features", partial(selecting_svm, count=count), everything, size)
    yield Trial("negative pairs for first mentions", svm, everything, size, Sampling(first_mentions=True))
    halves = [[f for f in everything if random.random() < 0.5] for _ in range(_HALVES)]
    for split, splits in (("groups", list(with_soon.values())), ("random halves", halves)):
        yield Trial(f"ensemble over {split}", partial(svm_ensemble, splits=splits), everything, size)


def _muc(counts: np.ndarray) -> list[float]:
    return (100 * metrics.ratios(counts.sum(axis=0))["muc"]).tolist()


def _change(before: np.ndarray, after: np.ndarray) -> dict[str, Any]:
    draws = [100 * metrics.f1_scores(resampled(own))["muc"] for own in (before, after)]
    return {"f": _muc(after)[2], "change": _muc(after)[2] - _muc(before)[2], "interval": interval(draws[1] - draws[0])}


def error_reduction(before: float, after: float) -> float:
    """Return the gain in F as a percentage of the error that remains after the change.

    Dividing by the new error, rather than by the old one, is what matches the paper's figures.
    """
    return 100 * (after - before) / (100 - after) if after < 100 else 0.0


def differs(one: Sequence[float], other: Sequence[float]) -> bool:
    """Return whether two proportions, each given as (part, whole), differ by the χ² test at p < 0.01."""
    table = np.array([(part, whole - part) for part, whole in (one, other)])
    if not (table.sum(axis=0).all() and table.sum(axis=1).all()):
        return False
    return bool(stats.chi2_contingency(table, correction=False).pvalue < 0.01)


def _row(name: str, soon: np.ndarray, ours: np.ndarray) -> dict[str, Any]:
    marks = list(map(differs, *(own.sum(axis=0)[_MUC].reshape(2, 2) for own in (soon, ours)), strict=False))
    figures = _muc(soon), _muc(ours), marks, error_reduction(_muc(soon)[2], _muc(ours)[2])
    fields = ("Soon", "all", "differ", "error reduction")
    return {
        "learner": name,
        "ours": dict(zip(fields, figures, strict=True)),
        "paper": dict(zip(fields, PAPER[name], strict=True)),
        "gain": _change(soon, ours),
    }
