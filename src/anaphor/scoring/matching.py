"""The heaviest one-to-one matching of a sparse graph."""

from collections.abc import Mapping

import numpy as np

from anaphor.formats.components import components

_DENSE_CELLS = 1 << 22

Pair = tuple[int, int]


def best_matching(weights: Mapping[Pair, float]) -> list[Pair]:
    """The chosen pairs, given positive weights. Each connected component is solved on its own."""
    links = [(pair, side) for pair in weights for side in (("row", pair[0]), ("column", pair[1]))]
    chosen = []
    for pairs in components(sorted(weights), links):
        rows, columns = sorted({row for row, _ in pairs}), sorted({column for _, column in pairs})
        if len(rows) == 1 or len(columns) == 1:
            chosen.append(max(pairs, key=weights.__getitem__))
            continue
        at = (
            np.searchsorted(rows, [row for row, _ in pairs]),
            np.searchsorted(columns, [column for _, column in pairs]),
        )
        solved = _solve(at, np.array([weights[pair] for pair in pairs]), len(rows), len(columns))
        chosen += [
            pair
            for r, c in zip(*solved, strict=True)
            if c < len(columns) and (pair := (rows[r], columns[c])) in weights
        ]
    return chosen


def _solve(
    at: tuple[np.ndarray, np.ndarray], weights: np.ndarray, rows: int, columns: int
) -> tuple[np.ndarray, np.ndarray]:
    from scipy import optimize, sparse

    table = sparse.csr_array((weights, at), shape=(rows, columns))
    if rows * columns <= _DENSE_CELLS:
        return optimize.linear_sum_assignment(table.toarray(), maximize=True)
    # The sparse solver matches every row, so each gets a column of its own that stands for "unmatched".
    table.data += 1
    return sparse.csgraph.min_weight_full_bipartite_matching(
        sparse.hstack([table, sparse.eye_array(rows)], "csr"), True
    )
