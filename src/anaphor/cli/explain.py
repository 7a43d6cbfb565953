"""The `anaphor explain` command."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from anaphor.cli import options
from anaphor.document import json_line

if TYPE_CHECKING:
    from anaphor.cli.job import Resolved


def explain(
    inputs: options.Inputs = None,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    singletons: options.Singletons = False,
    threshold: options.Threshold = 0.0,
    threads: options.Threads = None,
    text_field: options.TextField = "text",
    source_format: options.From = None,
    to: options.TextOrRows = None,
    output: options.Output = options.STREAM,
) -> None:
    """Show each mention's candidate antecedents, what their scores are made of, and which were ruled out."""
    from anaphor.cli.job import Job

    as_rows = options.output_format(to, output, ("text", "jsonl")) == "jsonl"
    settings = {"model": model, "lang": lang, "scheme": scheme, "threads": threads, "explain": True}
    Job(inputs, source_format, text_field, output, obeys_stored=False).run(
        settings | {"singletons": singletons, "threshold": threshold},
        _rows if as_rows else _readable,
        resumable_as="explain" if as_rows else None,
    )


def _rows(results: Iterable[Resolved]) -> Iterator[str]:
    for result, item in results:
        row = {"id": result.id, "mentions": [result.explain(own).to_dict() for own, _ in result.mentions()]}
        yield json_line(item.row(row | ({"error": result.error} if result.error else {}))) + "\n"


def _readable(results: Iterable[Resolved]) -> Iterator[str]:
    from anaphor.formats.screen import printable
    from anaphor.views.terminal import heading

    for place, result in enumerate(result for result, _ in results if not result.error):
        explained = "\n\n".join(str(result.explanations.brief((own.start, own.end))) for own, _ in result.mentions())
        yield heading(result, place) + printable(explained or "No entities.") + "\n"
