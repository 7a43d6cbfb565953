"""The whole way from words to linked mentions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.analysis.analyser import Analyser, Analysis
from anaphor.analysis.labels import SCHEMES
from anaphor.lang.language import Language
from anaphor.linking.closest_first import Links, PairClassifier, link_closest, pairs_of
from anaphor.linking.decoding import Decisions, decode
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist, shortlists
from anaphor.markables import detection
from anaphor.markables.table import Markables
from anaphor.markables.tree import Tree


@dataclass(frozen=True)
class Pipeline:
    """A model, set to one scheme."""

    analyser: Analyser
    rankers: Mapping[str, Ranker | PairClassifier]
    """By language."""
    scheme: str

    def markables(
        self, analysis: Analysis, language: Language, spans: Sequence[tuple[int, int]] | None = None
    ) -> Markables | None:
        """The mentions that are found, or those with the given word spans. None if there are none."""
        return self.in_tree(Tree(analysis, language), spans)

    def in_tree(self, tree: Tree, spans: Sequence[tuple[int, int]] | None = None) -> Markables | None:
        """The same, where the tree is at hand."""
        if spans is not None:
            found = detection.given(tree, spans)
        elif rule := self.rankers[tree.language.code].system.markables:
            found = rule(tree)
        else:
            found = detection.detect(self.analyser.graphs, tree, SCHEMES.index(self.scheme))
        return Markables(tree, found) if len(found) else None

    def shortlists(self, m: Markables) -> Iterator[Shortlist]:
        """Each mention's candidates, as the network scores them."""
        return shortlists(
            self.analyser.graphs, m, self.rankers[m.language.code].system.wiring, SCHEMES.index(self.scheme)
        )

    def link(self, m: Markables, threshold: float = 0.0, explain: bool = False) -> Iterator[Decisions | Links]:
        """The decision on each mention. A pair classifier keeps its arithmetic only to `explain`."""
        linker = self.rankers[m.language.code]
        if len(m) == 1 and not explain:
            return iter([Links(np.array([-1]), np.ones(1))])
        if isinstance(linker, PairClassifier):
            return link_closest(m, pairs_of(m, linker.system.reading("pair")), linker, threshold, explain)
        return decode(m, self.shortlists(m), linker, threshold)
