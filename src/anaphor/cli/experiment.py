"""`anaphor experiment`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from anaphor.cli import options
from anaphor.cli.messages import progress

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
    """Versley's two tables beside his values, by 10-fold cross-validation."""
    from anaphor import corpora, formats
    from anaphor.experiments import versley, versley_tables
    from anaphor.lang import GERMAN, language_of
    from anaphor.lexicon.germanet import GermaNet
    from anaphor.systems.folder import open_model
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
