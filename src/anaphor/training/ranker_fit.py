"""Fitting the log-linear ranker, on documents that the network has not seen.

On its own training documents the network is nearly always right, and weights fitted there would ignore every feature.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.labels import SCHEMES
from anaphor.features.gender import gender_agreement
from anaphor.features.salience import he_or_she, new_entity
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker, System
from anaphor.linking.shortlist import Shortlist
from anaphor.markables.table import KINDS, Markables
from anaphor.markables.tree import Tree
from anaphor.systems.folder import Rankers
from anaphor.systems.pipeline import Pipeline
from anaphor.training import log_linear
from anaphor.training.examples import Example
from anaphor.training.targets import gold_mentions

VARIANCES = (0.05, 0.017, 0.017)
"""Of the priors on a weight's parts: the one that all share, the one for a kind of anaphor, the one for a scheme."""

_PASSES = 2

SHARES = {"en": 0.45, "de": 0.6}
"""How much of the fitted weights is kept. The network that they go with has since learnt from a teacher, and
deserves more trust than the one that they were fitted on. Set on the dev splits."""
LEANINGS = {"en": 0.25, "de": 0.25}
"""Added to every link's score, as set on the dev splits: a missed link costs more F1 than its probability says."""
SCHEME_LEANINGS = {"gum": 0.2, "litbank": -0.5}
"""Added to those, and set likewise. Where singletons count, as in LitBank, a false link costs more."""
GENDER_BONUS = {"en": 0.0, "de": 1.5}
"""Added where a third-person pronoun agrees in gender, which says more where every noun has one. Set likewise."""
_HE_OR_SHE = 2.0
"""Against a new entity for these pronouns. It leaves the dev scores as they are, and links rare forms: "hers"."""


@dataclass(frozen=True)
class Case:
    """A document under one scheme, with the network's part done."""

    scheme: str
    m: Markables
    blocks: list[Shortlist]
    chains: np.ndarray
    """Each markable's gold chain."""


def cases_of(analyser: Analyser, system: System, examples: Iterable[Example]) -> Iterator[Case]:
    """The examples as they would be resolved: with predicted sentences, trees and mentions."""
    for example in examples:
        analysis = analyser(replace(example.words, opens_sentence=None))
        tree = Tree(analysis, example.language)
        for scheme, gold in gold_mentions(example, tree).items():
            pipeline = Pipeline(analyser, {example.language.code: Ranker.from_dict(system, {})}, scheme)
            if m := pipeline.in_tree(tree):
                yield Case(scheme, m, list(pipeline.shortlists(m)), gold.chains_of(m))


def fit_rankers(system: System, cases: Sequence[Case]) -> Rankers:
    """A ranker for each scheme and language. The features of entities are read from the last pass's predictions."""
    fitted = {scheme: Ranker.from_dict(system, {}) for scheme in SCHEMES}
    tying, variances = _tying(log_linear.width(fitted[SCHEMES[0]]))
    for _ in range(_PASSES):
        choices = log_linear.Choices.joined([_in_its_scheme(case, fitted[case.scheme]) for case in cases])
        weights = np.split(log_linear.fit(choices, tying, variances, log_linear.summed_probability), len(SCHEMES))
        fitted = {name: log_linear.with_weights(fitted[name], own) for name, own in zip(SCHEMES, weights, strict=True)}
    return {
        scheme: {lang: centred(_adjusted(ranker, scheme, lang)) for lang in LEANINGS}
        for scheme, ranker in fitted.items()
    }


def _tying(width: int) -> tuple[sparse.sparray, np.ndarray]:
    """A weight is a sum of three parts, so that what is rare borrows from the rest."""
    schemes, kinds = np.eye(len(SCHEMES)), np.eye(len(KINDS))
    parts = (
        np.ones((len(SCHEMES) * len(KINDS), 1)),
        np.tile(kinds, (len(SCHEMES), 1)),
        np.repeat(schemes, len(KINDS), 0),
    )
    variances = np.repeat(VARIANCES, [part.shape[1] * width for part in parts])
    return sparse.kron(np.hstack(parts), sparse.eye_array(width), "csr"), variances


def _in_its_scheme(case: Case, ranker: Ranker) -> log_linear.Choices:
    """A case's choices, with columns for every scheme."""
    choices = log_linear.choices_of(decode(case.m, case.blocks, ranker), ranker, case.chains)
    return replace(choices, features=sparse.kron([[name == case.scheme for name in SCHEMES]], choices.features, "csr"))


def _adjusted(ranker: Ranker, scheme: str, lang: str) -> Ranker:
    share = SHARES[lang]
    new, link, trust = share * ranker.new.table, share * ranker.link.table, 1 - share * (1 - ranker.trust)
    new[:, ranker.new.column(new_entity, "always")] -= LEANINGS[lang] + SCHEME_LEANINGS.get(scheme, 0.0)
    new[:, ranker.new.column(he_or_she, "yes")] -= _HE_OR_SHE
    link[KINDS.index("third person"), ranker.link.column(gender_agreement, "agree")] += GENDER_BONUS[lang]
    return replace(ranker, trust=trust, new=replace(ranker.new, table=new), link=replace(ranker.link, table=link))


def centred(ranker: Ranker) -> Ranker:
    """The same probabilities, with no weight on a feature's first value, so that explanations name only what counts."""
    link, new = (
        weights.table - np.repeat(weights.table[:, weights.offsets], [len(f.values) for f in weights.features], axis=1)
        for weights in (ranker.link, ranker.new)
    )
    moved = [weights.table[:, weights.offsets].sum(axis=1) for weights in (ranker.link, ranker.new)]
    new[:, ranker.new.column(new_entity, "always")] = moved[1] - moved[0]
    return replace(ranker, link=replace(ranker.link, table=link), new=replace(ranker.new, table=new))
