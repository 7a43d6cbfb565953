"""Making a model from a recipe."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.threads import available_cores, in_order
from anaphor.formats.output import drafted_folder
from anaphor.linking.default import DEFAULT
from anaphor.models.folder import ModelFolder, Rankers, open_model, rankers_from_dict
from anaphor.training.cases import Case, cases_of
from anaphor.training.distillation import taught
from anaphor.training.examples import Example, excerpt
from anaphor.training.export import export, restore
from anaphor.training.fitting import dev_examples, fitted
from anaphor.training.loop import Mix, Run, Stage, train
from anaphor.training.losses import step_losses
from anaphor.training.pruning import pruned
from anaphor.training.recipe import Recipe, StageChoice
from anaphor.training.sources import SOURCES
from anaphor.training.start import starting_network
from anaphor.training.work import claim

_SAMPLE_WORDS = 80
_PRUNING_EXAMPLES = 12
"""The approximate number of examples from each source that are used to decide which units to prune."""


def build(
    recipe: Recipe, corpora: Path, output: Path, run: Run, epochs: float = 1.0, sample: int | None = None
) -> None:
    """Train the networks, export them, and fit the rest of the model on the exported networks.

    `epochs` multiplies the length of every stage. With `sample`, only that many documents of each source are read, and
    only their openings, so that a recipe can be tried out in a minute.
    """
    claim(run.work, {"recipe": repr(recipe), "seed": run.seed, "epochs": epochs, "sample": sample})
    for name in filter(None, (recipe.start, *(stage.teacher for stage in recipe.stages))):
        open_model(name)  # A missing model is reported now, and not after hours of training.
    seen, held_out = {}, list[Example]()
    for name in recipe.sources:
        examples = list(_sampled(SOURCES[name].read(corpora), sample))
        seen[name], held = hold_out(examples, recipe.fitting.held_out.get(name, 0.0))
        held_out += held
    exported = run.work / "exported"
    if recipe.stages and not exported.exists():
        _train(recipe, seen, run, epochs, exported)
    model = open_model(exported if recipe.stages else recipe.start)
    dev = {name: cases_for(model, _sampled(own, sample), run, name) for name, own in dev_examples(corpora).items()}
    cases = cases_for(model, held_out, run, "held out")
    save_model(model, fitted(model.rankers, cases, dev, recipe.fitting), output)


def _train(recipe: Recipe, seen: dict[str, list[Example]], run: Run, epochs: float, exported: Path) -> None:
    torch.manual_seed(run.seed)
    if recipe.encoder:
        network = starting_network(recipe.encoder, list(seen.values()), run.work)
        rankers = rankers_from_dict(DEFAULT, {scheme: {} for scheme in SCHEMES})
    else:
        model = open_model(recipe.start)
        network, rankers = restore(model, run.work), model.rankers
    for choice in recipe.stages:
        mix = _mix(choice, seen, run, epochs)
        if choice.prune_to:
            samples = [example for own, _ in mix for example in own[:: len(own) // _PRUNING_EXAMPLES + 1]]
            network = pruned(network, samples, choice.prune_to)
        train(
            network,
            Stage(choice.name, mix, choice.rates, partial(step_losses, links=choice.links), choice.head_rate),
            run,
        )
    export(network, rankers, exported)


def _mix(stage: StageChoice, seen: dict[str, list[Example]], run: Run, epochs: float) -> Mix:
    """Return a stage's examples with their epochs. The stage's teacher labels the sources that have no annotation."""
    unlabelled = [(own, schemes) for name in stage.epochs if (schemes := SOURCES[name].teach_as) for own in seen[name]]
    labelled = iter(taught(unlabelled, stage.teacher, run.work / stage.name, run))
    return [
        (list(islice(labelled, len(seen[name]))) if SOURCES[name].teach_as else seen[name], epochs * own)
        for name, own in stage.epochs.items()
    ]


def cases_for(model: ModelFolder, examples: Iterable[Example], run: Run, name: str) -> list[Case]:
    """Run the model's networks over the examples, on all cores, and return the resulting cases."""
    analyser = model.analyser(1)
    found = in_order(
        lambda own: list(cases_of(analyser, DEFAULT, [own])),
        _reported(list(examples), run, f"reading {name}"),
        available_cores(),
    )
    return [case for cases in found for case in cases]


def _reported(examples: Sequence[Example], run: Run, what: str) -> Iterator[Example]:
    for done, example in enumerate(examples, 1):
        yield example
        run.report(what, done, len(examples), {})


def save_model(model: ModelFolder, rankers: Rankers, output: Path) -> None:
    """Copy a model's networks to a new folder, and save the given rankers with them."""
    with drafted_folder(output) as draft:
        shutil.copytree(model.path, draft, dirs_exist_ok=True)
        replace(model, path=draft, rankers=rankers).write()


def hold_out(examples: list[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Split the examples by document, and return those to train on and those that are held out.

    `share` is the proportion of documents to hold out. They are picked at even intervals.
    """
    names = list(dict.fromkeys(example.id for example in examples))
    held = {name for place, name in enumerate(names) if int((place + 1) * share) > int(place * share)}
    return [own for own in examples if own.id not in held], [own for own in examples if own.id in held]


def _sampled(examples: Iterable[Example], count: int | None) -> Iterator[Example]:
    for example in islice(examples, count):
        opens = example.words.opens_sentence
        ends = np.arange(len(example.words)) if opens is None else np.flatnonzero(opens)
        yield (
            example
            if count is None
            else excerpt(example, 0, int(next(iter(ends[ends > _SAMPLE_WORDS]), len(example.words))))
        )
