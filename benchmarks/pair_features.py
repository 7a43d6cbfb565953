"""Uryupina's features beside the analyser, on one core: `python benchmarks/pair_features.py CORPORA`."""

import sys
import time
from pathlib import Path

import numpy as np

from anaphor import corpora
from anaphor.analysis.words import split_words
from anaphor.features.history import Entities
from anaphor.lang import ENGLISH
from anaphor.linking.shortlist import values_of
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.models.folder import open_model
from anaphor.papers.uryupina.base_phrases import base_phrases
from anaphor.papers.uryupina.closest_first import pairs_of
from anaphor.papers.uryupina.system import URYUPINA


def all_features(tree: Tree) -> int:
    """Compute every feature for every pair, those of the entities so far too. Returns the number of pairs."""
    m, count = Mentions(tree, base_phrases(tree)), 0
    entities = Entities(m)
    for block in pairs_of(m, URYUPINA.reading("pair")):
        count += len(block.candidates)
        for i, j in zip(block.anaphors, np.split(block.candidates, block.edges[1:-1]), strict=True):
            values_of(URYUPINA.reading("entity"), j.shape, m, entities, i, j)
    return count


def main(folder: Path) -> None:
    """Time both on GUM's test texts."""
    analyser, texts = open_model("default").analyser(1), [d.text for d in corpora.read("gum", folder / "gum", "test")]
    start = time.process_time()
    analyses = [analyser(split_words(text, ENGLISH.spelling), ENGLISH) for text in texts]
    analysed = time.process_time()
    pairs = sum(all_features(Tree(analysis, ENGLISH)) for analysis in analyses)
    taken = time.process_time() - analysed
    print(f"{len(URYUPINA.soft)} features for {pairs} pairs: {taken:.1f} s, {pairs / taken:.0f} pairs a second")
    print(f"the analyser: {analysed - start:.1f} s; the features take {taken / (analysed - start):.2f} times that")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
