"""Fine-tuning a model on a user's own annotation."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from anaphor import formats
from anaphor.analysis.labels import SCHEMES
from anaphor.errors import InputError, check_choice
from anaphor.lang import language_of
from anaphor.linking.default import DEFAULT
from anaphor.models.folder import ModelFolder, open_model, system_of
from anaphor.training.building import cases_for, hold_out, save_model
from anaphor.training.cases import conll_f1
from anaphor.training.examples import Example, examples_of
from anaphor.training.export import export, restore
from anaphor.training.fitting import LABELLED, fitted
from anaphor.training.loop import Run, Stage, train
from anaphor.training.recipe import FittingChoice
from anaphor.training.work import claim

FEWEST_PARTS = 10
"""The fewest documents, or parts of long ones, needed to hold any out. With fewer, all are used for training."""


class Gain(NamedTuple):
    """The CoNLL F1 before and after fine-tuning, on the documents that were not used for training or fitting."""

    before: float
    after: float
    documents: int


def fine_tune(
    files: Sequence[str | PathLike[str]],
    output: Path,
    run: Run,
    model: str | PathLike[str] = "default",
    lang: str = "auto",
    scheme: str = "ontonotes",
    epochs: float = 5.0,
    rate: float = 1e-4,
) -> Gain | None:
    """Fine-tune a model's networks on the files' chains under `scheme`, and on their trees if they have any.

    A tenth of the documents is held out for fitting the ranker and the confidences, and another tenth for scoring.
    Returns the scores, or None if there are too few documents to hold any out.
    """
    check_choice("scheme", scheme, SCHEMES)
    folder = open_model(model)
    if system_of(folder.rankers) is not DEFAULT:
        raise InputError(f"{model}: the systems of the papers cannot be fine-tuned")
    documents = [document for file in files for document in formats.read(file)]
    if not any(document.chains for document in documents):
        raise InputError(f"{', '.join(map(str, files))}: there is no coreference here to learn from")
    content = zlib.crc32(repr([(document.text, document.chains) for document in documents]).encode())
    settings = {"model": str(folder.path), "lang": lang, "scheme": scheme, "epochs": epochs, "rate": rate}
    claim(run.work, {"seed": run.seed, "data": content, **settings})
    # A document without any mentions is assumed to come from a treebank, not to be a text in which nothing corefers.
    examples = [
        replace(example, id=str(number) if len(documents) >= FEWEST_PARTS else f"{number}.{part}")
        for number, own in enumerate(documents)
        for part, example in enumerate(
            examples_of(own, language_of(own.text, lang), {scheme: own.chains} if own.chains else {})
        )
    ]
    linked = [example for example in examples if example.layers]
    seen, held = hold_out(linked, 0.2 * (len({example.id for example in linked}) >= FEWEST_PARTS))
    if not (exported := run.work / "exported").exists():
        network = restore(folder, run.work)
        train(
            network,
            Stage("tuning", [([*seen, *(own for own in examples if not own.layers)], epochs)], (rate, 0.0)),
            run,
        )
        export(network, folder.rankers, exported)
    tuned, (to_fit, to_score) = open_model(exported), hold_out(held, 0.5)
    if cases := cases_for(tuned, to_fit, run, "held out"):
        own = fitted({scheme: tuned.rankers[scheme]}, cases, {LABELLED: cases}, FittingChoice({}))
        tuned = replace(tuned, rankers={**tuned.rankers, **own})
    save_model(tuned, tuned.rankers, output)
    if not to_score:
        return None
    return Gain(_score(folder, to_score, run), _score(tuned, to_score, run), len({own.id for own in to_score}))


def _score(model: ModelFolder, examples: Sequence[Example], run: Run) -> float:
    """Return the model's CoNLL F1 on the examples, averaged over their languages."""
    cases = cases_for(model, examples, run, "the documents to score")
    groups = {(case.scheme, case.lang) for case in cases}
    scores = [conll_f1(model.rankers[s][lang], [case for case in cases if case.lang == lang]) for s, lang in groups]
    return mean(scores or [0.0])
