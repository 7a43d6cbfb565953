"""The `anaphor resolve` command."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anaphor.cli import options
from anaphor.cli.messages import report_losses
from anaphor.errors import InputError

if TYPE_CHECKING:
    from anaphor.cli.job import Resolved


def resolve(
    inputs: options.Inputs = None,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    singletons: options.Singletons = False,
    threshold: options.Threshold = 0.0,
    threads: options.Threads = None,
    text_field: options.TextField = "text",
    source_format: options.From = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="text, jsonl, parquet, csv, html, conllu, conll, e2e, muc or sheet. "
            "By default as the output's name shows, or text.",
        ),
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="Leave the model's chains out of a sheet.")] = False,
    corrections: options.Corrections = None,
    output: options.Output = options.STREAM,
) -> None:
    """Find the entities in texts, documents, tables or annotation files. The tokens of annotation files are kept."""
    from anaphor.cli.job import Job, Writer, written_rows
    from anaphor.formats import table

    to = options.output_format(to, output, (table.TEXT, "html", "csv", "parquet", *table.WRITABLE))
    if blank and to != "sheet":
        raise InputError("--blank applies only to --to sheet")
    writers: dict[str, Writer] = {
        table.TEXT: partial(_readable, coloured=output == options.STREAM),
        **dict.fromkeys(
            ("jsonl", "parquet"), lambda results: written_rows(((r.to_dict(), item) for r, item in results), to)
        ),
        "csv": partial(_csv, output=output),
        "html": _page,
        "sheet": partial(_sheets, model=model, scheme=scheme, threads=threads, blank=blank, output=output),
    }
    settings = {"model": model, "lang": lang, "scheme": scheme, "threads": threads, "explain": to == "html"}
    # A stored result is shown as it is. Asking for new entities in a format that holds them resolves its text again.
    obeys_stored = to in (table.TEXT, "html", "csv") or corrections is not None
    Job(inputs, source_format, text_field, output, corrections=corrections, obeys_stored=obeys_stored).run(
        settings | {"singletons": singletons, "threshold": threshold},
        writers.get(to, partial(_annotated, to=to, output=output)),
        resumable_as="resolve" if to == "jsonl" else None,
    )


def _csv(results: Iterable[Resolved], output: Path) -> Iterator[str]:
    from anaphor.views.spreadsheets import for_file, mention_rows

    return for_file(mention_rows(result for result, _ in results if not result.error), output)


def _page(results: Iterable[Resolved]) -> Iterator[str]:
    from anaphor.views.html import page

    return page((result, result.explanations if result.origin else {}) for result, _ in results if not result.error)


def _annotated(results: Iterable[Resolved], to: str, output: Path) -> Iterator[str]:
    from anaphor.formats import losses, table
    from anaphor.formats.offsets import annotated_from, with_prediction
    from anaphor.formats.screen import for_screen
    from anaphor.views.treebank import with_syntax

    plain = (
        (with_prediction(own.annotated, result) if own.annotated else annotated_from(result), result.origin)
        for result, own in results
    )
    documents = (with_syntax(own, origin.analyses) if to == "conllu" and origin else own for own, origin in plain)
    lost = Counter[str]()
    yield from for_screen(table.FORMATS[to].write(documents, lost), output)
    report_losses(to, Counter({losses.EMPTY: lost[losses.EMPTY]}))


def _sheets(
    results: Iterable[Resolved], model: str, scheme: str, threads: int | None, blank: bool, output: Path
) -> Iterable[str]:
    from anaphor.formats import table
    from anaphor.formats.screen import for_screen
    from anaphor.models.folder import open_model
    from anaphor.views.sheets import for_labelling

    analyser = open_model(model).analyser(threads)
    documents = (for_labelling(result, analyser, scheme, blank) for result, _ in results if not result.error)
    return for_screen(table.FORMATS["sheet"].write(documents), output)


def _readable(results: Iterable[Resolved], coloured: bool) -> Iterator[str]:
    from rich.console import Console

    from anaphor.views.terminal import entity_table, heading, marked_text

    console = Console(force_terminal=None if coloured else False)
    for place, result in enumerate(result for result, _ in results if not result.error):
        with console.capture() as captured:
            console.print(
                heading(result, place), style="bold", markup=False, emoji=False, highlight=False, soft_wrap=True, end=""
            )
            console.print(marked_text(result), soft_wrap=True, end="\n\n")
            for part in entity_table(result):
                console.print(part)
        yield captured.get()
