"""The `anaphor convert` command."""

from pathlib import Path
from typing import Annotated

import typer

from anaphor.cli import options
from anaphor.cli.messages import report_losses
from anaphor.errors import InputError


def convert(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Files or folders; - for standard input.")],
    to: Annotated[
        str | None,
        typer.Option(metavar="jsonl|conllu|conll|e2e|muc|sheet", help="By default as the output's name shows."),
    ] = None,
    source_format: options.From = None,
    corpus: Annotated[str | None, typer.Option(metavar="NAME", help="Read the folder as this public corpus.")] = None,
    split: Annotated[str, typer.Option(metavar="NAME", help="The split of --corpus.")] = "test",
    output: options.Output = options.STREAM,
) -> None:
    """Convert annotated documents to another format, and report anything that the new format cannot hold."""
    from anaphor import corpora
    from anaphor.formats import files, table

    if not (to := to or table.by_name(output)):
        raise InputError(f"--to: say which format to write: {', '.join(table.WRITABLE)}")
    paths = inputs if corpus else list(files.expand(inputs))
    options.keep_apart(paths, output)
    documents = (
        document
        for path in paths
        for document in (corpora.read(corpus, path, split) if corpus else files.read(path, source_format))
    )
    report_losses(to, files.write(documents, output, to))
