"""The heaviest one-to-one matching of a sparse graph."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

_UNIT = 720_720
"""The solver gets whole multiples of one part in so many: on near ties between floats it can run on and on.
Every number up to 16 divides it."""

Pair = tuple[int, int]


def best_matching(weights: Mapping[Pair, float]) -> list[Pair]:
    """The chosen pairs, given positive weights. Memory grows with their number, not with rows times columns."""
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
