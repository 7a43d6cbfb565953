"""`anaphor resolve`."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anaphor.cli import options
from anaphor.cli.messages import notify, with_progress
from anaphor.document import Document
from anaphor.errors import InputError, check_choice

if TYPE_CHECKING:
    from anaphor import formats
    from anaphor.formats.files import Input
    from anaphor.resolver import Resolver

Resolved = tuple[Document, "formats.Annotated | None"]


def resolve(
    inputs: Annotated[
        list[Path] | None, typer.Argument(metavar="[INPUT]...", help="Files or folders; standard input if none.")
    ] = None,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    singletons: Annotated[bool, typer.Option("--singletons", help="Keep entities that are mentioned once.")] = False,
    threshold: Annotated[float, typer.Option(metavar="P", help="Make no link with a lower confidence.")] = 0.0,
    threads: Annotated[int | None, typer.Option(metavar="N", help="All available cores by default.")] = None,
    text_field: Annotated[
        str, typer.Option(metavar="NAME", help="The field of JSON Lines that holds the text.")
    ] = "text",
    source_format: options.From = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="text|jsonl|conllu|conll|e2e|muc", help="By default as the output's name shows, or text."),
    ] = None,
    output: options.Output = options.STREAM,
) -> None:
    """Find the entities in texts: plain text, JSON Lines, or annotation files, whose tokens are kept."""
    from anaphor.formats import files, table
    from anaphor.formats.offsets import annotated_from, with_prediction
    from anaphor.resolver import load

    to = to or table.by_suffix(output.suffix) or table.TEXT
    check_choice("--to", to, (table.TEXT, *table.WRITABLE))
    if not inputs and sys.stdin.isatty():
        raise InputError("no input: name a file or a folder, or pipe text in")
    paths = files.expand(inputs or [options.STREAM])
    options.keep_apart(paths, output)
    resolver = load(model, lang, scheme, singletons=singletons, threshold=threshold, threads=threads)
    failed: list[str] = []
    results = _resolved(resolver, files.read_inputs(paths, source_format, text_field), output, failed)
    if to == table.TEXT:
        files.save(_readable((result for result, _ in results if not result.error), output), output)
    elif to == "jsonl":
        files.save((result.to_json() + "\n" for result, _ in results), output)
    else:
        annotated = (with_prediction(own, result) if own else annotated_from(result) for result, own in results)
        files.save(table.FORMATS[to].write(annotated), output)
    if failed:
        raise typer.Exit(1)


def _resolved(resolver: "Resolver", inputs: Iterable["Input"], output: Path, failed: list[str]) -> Iterator[Resolved]:
    """Each result beside the annotated document that it came from. A text that fails is reported, and noted."""
    waiting: deque[Input] = deque()

    def texts() -> Iterator[Document]:
        for item in inputs:
            waiting.append(item)
            yield item.document

    for result in with_progress(resolver.pipe(texts()), shares_screen=output == options.STREAM and sys.stdout.isatty()):
        item = waiting.popleft()
        if result.error:
            notify(f"{item.place}: {result.error}")
            failed.append(item.place)
        yield result, item.annotated


def _readable(results: Iterable[Document], output: Path) -> Iterator[str]:
    from rich.console import Console

    from anaphor.views.terminal import entity_table, marked_text, one_line

    console = Console(force_terminal=None if output == options.STREAM else False)
    for place, result in enumerate(results):
        with console.capture() as captured:
            if place:
                console.print()
            if place or result.id != "0":
                console.print(
                    one_line(f"# {result.id}"), style="bold", markup=False, emoji=False, highlight=False, soft_wrap=True
                )
            console.print(marked_text(result), soft_wrap=True, end="\n\n")
            for part in entity_table(result):
                console.print(part)
        yield captured.get()
