"""The `anaphor characters` command."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anaphor.cli import options

if TYPE_CHECKING:
    from anaphor.cli.job import Resolved
    from anaphor.views.characters import Characters


def characters(
    inputs: options.Inputs = None,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    threads: options.Threads = None,
    corrections: options.Corrections = None,
    text_field: options.TextField = "text",
    source_format: options.From = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="text|csv|json|html|graphml", help="By default as the output's name shows, or text."),
    ] = None,
    output: options.Output = options.STREAM,
) -> None:
    """List the characters of a book or a stored result: their names, how much they appear and speak, and to whom."""
    from anaphor.cli.job import Job
    from anaphor.views.characters import Characters

    to = options.output_format(to, output, ("text", "csv", "json", "jsonl", "html", "graphml"))

    def write(results: Iterable[Resolved]) -> Iterable[str]:
        return _written((Characters.of(result) for result, _ in results if not result.error), to, output)

    settings = {"model": model, "lang": lang, "scheme": scheme, "threads": threads}
    Job(inputs, source_format, text_field, output, corrections=corrections).run(settings, write)


def _written(books: Iterator[Characters], to: str, output: Path) -> Iterable[str]:
    from anaphor.views import cast_page, characters, graphml, spreadsheets, terminal

    match to:
        case "csv":
            return spreadsheets.for_file(characters.character_rows(books), output)
        case "json" | "jsonl":
            return (book.to_json() + "\n" for book in books)
        case "html":
            return cast_page.cast_page(books)
        case "graphml":
            return graphml.graphml(books)
    return (
        terminal.heading(book, place) + terminal.rendered(terminal.character_table(book), output == options.STREAM)
        for place, book in enumerate(books)
    )
