"""The `anaphor merge` command."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anaphor.cli import options
from anaphor.errors import InputError

if TYPE_CHECKING:
    from anaphor.cli.job import Resolved
    from anaphor.result import Result

_GROUPS = 'a line for each group of names, with "=" or a tab between them.'


def merge(
    inputs: options.Inputs = None,
    into: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="Add to this table, and keep its keys. It need not exist yet.")
    ] = None,
    aliases: Annotated[Path | None, typer.Option(metavar="FILE", help=f"Names of one thing: {_GROUPS}")] = None,
    apart: Annotated[Path | None, typer.Option(metavar="FILE", help=f"Names of different things: {_GROUPS}")] = None,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    threads: options.Threads = None,
    text_field: options.TextField = "text",
    source_format: options.From = None,
    to: options.TextOrRows = None,
    output: options.Output = options.STREAM,
) -> None:
    """Join the named things of many texts, or of their results, into one table of entities."""
    from anaphor.cli.job import Job
    from anaphor.merging import EntityTable
    from anaphor.merging.listing import listing
    from anaphor.merging.rules import read_groups

    if into and (output != options.STREAM or to not in (None, "jsonl")):
        raise InputError("--into writes the table itself, as JSON Lines; leave out -o and --to")
    as_rows = bool(into) or options.output_format(to, output, ("text", "jsonl")) == "jsonl"
    options.keep_apart(filter(None, (aliases, apart)), into or output)
    rules = {name: read_groups(path) for name, path in (("aliases", aliases), ("apart", apart)) if path}
    version = _version(into)
    table = EntityTable.load(into, **rules) if into and version else EntityTable(**rules)

    def write(results: Iterable[Resolved]) -> Iterator[str]:
        table.add(map(_as_stored, results))
        yield from table.lines() if as_rows else listing(table)
        if into and _version(into) != version:
            raise InputError.at(into, None, "another program changed it during this run; run the command again")

    settings = {"model": model, "lang": lang, "scheme": scheme, "threads": threads}
    Job(inputs, source_format, text_field, into or output).run(settings, write)


def _version(path: Path | None) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path and path.exists() else None


def _as_stored(resolved: Resolved) -> Result:
    """Give a result the entities of its input row, if that row is a stored result. The new one supplies the trees."""
    from anaphor.document import Document

    result, item = resolved
    if result.error or not {"entities", "lang"} <= item.fields.keys():
        return result
    try:
        return replace(
            result, entities=Document.from_dict({**item.fields, "id": result.id, "text": result.text}).entities
        )
    except InputError as error:
        raise InputError.at(item.place, None, f"the row has the fields of a stored result, but {error}") from None
