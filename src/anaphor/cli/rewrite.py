"""The `anaphor rewrite` command."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from anaphor.cli import options
from anaphor.document import json_line
from anaphor.errors import InputError, check_choice

if TYPE_CHECKING:
    from anaphor.cli.job import Resolved


def rewrite(
    inputs: options.Inputs = None,
    descriptions: Annotated[
        bool, typer.Option("--descriptions", help='Replace "the company" by its name too.')
    ] = False,
    per: Annotated[
        str | None, typer.Option(metavar="sentence|paragraph", help="Replace only an entity's first mention in each.")
    ] = None,
    chunks_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="As --per, for the chunks in this field of JSON Lines.")
    ] = None,
    annotate: Annotated[bool, typer.Option("--annotate", help="Add the name in square brackets instead.")] = False,
    threshold: Annotated[
        float | None,
        typer.Option(metavar="P", min=0, max=1, help="Replace nothing that is less sure; by default the model's own."),
    ] = None,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    threads: options.Threads = None,
    text_field: options.TextField = "text",
    source_format: options.From = None,
    to: options.TextOrRows = None,
    output: options.Output = options.STREAM,
) -> None:
    """Replace pronouns with names, and leave every other character as it is."""
    from anaphor.cli.job import Job
    from anaphor.formats.screen import for_screen

    to = options.output_format(to, output, ("text", "jsonl"), inputs or ())
    check_choice("--per", per or "sentence", ("sentence", "paragraph"))
    if per and chunks_field:
        raise InputError("give either --per or --chunks-field")
    own: dict[str, Any] = {"descriptions": descriptions, "annotate": annotate, "threshold": threshold}

    def row(resolved: Resolved) -> dict[str, Any]:
        result, item = resolved
        rewritten = result.rewrite(per=per or item.chunks, **own)
        found = {"id": result.id, **rewritten.to_dict()}
        if item.chunks is not None:
            found["rewritten_chunks"] = rewritten.chunks
        return item.row(found | ({"error": result.error} if result.error else {}))

    def write(results: Iterable[Resolved]) -> Iterable[str]:
        if to == "jsonl":
            return (json_line(own) + "\n" for own in map(row, results))
        return for_screen(
            _texts((own["rewritten"] for own in map(row, results)), output == options.STREAM and sys.stdout.isatty()),
            output,
        )

    settings = {"model": model, "lang": lang, "scheme": scheme, "threads": threads, "rewrite": True}
    job = Job(inputs, source_format, text_field, output, chunks_field)
    job.run(settings, write, resumable_as=("rewrite", per, own) if to == "jsonl" else None)


def _texts(texts: Iterable[str], on_screen: bool) -> Iterator[str]:
    """Yield the texts with a blank line between them. A single text is written as it is."""
    gap = ""
    for text in texts:
        yield gap + text
        gap = "\n" if text.endswith("\n") else "\n\n"
    yield gap[1:] if on_screen else ""
