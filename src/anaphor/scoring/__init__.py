"""Coreference metrics, computed on files or on plain lists of clusters."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from anaphor.errors import InputError
from anaphor.scoring import metrics
from anaphor.scoring.alignment import tidy
from anaphor.scoring.comparison import Comparison, compare
from anaphor.scoring.diagnosis import diagnose
from anaphor.scoring.pronouns import score_gap
from anaphor.scoring.scores import Score, Scores, Settings

__all__ = ["Comparison", "Score", "Scores", "compare", "diagnose", "score", "score_documents", "score_gap"]

Clusters = Iterable[Iterable[Any]]


def score(key: Clusters, response: Clusters, singletons: bool = False) -> Scores:
    """Score one document. A mention is anything that can be compared for equality, such as `(start, end)`."""
    return score_documents([key], [response], singletons)


def score_documents(keys: Iterable[Clusters], responses: Iterable[Clusters], singletons: bool = False) -> Scores:
    """Score several documents, each a list of clusters. The keys and the responses must be in the same order."""
    sides = [[_clusters(document, singletons) for document in side] for side in (keys, responses)]
    if len(sides[0]) != len(sides[1]):
        raise InputError(f"the key has {len(sides[0])} documents and the response {len(sides[1])}")
    if not sides[0]:
        raise InputError("there are no documents to score")
    counts = np.array([metrics.count(key, response) for key, response in zip(*sides, strict=True)])
    return Scores([str(place) for place in range(len(counts))], counts, Settings(singletons=singletons))


def _clusters(document: Clusters, singletons: bool) -> list[list[Hashable]]:
    hashable = ((tuple(m) if isinstance(m, list) else m for m in cluster) for cluster in document)
    return tidy(hashable, singletons)
