"""Fitting the confidence of links on the dev splits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import optimize, special

from anaphor import corpora
from anaphor.analysis.analyser import Analyser, Analysis
from anaphor.analysis.words import split_words
from anaphor.formats import Annotated
from anaphor.lang import ENGLISH
from anaphor.linking.calibration import BOND, SORTS, Calibration, log_odds
from anaphor.linking.decoding import Decisions
from anaphor.markables.detection import slot_of
from anaphor.markables.table import Markables
from anaphor.systems.folder import Rankers
from anaphor.systems.pipeline import Pipeline

_CORPORA = {"ontonotes": ("ontogum", "gum"), "gum": ("gum", "gum"), "litbank": ("litbank", "litbank")}
_VARIANCE = 0.25
"""Of the prior on how far one sort of link departs from the line that all share."""

DevSets = Mapping[str, Sequence[tuple[Annotated, Analysis]]]


def dev_sets(analyser: Analyser, folder: Path) -> DevSets:
    """For each scheme its dev documents, each with the analysis of its raw text."""
    keys = {scheme: list(corpora.read(name, folder / place, "dev")) for scheme, (name, place) in _CORPORA.items()}
    texts = {document.text for own in keys.values() for document in own}
    analyses = {text: analyser(split_words(text, ENGLISH.spelling)) for text in texts}
    return {scheme: [(document, analyses[document.text]) for document in own] for scheme, own in keys.items()}


def calibrated(analyser: Analyser, rankers: Rankers, dev: DevSets) -> Rankers:
    """German takes the lines that are fitted on English, as no German dev split of its kind may shape a model."""
    found = {}
    for scheme, own in rankers.items():
        plain = Pipeline(analyser, {"en": replace(own["en"], calibration=Calibration())}, scheme)
        calibration = fit_calibration(link for key, analysis in dev[scheme] for link in _links(plain, key, analysis))
        found[scheme] = {lang: replace(linker, calibration=calibration) for lang, linker in own.items()}
    return found


def _links(pipeline: Pipeline, key: Annotated, analysis: Analysis) -> Iterable[tuple[int, float, bool]]:
    if not (m := pipeline.markables(analysis, ENGLISH)):
        return
    chains, done = _true_chains(m, key), 0
    for decided in pipeline.link(m):
        for row in np.flatnonzero(decided.antecedents >= 0).tolist():
            sort = BOND if isinstance(decided, Decisions) and decided.bonds[row] else m.kind.codes[done + row]
            yield sort, decided.confidences[row], chains[done + row] == chains[decided.antecedents[row]]
        done += len(decided.antecedents)


def _true_chains(m: Markables, key: Annotated) -> list[int]:
    """A markable is the key's mention with the same words, or else with the same head."""
    tree, spans = m.tree, dict[tuple[int, int], int]()
    for number, chain in enumerate(key.chains):
        spans |= {m.analysis.words.between(*key.offsets(span.start, span.end)): number for span in chain}
    slots = {slot_of(a, b, tree.parents, tree.tags, tree.relations): number for (a, b), number in spans.items()}
    return [spans.get(p[1:3], slots.get(2 * p.head + p.coordinated, -1 - k)) for k, p in enumerate(m.phrases)]


def fit_calibration(links: Iterable[tuple[int, float, bool]]) -> Calibration:
    """Logistic regression on each link's sort, its probability, and whether it is right."""
    sorts, odds, right = np.array([(sort, log_odds(p), right) for sort, p, right in links]).reshape(-1, 3).T
    inputs = np.column_stack([odds, np.ones(len(odds))])

    def lines(parameters: np.ndarray) -> np.ndarray:
        return parameters[:2] + parameters[2:].reshape(len(SORTS), 2) + (1, 0)

    def loss(parameters: np.ndarray) -> float:
        scores = (lines(parameters)[sorts.astype(int)] * inputs).sum(axis=1)
        prior = parameters[:2] @ parameters[:2] / 20 + parameters[2:] @ parameters[2:] / (2 * _VARIANCE)
        return float(prior - special.log_expit(scores * (2 * right - 1)).sum())

    return Calibration(lines(optimize.minimize(loss, np.zeros(2 + 2 * len(SORTS))).x).round(3).tolist())
