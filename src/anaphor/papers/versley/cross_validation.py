"""Ten-fold cross-validation of one configuration of a ranking system."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.linking.decisions import Decisions
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker, System
from anaphor.papers.versley import measures
from anaphor.papers.versley.beam import beam_search
from anaphor.papers.versley.measures import Anaphor, Link
from anaphor.papers.versley.nominals import nominals
from anaphor.papers.versley.samples import Sample, nominal_blocks
from anaphor.scoring.scores import resampled
from anaphor.training import log_linear
from anaphor.training.log_linear import Choices, Objective

FOLDS = 10


@dataclass(frozen=True)
class Evaluation:
    """The results of cross-validating one configuration."""

    training: dict[str, float]
    """The bounds on precision and recall, and the perplexity, as measured on the training folds."""
    tallies: np.ndarray
    """The `measures.tally` of each document, as resolved by the ranker that was trained without it."""
    ranker: Ranker
    """The ranker fitted on all the documents."""

    def figures(self) -> dict[str, float]:
        """Return the value of every measure, by name."""
        return self.training | {name: float(value) for name, value in measures.scores(self.tallies.sum(axis=0)).items()}

    def draws(self, measure: str) -> np.ndarray:
        """Return a measure's value on each bootstrap sample of the documents.

        All evaluations draw the same samples, so their results can be compared sample by sample.
        """
        return measures.scores(resampled(self.tallies))[measure]


def cross_validate(
    system: System,
    samples: Sequence[Sample],
    objective: Objective = log_linear.summed_probability,
    true_history: bool = False,
    beam: int = 0,
    adjust: Callable[[Ranker, Sample], Ranker] = lambda ranker, sample: ranker,
) -> Evaluation:
    """Train the system on nine tenths of the documents and test it on the rest, for each tenth in turn.

    Document k belongs to fold k mod 10. With `true_history`, the constraints see the true entities of the text so far
    instead of the predicted ones. `adjust` may change or replace a trained ranker before it is tested on a document.
    """
    blank, anaphors = Ranker.from_dict(system, {}), list[Anaphor]()
    choices: dict[int, Choices] = {}
    for k, sample in enumerate(samples):
        if decisions := list(decode(sample.m, nominal_blocks(sample.m), blank, true_entities=sample.true_entities)):
            anaphors += _anaphors(decisions, sample.chains)
            choices[k] = log_linear.choices_of(decisions, blank, sample.chains)
    chances, rankers = [] if system.soft else measures.even_chances(anaphors), []
    for fold in range(min(FOLDS, len(samples))):
        seen = Choices.joined([own for k, own in choices.items() if k % FOLDS != fold])
        rankers.append(log_linear.fit_plain(blank, seen, objective))
        chances += log_linear.chances(rankers[-1], seen).tolist()
    tallies = [
        measures.tally(list(_links(sample, adjust(rankers[k % FOLDS], sample), true_history, beam)), sample.anaphoric)
        for k, sample in enumerate(samples)
    ]
    training = measures.bounds(anaphors, sum(sum(sample.anaphoric) for sample in samples))
    whole = log_linear.fit_plain(blank, Choices.joined(list(choices.values())), objective)
    return Evaluation(training | {"Perp": measures.perplexity(chances)}, np.array(tallies), whole)


def _anaphors(decisions: Iterable[Decisions], chains: np.ndarray) -> Iterator[Anaphor]:
    for decided in decisions:
        correct = decided.open & (chains[decided.block.candidates] == chains[decided.block.anaphors, None])
        yield from map(
            Anaphor,
            decided.open.sum(axis=1).tolist(),
            correct.sum(axis=1).tolist(),
            decided.forced.tolist(),
            strict=False,
        )


def _links(sample: Sample, ranker: Ranker, true_history: bool, beam: int) -> Iterator[Link]:
    m, chains = sample.m, sample.chains
    antecedents, ranked = np.full(len(m), -1), np.zeros(len(m), dtype=bool)
    for decided in decode(
        m, nominal_blocks(sample.m), ranker, true_entities=sample.true_entities if true_history else None
    ):
        antecedents[decided.block.anaphors], ranked[decided.block.anaphors] = decided.antecedents, ~decided.forced
    if beam:
        antecedents = beam_search(m, ranker, beam)
    for i in np.flatnonzero(antecedents >= 0).tolist():
        is_bridging = bool(ranked[i] and ranker.system.forcing)
        yield Link(bool(nominals(m).is_name[i]), bool(chains[i] == chains[antecedents[i]]), is_bridging)
