"""The coreference metrics, kept as counts that are summed over documents and only then divided."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import Any

import numpy as np

from anaphor.scoring.matching import best_matching

Clusters = Sequence[Collection[Hashable]]

METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions")
ROWS = ("muc", "bcub", "ceafm", "ceafe", "lea", "mentions", "links", "non-links")
"""The names of the rows in a table of counts.

The four columns are the numerator and the denominator of recall, followed by those of precision.
"""


def count(key: Clusters, response: Clusters) -> np.ndarray:
    """Return the table of counts for one document. No mention may be in two clusters of the key or of the response."""
    holder = {mention: r for r, cluster in enumerate(response) for mention in cluster}
    common = Counter((k, holder[mention]) for k, cluster in enumerate(key) for mention in cluster if mention in holder)
    sizes = [np.array([len(cluster) for cluster in side], dtype=np.float64) for side in (key, response)]
    cells = np.array(list(common), dtype=np.int64).reshape(-1, 2)
    shared = np.array(list(common.values()), dtype=np.float64)
    key_size, response_size = sizes[0][cells[:, 0]], sizes[1][cells[:, 1]]

    def best(similarity: np.ndarray) -> float:
        weights = dict(zip(common, similarity.tolist(), strict=True))
        return sum(weights[pair] for pair in best_matching(weights))

    ceafm, ceafe = best(shared), best(2 * shared / (key_size + response_size))
    both_alone = (key_size == 1) & (response_size == 1)
    links = _pairs(shared).sum()
    found = [_pairs(np.bincount(cells[:, side], shared)).sum() for side in (0, 1)]
    non_links = _pairs(shared.sum()) - sum(found) + links

    def side(own: np.ndarray, size: np.ndarray) -> list[tuple[float, float]]:
        return [
            ((shared - 1).sum(), (own - 1).sum()),
            ((shared**2 / size).sum(), own.sum()),
            (ceafm, own.sum()),
            (ceafe, len(own)),
            ((size * _pairs(shared) / np.maximum(_pairs(size), 1) + both_alone).sum(), own.sum()),
            (shared.sum(), own.sum()),
            (links, _pairs(own).sum()),
            (non_links, _pairs(own.sum()) - _pairs(own).sum()),
        ]

    return np.hstack([side(sizes[0], key_size), side(sizes[1], response_size)])


def _pairs(sizes: Any) -> Any:
    return sizes * (sizes - 1) / 2


def ratios(counts: np.ndarray) -> dict[str, np.ndarray]:
    """Compute each metric's recall, precision and F1, shaped [..., 3], from counts shaped [..., rows, 4]."""
    recall, precision = divide(counts[..., 0], counts[..., 1]), divide(counts[..., 2], counts[..., 3])
    table = np.stack([recall, precision, divide(2 * recall * precision, recall + precision)], axis=-1)
    # BLANC averages the scores for links and non-links. If the key has only one of these classes, that one is used.
    present = counts[..., -2:, 1:2] > 0
    blanc = divide((table[..., -2:, :] * present).sum(axis=-2), present.sum(axis=-2))
    return {name: blanc if name == "blanc" else table[..., ROWS.index(name), :] for name in METRICS}


def f1_scores(counts: np.ndarray) -> dict[str, np.ndarray]:
    """Return the F1 of each metric and, under "conll", the mean F1 of MUC, B³ and CEAF-e."""
    f1 = {name: values[..., 2] for name, values in ratios(counts).items()}
    return f1 | {"conll": (f1["muc"] + f1["bcub"] + f1["ceafe"]) / 3}


def divide(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Return `part` divided by `whole`, or 0 where there is nothing to divide by."""
    return part / np.where(whole > 0, whole, 1)
