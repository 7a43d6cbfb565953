"""Reproduce the tables and the findings of Versley (2006), and test his open questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import RELATIONS
from anaphor.errors import InputError
from anaphor.features import history, salience, surface
from anaphor.formats.annotated import Syntax
from anaphor.linking.ranker import Ranker, System
from anaphor.models.folder import open_model
from anaphor.papers.versley import published as paper
from anaphor.papers.versley.cross_validation import Evaluation, cross_validate
from anaphor.papers.versley.samples import Sample, samples_of, with_trees
from anaphor.papers.versley.system import TABLE, VERSLEY, WITH_ENCODER
from anaphor.scoring.scores import interval
from anaphor.training import log_linear
from anaphor.training.examples import Example

BEAM = 8
LOWER_BIAS = 0.7
"""How far one variant lowers the bias for non-resolution. That halves the odds of leaving an anaphor unresolved."""

Tell = Callable[[str, int, int | None], None]


def run(examples: Sequence[Example], analyser: Analyser, tell: Tell) -> dict[str, Any]:
    """Run all the experiments and return every figure as plain data.

    The mentions are the true ones and the trees are predicted, unless a row's name says otherwise.
    """
    true, predicted, on_true_trees = _samples(examples, analyser, tell)
    rows = {(block, name): system for block, own in TABLE.items() for name, system in own.items()}
    plans: dict[Any, tuple[System, Sequence[Sample], dict[str, Any]]] = {
        row: (own, true, {}) for row, own in rows.items()
    }
    plans |= {name: (system, true, options) for name, system, options in _variants()}
    plans["predicted markables"] = VERSLEY, predicted, {}
    if len(on_true_trees) == len(true):
        plans["true trees"] = VERSLEY, on_true_trees, {}
    outcomes: dict[Any, Evaluation] = {}
    for name, (system, samples, options) in plans.items():
        tell("configurations", len(outcomes), len(plans))
        outcomes[name] = cross_validate(system, samples, **options)
    final = outcomes[paper.FINAL]
    return {
        "documents": len(true),
        "anaphoric": sum(sum(sample.anaphoric) for sample in true),
        "table 1": [
            {"block": block, "row": name, "ours": outcomes[block, name].figures(), "paper": paper.TABLE_1[block][name]}
            for block, name in rows
        ],
        "table 2": list(_weights(final)),
        "final": [
            {"measure": name, "ours": final.figures()[name], "interval": interval(final.draws(name)), "paper": value}
            for name, value in paper.FINAL_FIGURES.items()
        ],
        "bridging links": final.tallies[:, 2, 1].sum().item(),
        "bridging": [
            {"name": name, **dict(zip(("right", "made"), own.tallies[:, 2, :2].sum(axis=0).tolist(), strict=True))}
            for name, own in (
                ("the final system", final),
                *((name, outcomes[name]) for name in paper.BRIDGING_VARIANTS),
            )
        ],
        "findings": [_finding(own, outcomes) for own in paper.FINDINGS if own.changed in outcomes],
    }


def _samples(examples: Sequence[Example], analyser: Analyser, tell: Tell) -> tuple[list[Sample], ...]:
    true, predicted, on_true_trees = [], [], []
    for done, example in enumerate(examples):
        tell("documents analysed", done, len(examples))
        analysis = analyser(example.words, example.language)
        if pair := samples_of(example, analysis):
            true.append(pair[0])
            predicted.append(pair[1])
            if example.syntax and (other := _on_true_trees(example, analysis, example.syntax)):
                on_true_trees.append(other[0])
    if sum(sum(sample.anaphoric) > 0 for sample in true[:10]) < 2:
        raise InputError("cross-validation needs two or more documents with coreferent names or descriptions")
    return true, predicted, on_true_trees


def _on_true_trees(example: Example, analysis: Analysis, syntax: Syntax) -> tuple[Sample, Sample] | None:
    """Return the document's samples with its true trees in place of the predicted ones.

    The result is None unless the trees follow Universal Dependencies, which the rules expect.
    """
    used = {relation.partition(":")[0] for relation in syntax.relations}
    is_ud = used <= set(RELATIONS) and not used <= {"root", "dep"}
    return samples_of(example, with_trees(analysis, syntax)) if is_ud else None


def _variants() -> Iterator[tuple[str, System, dict[str, Any]]]:
    yield "binary classifier", VERSLEY, {"objective": log_linear.binary_classifier}
    yield "binary ranking", VERSLEY, {"objective": log_linear.binary_ranking}
    with_encoder, bolder, shipped = paper.BRIDGING_VARIANTS
    yield with_encoder, WITH_ENCODER, {}
    yield bolder, VERSLEY, {"adjust": _with_lower_bias}
    rankers = open_model("versley").rankers["ontonotes"]
    yield shipped, VERSLEY, {"adjust": lambda ranker, sample: rankers[sample.m.language.code]}
    yield "loose window, true grouping", TABLE[paper.FORCED]["+loose_seg(8)"], {"true_history": True}
    # In Versley's system no decision depends on an earlier one, so greedy choice already finds the best reading.
    # A beam can only make a difference once features of the entities so far are added.
    for name, system in (("final", VERSLEY), ("optional", TABLE[paper.OPTIONAL]["uniq_name"])):
        soft = (*system.soft, history.entity_size, history.entity_distance)
        system = replace(system, hard=(*system.hard, surface.conflicting_names), soft=soft)
        yield f"{name}, greedy", system, {}
        yield f"{name}, beam", system, {"beam": BEAM}


def _with_lower_bias(ranker: Ranker, sample: Sample) -> Ranker:
    table = ranker.new.table.copy()
    table[:, ranker.new.column(salience.new_entity, "always")] -= LOWER_BIAS
    return replace(ranker, new=replace(ranker.new, table=table))


def _weights(outcome: Evaluation) -> Iterator[dict[str, Any]]:
    fitted = outcome.ranker.link.to_dict() | outcome.ranker.new.to_dict()
    for label, (feature, value, published) in paper.TABLE_2.items():
        yield {"weight": label, "ours": fitted[feature][value][0], "paper": published}


def _finding(finding: paper.Finding, outcomes: dict[Any, Evaluation]) -> dict[str, Any]:
    before, after = outcomes[finding.base], outcomes[finding.changed]
    return {
        "change": finding.change,
        "measure": finding.measure,
        "before": before.figures()[finding.measure],
        "after": after.figures()[finding.measure],
        "interval": interval(np.subtract(after.draws(finding.measure), before.draws(finding.measure))),
        "paper": finding.difference,
    }
