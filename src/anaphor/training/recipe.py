"""The two ways to make a model: the shipped one anew from the corpora, or any one tuned further."""

import json
import zlib
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import torch

from anaphor import formats
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.labels import SCHEMES
from anaphor.errors import InputError, check_choice
from anaphor.formats.output import save
from anaphor.lang import language_of
from anaphor.systems.default import DEFAULT
from anaphor.systems.folder import open_model, rankers_from_dict, rankers_to_dict, system_of
from anaphor.training.examples import examples_of
from anaphor.training.export import export, restore
from anaphor.training.loop import Run, Stage, train
from anaphor.training.material import hold_back, read_material, vocabulary_samples
from anaphor.training.network import Network
from anaphor.training.pretrained import pretrained_encoder
from anaphor.training.ranker_fit import cases_of, fit_rankers
from anaphor.training.schooling import schooled
from anaphor.training.stages import unaided
from anaphor.training.work import claim


def rebuild(corpora: Path, output: Path, run: Run, epochs: float = 1.0) -> None:
    """Train from the pretrained encoder. `epochs` scales the length of every stage."""
    material = read_material(corpora)
    claim(run.work, {"seed": run.seed, "corpora": str(corpora.absolute()), "epochs": epochs})
    torch.manual_seed(run.seed)
    encoder, size, vocabulary = pretrained_encoder(vocabulary_samples(material, corpora))
    network = Network(size, vocabulary)
    network.encoder.load_state_dict(encoder.state_dict())
    syntax, links, final = unaided(material, epochs)
    train(network, syntax, run)
    train(network, links, run)

    fitted = run.work / "rankers.json"
    if not fitted.exists():
        held = hold_back(material.gum)[1] + hold_back(material.litbank)[1]
        rankers = fit_rankers(DEFAULT, list(cases_of(Analyser(network, network.subwords), DEFAULT, held)))
        save([json.dumps(rankers_to_dict(rankers))], fitted)
    train(network, final, run)
    rankers = rankers_from_dict(DEFAULT, json.loads(fitted.read_bytes()))
    export(schooled(network, rankers, material, corpora, run, epochs), rankers, output)


def fine_tune(
    files: Sequence[str | PathLike[str]],
    output: Path,
    run: Run,
    model: str | PathLike[str] = "default",
    lang: str = "auto",
    scheme: str = "ontonotes",
    epochs: float = 5.0,
    rate: float = 1e-4,
) -> None:
    """Teach a model's networks the files' chains as `scheme`, and their trees if they have any. Its rankers stay."""
    check_choice("scheme", scheme, SCHEMES)
    folder = open_model(model)
    if system_of(folder.rankers) is not DEFAULT:
        raise InputError(f"{model}: only the default system, and models made from it, can be fine-tuned")
    documents = [document for file in files for document in formats.read(file)]
    if not any(document.chains for document in documents):
        raise InputError(f"{', '.join(map(str, files))}: there is no coreference here to learn from")
    content = zlib.crc32(repr([(document.text, document.chains) for document in documents]).encode())
    settings = {"model": str(folder.path), "lang": lang, "scheme": scheme, "epochs": epochs, "rate": rate}
    claim(run.work, {"seed": run.seed, "data": content, **settings})
    # A document without a single mention is taken for a treebank's, not for one in which nothing corefers.
    examples = [
        e
        for own in documents
        for e in examples_of(own, language_of(own.text, lang), {scheme: own.chains} if own.chains else {})
    ]
    network = restore(folder)
    train(network, Stage("tuning", [(examples, epochs)], (rate, 0.0)), run)
    export(network, folder.rankers, output)
