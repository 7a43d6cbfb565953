"""Turn annotated documents into markables with their true chains, for the experiments."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import RELATIONS, TAGS, Column, morphology_of
from anaphor.formats.annotated import Syntax
from anaphor.linking.shortlist import Shortlist, all_candidates
from anaphor.mentions.detection import in_text_order
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.papers.versley.nominals import nominals
from anaphor.papers.versley.noun_phrases import noun_phrases, with_appositions_joined
from anaphor.papers.versley.same_head import is_resolved
from anaphor.training.examples import Example
from anaphor.training.targets import gold_mentions

_BLOCK = 96


@dataclass(frozen=True)
class Sample:
    """The markables of one document, with their true chains."""

    m: Mentions
    chains: np.ndarray
    """The true chain of each markable. A markable that is in no chain has a unique negative number."""
    anaphoric: tuple[int, int]
    """The numbers of true descriptions and of true names that have an antecedent. Recall is relative to these."""

    @property
    def true_entities(self) -> np.ndarray:
        """For each markable, the index of the first markable in its true chain."""
        return _firsts(self.chains)


def nominal_blocks(m: Mentions) -> Iterator[Shortlist]:
    """Yield the names and definite descriptions in blocks, with all earlier names and nouns as their candidates."""
    [anaphors], [nominal] = is_resolved(m).nonzero(), m.form.among("name", "noun").nonzero()
    for start in range(0, len(anaphors), _BLOCK):
        own = anaphors[start : start + _BLOCK]
        yield all_candidates(own, np.union1d(nominal[nominal < own[-1]], own[-1:]))


def _firsts(chains: np.ndarray) -> np.ndarray:
    _, first, chain = np.unique(chains, return_index=True, return_inverse=True)
    return first[chain]


def _nominal_slot(tree: Tree, slot: int, start: int, end: int) -> int:
    """Return the slot of a true markable. If its words have several tops in the tree, a noun among them is its head."""
    tops = (word for word in range(start, end) if not start <= tree.parents[word] < end)
    noun = next((word for word in tops if tree.tags[word] in ("NOUN", "PROPN")), None)
    return slot if noun is None or tree.tags[slot // 2] in ("NOUN", "PROPN", "PRON", "VERB") else 2 * noun


def samples_of(example: Example, analysis: Analysis) -> tuple[Sample, Sample] | None:
    """Return two samples of a document: one with its true markables, and one with the noun phrases of its trees.

    The result is None if the document has no true markables or no noun phrases.
    """
    tree = Tree(analysis, example.language)
    [gold] = gold_mentions(replace(example, syntax=None), tree).values()
    slots = [_nominal_slot(tree, *own) for own in zip(gold.slots, gold.starts, gold.ends, strict=True)]
    gold = replace(gold, slots=np.array(slots, dtype=np.int64))
    marked = with_appositions_joined(tree, in_text_order(gold.slots, gold.starts, gold.ends, np.zeros(len(gold.slots))))
    if not len(marked) or not len(found := noun_phrases(tree)):
        return None
    true, predicted = Mentions(tree, marked), Mentions(tree, found)
    chains = gold.chains_of(true)
    anaphoric = is_resolved(true) & (_firsts(chains) < np.arange(len(true)))
    descriptions, names = np.bincount(nominals(true).is_name[anaphoric], minlength=2).tolist()
    return Sample(true, chains, (descriptions, names)), Sample(
        predicted, gold.chains_of(predicted), (descriptions, names)
    )


def with_trees(analysis: Analysis, syntax: Syntax) -> Analysis:
    """Return a copy of the analysis in which a treebank's tags, morphology and trees replace the predicted ones."""
    return replace(
        analysis,
        tags=Column.of(TAGS, syntax.tags),
        morphology=morphology_of(syntax.features),
        parents=np.array(syntax.parents),
        relations=Column.of(RELATIONS, syntax.relations),
    )
