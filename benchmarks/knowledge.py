"""The default model with and without linguistic knowledge: `python benchmarks/knowledge.py CORPORA`.

The link networks are trained on, with the encoder fixed, once with their features and once with distances alone.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from anaphor import Document, corpora, scoring
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.words import split_words
from anaphor.features import salience
from anaphor.formats import Annotated
from anaphor.formats.offsets import annotated_from
from anaphor.lang import ENGLISH
from anaphor.linking.default import FEATURE_SET
from anaphor.linking.entities import entities_of, offsets_of
from anaphor.linking.linker import find_mentions, link
from anaphor.linking.ranker import Ranker, System
from anaphor.linking.shortlist import FeatureSet
from anaphor.mentions.tree import Tree
from anaphor.models.folder import open_model
from anaphor.scoring import metrics
from anaphor.scoring.scores import interval, resampled
from anaphor.training.export import restore
from anaphor.training.link_losses import link_losses
from anaphor.training.loop import Run, Stage, train
from anaphor.training.sources import SOURCES
from anaphor.training.targets import gold_mentions

DISTANCES = (salience.mention_distance, salience.sentence_distance, salience.paragraph_distance, salience.position)
BLIND = FeatureSet(
    *(
        tuple(own if own in DISTANCES else replace(own, function=lambda *_: 0) for own in features)
        for features in vars(FEATURE_SET).values()
    )
)


def network_alone(feature_set: FeatureSet) -> Ranker:
    """No constraint, and no weight of the ranker."""
    system = System("alone", hard=(), soft=(), feature_set=feature_set, sums_entities=True)
    return Ranker.from_dict(system, {})


def counts(analyser: Analyser, ranker: Ranker, keys: list[Annotated], analyses: list[Analysis]) -> np.ndarray:
    """On GUM, by head."""
    response = []
    for key, analysis in zip(keys, analyses, strict=True):
        m = find_mentions(analyser.backend, Tree(analysis, ENGLISH), ranker.system, "gum")
        response.append(
            annotated_from(
                Document(
                    key.id,
                    "en",
                    key.text,
                    entities_of(key.text, m, link(analyser.backend, m, ranker, "gum"), offsets_of(m)),
                )
            )
        )
    return scoring.compare(keys, response).scores().counts


def main(folder: Path) -> None:
    """Print the CoNLL F1 of each form on GUM test, and what the knowledge gains."""
    model, keys = open_model("default"), list(corpora.read("gum", folder / "gum", "test"))
    analyser, examples = model.analyser(), list(SOURCES["gum"].read(folder))
    analyses = [analyser(split_words(key.text, ENGLISH.spelling), ENGLISH) for key in keys]
    trees = {id(example): Tree(analyser(example.words, ENGLISH), ENGLISH) for example in examples}

    def losses(network, batch, random):
        for example in batch:
            tree = trees[id(example)]
            vectors, gold = network.tensor(tree.analysis.vectors), gold_mentions(example, tree)["gum"]
            yield from (("links", own) for _, own in link_losses(network, vectors, tree, "gum", gold, random))

    found = {
        "the default": counts(analyser, model.rankers["gum"]["en"], keys, analyses),
        "its network alone": counts(analyser, network_alone(FEATURE_SET), keys, analyses),
    }
    for name, feature_set in (
        ("trained on with the features", FEATURE_SET),
        ("trained on with distances alone", BLIND),
    ):
        with tempfile.TemporaryDirectory() as scratch:
            network = restore(model, Path(scratch))
            network.feature_set = feature_set
            train(network, Stage("links", [(examples, 5)], (2.5e-4, 0.0), losses), Run(Path(scratch), device="cpu"))
        found[name] = counts(Analyser(network, model.subwords), network_alone(feature_set), keys, analyses)
    draws = {name: 100 * metrics.f1_scores(resampled(own))["conll"] for name, own in found.items()}
    for name, own in found.items():
        low, high = interval(draws[name] - draws["the default"])
        print(f"{name}: {100 * metrics.f1_scores(own.sum(axis=0))['conll']:.1f}; change {low:+.1f} to {high:+.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
