"""Maximum-weight one-to-one matching in a sparse bipartite graph."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

_UNIT = 720_720
"""Weights are multiplied by this number and rounded before they are passed to the solver.

The solver can run for a very long time on floats that are nearly tied. Every integer up to 16 divides this number.
"""

Pair = tuple[int, int]


def best_matching(weights: Mapping[Pair, float]) -> list[Pair]:
    """Return the one-to-one pairs with the greatest total weight. All weights must be positive.

    Memory use grows with the number of weighted pairs, not with the number of rows times the number of columns.
    """
    in_row, in_column = Counter(row for row, _ in weights), Counter(column for _, column in weights)
    free = [pair for pair in weights if in_row[pair[0]] == in_column[pair[1]] == 1]
    contested = sorted(weights.keys() - set(free))
    if not contested:
        return free
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    (rows, row), (columns, column) = (np.unique(side, return_inverse=True) for side in zip(*contested, strict=True))
    # The solver matches every row, so each gets a column of its own that stands for "unmatched".
    alone = np.arange(len(rows))
    gains = np.append(np.rint([weights[pair] * _UNIT for pair in contested]), np.zeros(len(rows))) + 1
    cells = np.append(row, alone).astype(np.int32), np.append(column, alone + len(columns)).astype(np.int32)
    row, column = min_weight_full_bipartite_matching(csr_array((gains, cells)), maximize=True)
    matched = column < len(columns)
    return free + list(zip(rows[row[matched]].tolist(), columns[column[matched]].tolist(), strict=True))
