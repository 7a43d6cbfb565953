"""Fitting the confidence of links on the dev splits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from anaphor import corpora
from anaphor.analysis.analyser import Analyser, Analysis
from anaphor.analysis.words import split_words
from anaphor.formats import Annotated
from anaphor.lang import ENGLISH
from anaphor.linking.calibration import Calibration, log_odds
from anaphor.linking.decoding import Decisions
from anaphor.markables.detection import slot_of
from anaphor.markables.table import KINDS, Markables
from anaphor.systems.folder import Rankers
from anaphor.systems.pipeline import Pipeline

_CORPORA = {"ontonotes": ("ontogum", "gum"), "gum": ("gum", "gum"), "litbank": ("litbank", "litbank")}
_BOND_PRIOR = (19, 1)
"""Right and wrong links that a bond is taken to have made before."""
_VARIANCE = 0.25
"""Of the prior on how far one kind of anaphor departs from the line that all share."""


class Link(NamedTuple):
    """One that was made on a dev split."""

    kind: int
    probability: float
    is_right: bool
    bond: str = ""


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
        links = [link for key, analysis in dev[scheme] for link in _links(plain, key, analysis)]
        bonds = {
            bond.name: _share([link for link in links if link.bond == bond.name]) for bond in own["en"].system.bonds
        }
        calibration = Calibration(fit_lines([link for link in links if not link.bond]), bonds)
        found[scheme] = {lang: replace(linker, calibration=calibration) for lang, linker in own.items()}
    return found


def _links(pipeline: Pipeline, key: Annotated, analysis: Analysis) -> Iterable[Link]:
    if not (m := pipeline.markables(analysis, ENGLISH)):
        return
    chains, done = _true_chains(m, key), 0
    for decided in pipeline.link(m):
        for row in np.flatnonzero(decided.antecedents >= 0).tolist():
            place, i = decided.bonds[row] if isinstance(decided, Decisions) else 0, done + row
            bond = pipeline.rankers["en"].system.constraints[place - 1].name if place else ""
            yield Link(m.kind.codes[i], decided.confidences[row], chains[i] == chains[decided.antecedents[row]], bond)
        done += len(decided.antecedents)


def _true_chains(m: Markables, key: Annotated) -> list[int]:
    """A markable is the key's mention with the same words, or else with the same head."""
    tree, spans = m.tree, dict[tuple[int, int], int]()
    for number, chain in enumerate(key.chains):
        spans |= {m.analysis.words.between(*key.offsets(span.start, span.end)): number for span in chain}
    slots = {slot_of(a, b, tree.parents, tree.tags, tree.relations): number for (a, b), number in spans.items()}
    return [spans.get(p[1:3], slots.get(2 * p.head + p.coordinated, -1 - k)) for k, p in enumerate(m.phrases)]


def _share(links: Sequence[Link]) -> float:
    return round((sum(link.is_right for link in links) + _BOND_PRIOR[0]) / (len(links) + sum(_BOND_PRIOR)), 3)


def fit_lines(links: Sequence[Link]) -> list[list[float]]:
    """Logistic regression on each link's kind of anaphor and its probability."""
    kinds, odds, right = (
        np.array([(own.kind, log_odds(own.probability), own.is_right) for own in links]).reshape(-1, 3).T
    )
    inputs = np.column_stack([odds, np.ones(len(odds))])

    def lines(parameters: np.ndarray) -> np.ndarray:
        return parameters[:2] + parameters[2:].reshape(len(KINDS), 2) + (1, 0)

    def loss(parameters: np.ndarray) -> float:
        scores = (lines(parameters)[kinds.astype(int)] * inputs).sum(axis=1)
        prior = parameters[:2] @ parameters[:2] / 20 + parameters[2:] @ parameters[2:] / (2 * _VARIANCE)
        return float(prior - special.log_expit(scores * (2 * right - 1)).sum())

    return lines(optimize.minimize(loss, np.zeros(2 + 2 * len(KINDS))).x).round(3).tolist()
