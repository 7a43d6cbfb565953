"""Sample training pairs as Soon et al. do, and fit the shipped `--model soon` and `--model uryupina`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee
from typing import NamedTuple

import numpy as np

from anaphor import scoring
from anaphor.analysis.analyser import Analyser
from anaphor.errors import InputError
from anaphor.features.history import Entities
from anaphor.linking.clustering import chains_of
from anaphor.linking.ranker import System
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.papers.uryupina.base_phrases import base_phrases
from anaphor.papers.uryupina.closest_first import PairClassifier, Pairs, link_closest, pairs_of, rows_of
from anaphor.papers.uryupina.learners import Instances, svm
from anaphor.papers.uryupina.system import SOON
from anaphor.training.cases import Case
from anaphor.training.examples import Example
from anaphor.training.targets import gold_mentions

FIRST_PASS = 10
"""The number of documents on which the first-pass classifier is trained. See `first_pass`."""
_CLOSE, _ONE_IN = 3, 100
_RAISES = (0, 0.25, 0.5, 0.75)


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


class Sampling(NamedTuple):
    """Which pairs of markables are learnt from. The defaults are those of both papers."""

    with_modifiers: bool = True
    """Whether common nouns that modify other nouns take part."""
    first_mentions: bool = False
    """Whether a markable with no antecedent gives negative pairs. See `_tempting`."""


def sampled(block: Pairs, chains: np.ndarray, otherwise: np.ndarray | None = None) -> Iterator[np.ndarray]:
    """Yield the indices of each anaphor's training pairs.

    These pair it with its closest true antecedent, which comes last, and with all the markables in between. A markable
    with no true antecedent among its candidates has only those of its pairs that the mask `otherwise` marks.
    """
    for i, start, end in zip(block.anaphors, block.edges, block.edges[1:], strict=False):
        [true] = np.nonzero(chains[block.candidates[start:end]] == chains[i])
        if len(true) or otherwise is None:
            yield np.arange(start, start + true[0] + 1 if len(true) else start)
        else:
            yield start + np.flatnonzero(otherwise[start:end])


def _tempting(m: Mentions, block: Pairs) -> np.ndarray:
    """Return a mask of the pairs from which to learn that a markable has no antecedent.

    Soon et al. sample no such pair, so a classifier learns that whatever looks like an anaphor is one. The longer the
    text, the more surely it then accepts some candidate. The mask holds the pairs that it is likeliest to accept, which
    are close or have the same head, and a few of the rest.
    """
    i, j = np.repeat(block.anaphors, np.diff(block.edges)), block.candidates
    return (m.lemma[i] == m.lemma[j]) | (i - j <= _CLOSE) | (np.arange(len(j)) % _ONE_IN == 0)


def instances_of(
    document: Marked, scheme: str, system: System, sampling: Sampling, first: PairClassifier | None = None
) -> Instances:
    """Return a document's training pairs under one annotation scheme.

    The features of the entities so far are computed from the links that the first-pass classifier `first` makes.
    """
    m, chains, entities = document.m, document.chains[scheme], Entities(document.m)
    blocks, again = tee(pairs_of(m, system.reading("pair"), sampling.with_modifiers))
    passes = link_closest(m, again, first) if first else None
    rows, labels = [np.zeros((0, len(system.link_features)), dtype=np.uint8)], [np.zeros(0, dtype=bool)]
    for block in blocks:
        antecedents = next(passes).antecedents if passes else np.full(len(block.anaphors), -1)
        for row, chosen in enumerate(sampled(block, chains, _tempting(m, block) if sampling.first_mentions else None)):
            if len(chosen):
                rows.append(rows_of(m, system, block, entities, row, chosen).astype(np.uint8))
                labels.append(chains[block.candidates[chosen]] == chains[block.anaphors[row]])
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


def first_pass(documents: Sequence[Marked], scheme: str, system: System, sampling: Sampling) -> PairClassifier | None:
    """Train an SVM without the features of entities, so that its links can supply those features in training.

    The result is None for a system that has no features of entities.
    """
    if not system.reading("entity"):
        return None
    plain = replace(system, soft=system.reading("pair"))
    return PairClassifier(plain, svm(joined([instances_of(own, scheme, plain, sampling) for own in documents])))


def fit_pair_model(system: System, scheme: str, documents: Sequence[Marked], dev: Sequence[Case]) -> PairClassifier:
    """Fit a system's SVM under one scheme.

    Uryupina's also learns from markables that have no antecedent. Those pairs outnumber the positive ones, so its bias
    is then raised by the amount that gives the best CoNLL F1 on `dev`. Soon et al.'s keeps their own sampling: with
    twelve features, it would learn from such pairs never to link at all.
    """
    sampling = Sampling(with_modifiers=scheme == "gum", first_mentions=system is not SOON)
    documents = [document for document in documents if scheme in document.chains]
    first = first_pass(documents[:: max(len(documents) // FIRST_PASS, 1)], scheme, system, sampling)
    fitted = svm(joined([instances_of(own, scheme, system, sampling, first) for own in documents]))
    options = [
        PairClassifier(system, replace(fitted, bias=fitted.bias + more), links_modifiers=sampling.with_modifiers)
        for more in (_RAISES if sampling.first_mentions else (0,))
    ]
    responses: list[list[list[list[int]]]] = [[] for _ in options]
    for case in dev:
        blocks = list(pairs_of(case.m, system.reading("pair"), sampling.with_modifiers))
        slots = 2 * case.m.heads + case.m.coordinated
        for option, response in zip(options, responses, strict=True):
            members = chains_of(case.m, list(link_closest(case.m, blocks, option))).members
            response.append([slots[own].tolist() for own in members.values()])
    keys = [[own.gold.slots[own.gold.chains == k].tolist() for k in np.unique(own.gold.chains)] for own in dev]
    return options[int(np.argmax([scoring.score_documents(keys, response).conll for response in responses]))]
