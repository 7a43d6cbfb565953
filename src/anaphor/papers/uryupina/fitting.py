"""Sample training pairs as Soon et al. do, and fit the shipped `--model soon` and `--model uryupina`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee

import numpy as np

from anaphor.analysis.analyser import Analyser
from anaphor.errors import InputError
from anaphor.features.history import Entities
from anaphor.linking.ranker import System
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.models.folder import Rankers
from anaphor.papers.uryupina.base_phrases import base_phrases
from anaphor.papers.uryupina.closest_first import PairClassifier, Pairs, link_closest, pairs_of, rows_of
from anaphor.papers.uryupina.learners import Instances, svm
from anaphor.training.examples import Example
from anaphor.training.targets import gold_mentions

FIRST_PASS = 10
"""The number of documents on which the first-pass classifier is trained. See `first_pass`."""


@dataclass(frozen=True)
class Marked:
    """A document's markables, with their true chains under each scheme."""

    m: Mentions
    chains: dict[str, np.ndarray]


def marked(analyser: Analyser, examples: Iterable[Example]) -> Iterator[Marked]:
    """Yield the markables and the true chains of each example that has any markables.

    Sentences, trees and markables are predicted, as they are when resolving. A markable is matched with the true
    mention that has the same head.
    """
    for example in examples:
        tree = Tree(analyser(replace(example.words, opens_sentence=None), example.language), example.language)
        if len(found := base_phrases(tree)):
            m, golds = Mentions(tree, found), gold_mentions(replace(example, syntax=None), tree)
            yield Marked(m, {scheme: gold.chains_of(m) for scheme, gold in golds.items()})


def sampled(block: Pairs, chains: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the indices of each anaphor's training pairs.

    These pair it with its closest true antecedent, which comes last, and with all the markables in between. An anaphor
    with no true antecedent among its candidates has no pairs.
    """
    for i, start, end in zip(block.anaphors, block.edges, block.edges[1:], strict=False):
        [true] = np.nonzero(chains[block.candidates[start:end]] == chains[i])
        yield np.arange(start, start + true[0] + 1 if len(true) else start)


def instances_of(document: Marked, scheme: str, system: System, first: PairClassifier | None = None) -> Instances:
    """Return a document's training pairs under one annotation scheme.

    The features of the entities so far are computed from the links that the first-pass classifier `first` makes.
    """
    m, chains, entities = document.m, document.chains[scheme], Entities(document.m)
    blocks, again = tee(pairs_of(m, system.reading("pair")))
    passes = link_closest(m, again, first) if first else None
    rows, labels = [np.zeros((0, len(system.link_features)), dtype=np.uint8)], [np.zeros(0, dtype=bool)]
    for block in blocks:
        antecedents = next(passes).antecedents if passes else np.full(len(block.anaphors), -1)
        for row, chosen in enumerate(sampled(block, chains)):
            if len(chosen):
                rows.append(rows_of(m, system, block, entities, row, chosen).astype(np.uint8))
                labels.append(chosen == chosen[-1])
            if antecedents[row] >= 0:
                entities.join(int(block.anaphors[row]), int(antecedents[row]))
    return Instances(system.link_features, np.ascontiguousarray(np.vstack(rows).T), np.concatenate(labels))


def joined(parts: Sequence[Instances]) -> Instances:
    """Concatenate the training pairs of several documents.

    Raise an `InputError` unless there are both positive and negative pairs to learn from.
    """
    if not any(part.labels.any() for part in parts) or all(part.labels.all() for part in parts):
        raise InputError("the training documents hold too little coreference to learn from")
    return Instances.joined(parts)


def first_pass(documents: Sequence[Marked], scheme: str, system: System) -> PairClassifier | None:
    """Train an SVM without the features of entities, so that its links can supply those features in training.

    The result is None for a system that has no features of entities.
    """
    if not system.reading("entity"):
        return None
    plain = replace(system, soft=system.reading("pair"))
    return PairClassifier(plain, svm(joined([instances_of(own, scheme, plain) for own in documents])))


def fit_pair_models(analyser: Analyser, system: System, examples: Iterable[Example]) -> Rankers:
    """Fit an SVM pair classifier for each annotation scheme in the examples."""
    everything, fitted = list(marked(analyser, examples)), {}
    for scheme in dict.fromkeys(scheme for document in everything for scheme in document.chains):
        documents = [document for document in everything if scheme in document.chains]
        first = first_pass(documents[:: max(len(documents) // FIRST_PASS, 1)], scheme, system)
        data = joined([instances_of(own, scheme, system, first) for own in documents])
        fitted[scheme] = {"en": PairClassifier(system, svm(data))}
    return fitted
