"""The default model with and without linguistic knowledge: `python benchmarks/knowledge.py CORPORA`.

The link networks are trained on, with the encoder fixed, once with their features and once with distances alone.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from anaphor import Document, corpora, scoring
from anaphor.analysis.analyser import Analyser, Analysis
from anaphor.analysis.words import split_words
from anaphor.features import salience
from anaphor.formats import Annotated
from anaphor.formats.offsets import annotated_from
from anaphor.lang import ENGLISH
from anaphor.linking.ranker import Ranker, System
from anaphor.linking.shortlist import Wiring
from anaphor.markables.tree import Tree
from anaphor.scoring import metrics
from anaphor.scoring.scores import interval, resampled
from anaphor.systems.default import WIRING
from anaphor.systems.folder import open_model
from anaphor.systems.pipeline import Pipeline
from anaphor.training.export import restore
from anaphor.training.link_losses import link_losses
from anaphor.training.loop import Run, Stage, train
from anaphor.training.material import read_material
from anaphor.training.ranker_fit import LEANINGS
from anaphor.training.targets import gold_mentions
from anaphor.views.entities import Outcome

DISTANCES = (salience.mention_distance, salience.sentence_distance, salience.paragraph_distance, salience.position)
BLIND = Wiring(
    *(
        tuple(own if own in DISTANCES else replace(own, function=lambda *_: 0) for own in features)
        for features in vars(WIRING).values()
    )
)


def network_alone(wiring: Wiring) -> Ranker:
    """No constraint, no bond and no weight but the leaning towards links."""
    system = System("alone", hard=(), soft=(salience.new_entity,), wiring=wiring, sums_entities=True)
    return Ranker.from_dict(system, {"new": {"new_entity": {"always": [-LEANINGS["en"]] * 7}}})


def counts(analyser: Analyser, ranker: Ranker, keys: list[Annotated], analyses: list[Analysis]) -> np.ndarray:
    """On GUM, by head."""
    pipeline, response = Pipeline(analyser, {"en": ranker}, "gum"), []
    for key, analysis in zip(keys, analyses, strict=True):
        m = pipeline.markables(analysis, ENGLISH)
        response.append(
            annotated_from(Document(key.id, "en", key.text, Outcome(key.text, m, pipeline.link(m)).entities()))
        )
    return scoring.compare(keys, response).scores().counts


def main(folder: Path) -> None:
    """Print the CoNLL F1 of each form on GUM test, and what the knowledge gains."""
    model, keys = open_model("default"), list(corpora.read("gum", folder / "gum", "test"))
    analyser, examples = model.analyser(), read_material(folder).gum
    analyses = [analyser(split_words(key.text, ENGLISH.spelling)) for key in keys]
    trees = {id(example): Tree(analyser(example.words), ENGLISH) for example in examples}

    def losses(network, batch, random):
        for example in batch:
            tree = trees[id(example)]
            vectors, gold = network.tensor(tree.analysis.vectors), gold_mentions(example, tree)["gum"]
            yield from (("links", own) for _, own in link_losses(network, vectors, tree, "gum", gold, random, network))

    found = {
        "the default": counts(analyser, model.rankers["gum"]["en"], keys, analyses),
        "its network alone": counts(analyser, network_alone(WIRING), keys, analyses),
    }
    for name, wiring in (("trained on with the features", WIRING), ("trained on with distances alone", BLIND)):
        network = restore(model)
        network.wiring = wiring
        with tempfile.TemporaryDirectory() as scratch:
            train(network, Stage("links", [(examples, 5)], (2.5e-4, 0.0), losses), Run(Path(scratch), device="cpu"))
        found[name] = counts(Analyser(network, model.subwords), network_alone(wiring), keys, analyses)
    draws = {name: 100 * metrics.f1_scores(resampled(own))["conll"] for name, own in found.items()}
    for name, own in found.items():
        low, high = interval(draws[name] - draws["the default"])
        print(f"{name}: {100 * metrics.f1_scores(own.sum(axis=0))['conll']:.1f}; change {low:+.1f} to {high:+.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
