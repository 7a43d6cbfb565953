"""Fitting the confidence of links, and the threshold of rewriting, on dev splits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, special

from anaphor.document import Document
from anaphor.linking.calibration import Calibration, log_odds
from anaphor.linking.decisions import Decisions
from anaphor.linking.entities import entities_of, offsets_of
from anaphor.linking.ranker import Linker
from anaphor.mentions.table import KINDS
from anaphor.rewriting.candidates import candidate_edits
from anaphor.rewriting.edits import chosen_edits
from anaphor.training.cases import Case

_MUST_LINK_PRIOR = (19, 1)
"""Prior counts of the right and the wrong links of a must-link constraint, which are added to the observed counts."""
_VARIANCE = 0.25
"""The prior variance of how far the calibration line of one kind of anaphor departs from the line that all share."""
_THRESHOLDS = np.arange(0.3, 0.96, 0.01).round(2).tolist()
_FEWEST_REPLACEMENTS = 50


class MadeLink(NamedTuple):
    """A link that was made on a dev split."""

    kind: int
    probability: float
    is_right: bool
    must_link: str = ""


def calibration_of(linker: Linker, cases: Sequence[Case]) -> Calibration:
    """Fit a calibration that maps the linker's probabilities to how often its links in these cases are right."""
    plain = with_calibration(linker, Calibration())
    links = [link for case in cases for link in _links(plain, case)]
    shares = {
        rule.name: _share([link for link in links if link.must_link == rule.name]) for rule in linker.system.must_links
    }
    return replace(
        linker.calibration, lines=fit_lines([link for link in links if not link.must_link]), must_links=shares
    )


def with_calibration(linker: Any, calibration: Calibration) -> Linker:
    """Return a copy of the linker with the given calibration."""
    return replace(linker, calibration=calibration)


def _links(linker: Linker, case: Case) -> Iterator[MadeLink]:
    chains, done = case.chains, 0
    for decided in case.links(linker):
        for row in np.flatnonzero(decided.antecedents >= 0).tolist():
            number, i = decided.must_links[row] if isinstance(decided, Decisions) else 0, done + row
            rule = linker.system.constraint_name(number) if number else ""
            yield MadeLink(
                case.m.kind.codes[i], decided.confidences[row], chains[i] == chains[decided.antecedents[row]], rule
            )
        done += len(decided.antecedents)


def _share(links: Sequence[MadeLink]) -> float:
    return round((sum(link.is_right for link in links) + _MUST_LINK_PRIOR[0]) / (len(links) + sum(_MUST_LINK_PRIOR)), 3)


def fit_lines(links: Sequence[MadeLink]) -> list[list[float]]:
    """Return a slope and an offset for each kind of anaphor.

    They are fitted by logistic regression, which predicts whether a link is right from the log odds of its probability.
    """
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


def rewriting_threshold(linker: Linker, cases: Sequence[Case], precision: float) -> float:
    """Return the lowest threshold at which the share of correctly replaced pronouns reaches `precision`.

    A replacement is correct if the pronoun corefers with the mention whose words replace it. If no threshold reaches
    `precision`, the one that comes closest is returned. If there are too few replacements to judge, the linker's
    current threshold is returned.
    """
    right: dict[float, list[bool]] = {threshold: [] for threshold in _THRESHOLDS}
    for case in cases:
        text, offsets = case.example.text, offsets_of(case.m)
        document = Document("", case.lang, text, entities_of(text, case.m, case.links(linker), offsets))
        candidates = candidate_edits(document, [case.m.tree], linker.calibration.rewriting_threshold)
        chain_of = dict(zip(offsets, case.chains.tolist(), strict=True))
        chain_at = {
            start: chain for (start, _), chain in chain_of.items()
        }  # If several mentions start at the same offset, the shortest one is used.
        for threshold, judged in right.items():
            edits = chosen_edits(candidates, False, False, threshold)
            single = (edit for edit in edits if not document.entities[edit.entity].parts)
            judged += (chain_at.get(edit.start) == chain_of[edit.source] for edit in single)
    shares = {
        own: min(float(np.mean(judged)), precision)
        for own, judged in right.items()
        if len(judged) >= _FEWEST_REPLACEMENTS
    }
    return max(shares, key=shares.__getitem__, default=linker.calibration.rewriting_threshold)
