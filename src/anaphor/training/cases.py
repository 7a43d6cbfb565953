"""Annotated documents as a model analyses them. The model's ranker and confidences are fitted on these."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from anaphor import scoring
from anaphor.analysis.analyser import Analyser
from anaphor.linking.clustering import chains_of
from anaphor.linking.decoding import decode
from anaphor.linking.linker import find_mentions, scored_shortlists
from anaphor.linking.links import Links
from anaphor.linking.ranker import Linker, Ranker, System
from anaphor.linking.shortlist import Shortlist
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.training.examples import Example
from anaphor.training.targets import Gold, gold_mentions


@dataclass(frozen=True)
class Case:
    """A document under one scheme, with the networks' outputs already computed."""

    example: Example
    scheme: str
    m: Mentions
    blocks: list[Shortlist]
    gold: Gold

    @property
    def lang(self) -> str:
        """The code of the document's language."""
        return self.example.language.code

    @property
    def chains(self) -> np.ndarray:
        """The gold chain of each detected mention."""
        return self.gold.chains_of(self.m)

    def links(self, linker: Linker) -> list[Links]:
        """Return the links that the linker makes in this document."""
        return list(
            decode(self.m, self.blocks, linker) if isinstance(linker, Ranker) else linker.link(self.m, 0, False)
        )


def cases_of(analyser: Analyser, system: System, examples: Iterable[Example]) -> Iterator[Case]:
    """Yield a case for each example and scheme, with predicted sentences, trees and mentions, as in resolving."""
    for example in examples:
        tree = Tree(analyser(replace(example.words, opens_sentence=None), example.language), example.language)
        found = []
        for scheme, gold in gold_mentions(replace(example, syntax=None), tree).items():
            if m := find_mentions(analyser.backend, tree, system, scheme):
                blocks = [] if system.read_linker else list(scored_shortlists(analyser.backend, m, system, scheme))
                found.append(Case(example, scheme, m, blocks, gold))
        tree.analysis = tree.analysis.without_vectors()  # Drop the vectors, as many cases are held in memory at once.
        for case in found:
            case.m.analysis = tree.analysis
        yield from found


def conll_f1(linker: Linker, cases: Sequence[Case]) -> float:
    """Return the linker's CoNLL F1 on the cases.

    Mentions are matched by their heads. Singletons count only under the `litbank` scheme, as is usual for that corpus.
    """
    keys, responses, singletons = [], [], cases[0].scheme == "litbank"
    for case in cases:
        slots, members = 2 * case.m.heads + case.m.coordinated, chains_of(case.m, case.links(linker)).members
        keys.append([case.gold.slots[case.gold.chains == chain].tolist() for chain in np.unique(case.gold.chains)])
        responses.append([slots[own].tolist() for own in members.values() if len(own) > 1 or case.m.odds[own[0]] > 0])
    return scoring.score_documents(keys, responses, singletons).conll
