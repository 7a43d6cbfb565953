"""The `anaphor experiment` commands."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from anaphor.cli import options
from anaphor.cli.messages import notify, progress
from anaphor.errors import InputError

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Repeat a paper's experiments on a corpus.")


@app.command()
def versley(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Annotated files or folders.")],
    corpus: Annotated[str | None, typer.Option(metavar="NAME", help="Read the folder as this public corpus.")] = None,
    split: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Splits of --corpus; all by default.")] = None,
    lang: options.Lang = "auto",
    model: options.Model = "default",
    germanet: Annotated[Path | None, typer.Option(metavar="FOLDER", help="GermaNet's XML files, for German.")] = None,
    as_json: options.Json = False,
) -> None:
    """Reproduce Versley's two tables by 10-fold cross-validation, and print the results beside his values."""
    from anaphor import corpora, formats
    from anaphor.lang import GERMAN, language_of
    from anaphor.lexicon.germanet import GermaNet
    from anaphor.models.folder import open_model
    from anaphor.papers.versley import experiment as versley
    from anaphor.papers.versley import tables as versley_tables
    from anaphor.training.examples import whole_example

    net = GermaNet(germanet) if germanet else None
    swapped = {GERMAN.code: replace(GERMAN, wordnet=lambda: net)} if net else {}
    examples = []
    for path in inputs:
        for document in corpora.read(corpus, path, *split or ()) if corpus else formats.read(path):
            language = language_of(document.text, lang)
            examples.append(whole_example(document, swapped.get(language.code, language), {"": document.chains}))
    with progress() as tell:
        report = versley.run(examples, open_model(model).analyser(), tell)
    print(json.dumps(report) if as_json else "\n".join(versley_tables.lines(report)))


@app.command()
def uryupina(
    train: Annotated[Path, typer.Argument(metavar="TRAIN", help="An annotated file or folder, or that of --corpus.")],
    test: Annotated[Path | None, typer.Argument(metavar="[TEST]", help="The documents to score on.")] = None,
    corpus: Annotated[str | None, typer.Option(metavar="NAME", help="Read TRAIN as this public corpus.")] = None,
    split: Annotated[str, typer.Option(metavar="NAME", help="The split of --corpus to score on.")] = "test",
    documents: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="End the curves here: 30 in the paper; all by default.")
    ] = None,
    work: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the picture, what is learnt, and results so far.")
    ] = Path("uryupina.work"),
    model: options.Model = "default",
    as_json: options.Json = False,
) -> None:
    """Reproduce Uryupina's Table 2, her learning curves, and the experiments that she left as future work.

    The table is printed beside her values. Run the same command again to resume an interrupted run.
    """
    if bool(test) == bool(corpus):
        raise InputError("name either the documents to score on, or --corpus")
    options.need_extra("papers", "sklearn", "matplotlib")
    from anaphor import corpora, formats
    from anaphor.models.folder import open_model
    from anaphor.papers.uryupina import experiment as uryupina
    from anaphor.papers.uryupina import tables as uryupina_tables
    from anaphor.papers.uryupina.pair_trials import Trials

    if corpus:
        taught, scored = list(corpora.read(corpus, train, "train")), list(corpora.read(corpus, train, split))
        Random(0).shuffle(taught)  # Otherwise the first documents would all be of one genre.
    else:
        taught, scored = list(formats.read(train)), list(formats.read(test or train))
    trials = Trials(taught, scored, open_model(model).analyser(), work)
    with progress(lines=True) as tell:
        report = uryupina.run(trials, len(taught[:documents]), tell)
    print(json.dumps(report) if as_json else "\n".join(uryupina_tables.lines(report)))
    uryupina_tables.draw_curves(report, work / "curves.png")
    notify(f"the curves are in {work / 'curves.png'}, beside the rules, trees and weights")
