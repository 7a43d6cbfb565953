"""Decisions as explanations: the arithmetic that was done, by name."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from anaphor.explanation import LEAST_SHOWN, SHOWN, Candidate, Explanation, Removed
from anaphor.features.feature import AMOUNT, Feature
from anaphor.linking.classifiers import Linear
from anaphor.linking.closest_first import Links, PairClassifier
from anaphor.linking.decoding import Decisions
from anaphor.linking.ranker import Ranker
from anaphor.linking.weighing import link_terms, new_terms

Offsets = tuple[int, int]
_DIGITS = 5


class Explanations(Mapping[Offsets, Explanation]):
    """By each markable's offsets, in text order. One is put into words only when it is asked for."""

    def __init__(
        self,
        text: str = "",
        offsets: Sequence[Offsets] = (),
        linker: Ranker | PairClassifier | None = None,
        blocks: Sequence[Decisions | Links] = (),
    ) -> None:
        self._text, self._offsets, self._linker, self._blocks = text, offsets, linker, blocks
        self._places = {own: place for place, own in enumerate(offsets)}
        self._firsts = np.cumsum([0, *(len(block.antecedents) for block in blocks)]).tolist()
        self._last: tuple[int, np.ndarray, np.ndarray] | None = None

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Offsets]:
        return iter(self._places)

    def __getitem__(self, offsets: Offsets) -> Explanation:
        return self._explanation(self._places[offsets], brief=False)

    def brief(self, offsets: Offsets) -> Explanation:
        """With only the likely candidates and the nearest removed ones, which is quicker."""
        whole = self._explanation(self._places[offsets], brief=True)
        return replace(whole, candidates=tuple(whole.likely()), removed=whole.removed[:SHOWN])

    def _explanation(self, markable: int, brief: bool) -> Explanation:
        number = bisect_right(self._firsts, markable) - 1
        block, row = self._blocks[number], markable - self._firsts[number]
        if isinstance(block, Links):
            return Explanation(*self._span(markable), tuple(self._classified(block, row)), ())
        ranker = self._linker
        assert isinstance(ranker, Ranker)
        columns = np.flatnonzero(block.removed[row])[: SHOWN if brief else None]
        reasons = zip(block.block.candidates[row, columns].tolist(), block.removed[row, columns].tolist(), strict=True)
        removed = tuple(Removed(*self._span(j), ranker.system.constraints[reason - 1].name) for j, reason in reasons)
        ranked = sorted(self._ranked(ranker, block, number, row, brief), key=lambda candidate: -candidate.probability)
        return Explanation(*self._span(markable), tuple(ranked), removed)

    def _span(self, markable: int) -> tuple[int, int, str]:
        start, end = self._offsets[markable]
        return start, end, self._text[start:end]

    def _terms(self, ranker: Ranker, d: Decisions, number: int) -> tuple[np.ndarray, np.ndarray]:
        """Those of a whole block, of which the last is kept."""
        if (last := self._last) is None or last[0] != number:
            new, links = (
                new_terms(ranker, d.block, d.kinds, d.new_values),
                link_terms(ranker, d.block, d.kinds, d.link_values),
            )
            self._last = last = number, new, links
        return last[1:]

    def _ranked(self, ranker: Ranker, d: Decisions, number: int, row: int, brief: bool) -> Iterator[Candidate]:
        system, chosen = ranker.system, int(d.antecedents[row])
        if d.forced[row]:
            rule = system.constraints[d.bonds[row] - 1].name if d.bonds[row] else "forced"
            yield Candidate(*self._span(chosen), 0.0, 1.0, {rule: 0.0}, {}, True)
            return
        (new, links), chances = self._terms(ranker, d, number), d.probabilities[row].tolist()
        yield self._candidate(-1, chosen, chances[0], "encoder", new[row], system.new_features, d.new_values[row])
        wanted = d.block.exists[row] & (d.removed[row] == 0)
        if brief:
            wanted &= (d.probabilities[row, 1:] >= max(sorted(chances)[-SHOWN:][0], LEAST_SHOWN)) | (
                d.block.candidates[row] == chosen
            )
        for column in np.flatnonzero(wanted).tolist():
            weighed = links[row, column], system.link_features, d.link_values[row, column]
            yield self._candidate(
                int(d.block.candidates[row, column]), chosen, chances[column + 1], "encoder", *weighed
            )

    def _classified(self, links: Links, row: int) -> Iterator[Candidate]:
        """Each pair is judged alone, so these probabilities do not add up to 1. Above a score of 0 is a link."""
        linker, chosen = self._linker, int(links.antecedents[row])
        assert isinstance(linker, PairClassifier) and isinstance(linker.classifier, Linear)
        candidates, rows = links.examined[row]
        terms = np.column_stack([np.full(len(rows), linker.classifier.bias), linker.classifier.terms(rows)])
        found = [Candidate(None, None, None, 0.0, 0.5, {}, {}, chosen < 0)]
        for j, own, values in zip(candidates.tolist(), terms, rows, strict=True):
            chance = 1 / (1 + np.exp(-own.sum()))
            found.append(self._candidate(j, chosen, chance, "bias", own, linker.system.link_features, values))
        yield from sorted(found, key=lambda candidate: -candidate.score)

    def _candidate(
        self,
        j: int,
        chosen: int,
        chance: float,
        first: str,
        terms: np.ndarray,
        features: Sequence[Feature],
        values: np.ndarray,
    ) -> Candidate:
        """`first` names the first term; the others are the features'."""
        amounts, codes, named, labels = terms.round(_DIGITS).tolist(), values.tolist(), {}, {}
        for place in np.argsort(-np.abs(terms), kind="stable")[: np.count_nonzero(amounts)].tolist():
            named[name := features[place - 1].name if place else first] = amounts[place]
            if place:
                own, code = features[place - 1].values, codes[place - 1]
                labels[name] = f"{code:g}" if own == AMOUNT else own[int(code)]
        start, end, text = self._span(j) if j >= 0 else (None, None, None)
        return Candidate(start, end, text, round(sum(amounts), _DIGITS), float(chance), named, labels, j == chosen)
