"""The `anaphor rewrite` command."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from anaphor.cli import options
from anaphor.errors import InputError, check_choice

if TYPE_CHECKING:
    from anaphor.cli.job import Resolved
    from anaphor.formats.inputs import Input
    from anaphor.formats.source import Source


def rewrite(
    inputs: options.Inputs = None,
    descriptions: Annotated[
        bool, typer.Option("--descriptions", help='Replace "the company" by its name too.')
    ] = False,
    speakers: Annotated[
        bool, typer.Option("--speakers", help='Replace "I" and "you" in chats, transcripts and mail too.')
    ] = False,
    per: Annotated[
        str | None,
        typer.Option(metavar="sentence|paragraph|turn", help="Replace only an entity's first mention in each."),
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
    to: Annotated[
        str | None,
        typer.Option(metavar="text|jsonl|parquet", help="By default as the output's name shows, or as the input is."),
    ] = None,
    corrections: options.Corrections = None,
    output: options.Output = options.STREAM,
) -> None:
    """Replace pronouns with names, and leave every other character as it is."""
    from anaphor.cli.job import Job, written_rows
    from anaphor.formats.screen import for_screen
    from anaphor.formats.table import suffix_of
    from anaphor.rewriting.edits import UNITS

    sources = [*(inputs or ()), Path(f"input.{source_format}")]
    may_write_back = to is None and suffix_of(output) in ("", *map(suffix_of, sources))
    to = options.output_format(to, output, ("text", "jsonl", "parquet"), sources)
    check_choice("--per", per or "sentence", UNITS)
    if per and chunks_field:
        raise InputError("give either --per or --chunks-field")
    own: dict[str, Any] = {
        "descriptions": descriptions,
        "annotate": annotate,
        "threshold": threshold,
        "speakers": speakers,
    }
    on_screen = output == options.STREAM and sys.stdout.isatty()
    is_one_file = len(inputs or ()) <= 1 and not any(map(Path.is_dir, inputs or ()))

    def row(resolved: Resolved) -> tuple[dict[str, Any], Input]:
        result, item = resolved
        found = {"id": result.id, **(rewritten := result.rewrite(per=per or item.chunks, **own)).to_dict()}
        if item.chunks is not None:
            found["rewritten_chunks"] = rewritten.chunks
        return found | ({"error": result.error} if result.error else {}), item

    def write(results: Iterable[Resolved]) -> Iterable[str | bytes]:
        rows: Iterator[tuple[dict[str, Any], Input]] = map(row, results)
        if (first := next(rows, None)) is None:
            return ()
        rows, frame = chain([first], rows), first[1].frame
        if may_write_back and frame and is_one_file:
            pieces = _written_back(rows)
            return for_screen(pieces, output) if on_screen else _encoded(pieces, frame.source)
        if may_write_back and frame and frame.is_row and to == "text":
            raise InputError(
                "a table is written back only if it is the one input; rewrite each alone, or use --to jsonl"
            )
        if to == "text":
            return for_screen(_texts((found["rewritten"] for found, _ in rows), on_screen), output)
        return written_rows(rows, to)

    settings = {"model": model, "lang": lang, "scheme": scheme, "threads": threads, "rewrite": True}
    job = Job(inputs, source_format, text_field, output, chunks_field, corrections=corrections)
    is_resumable = to == "jsonl" and not (may_write_back and suffix_of(output) == ".json")
    job.run(settings, write, resumable_as=("rewrite", per, own) if is_resumable else None)


def _written_back(rows: Iterable[tuple[dict[str, Any], Input]]) -> Iterator[str]:
    """Yield the one input file with its texts rewritten. A chat stays, and gets its rewritten turns beside it."""
    text, done = "", 0
    for row, item in rows:
        if not (frame := item.frame):
            continue
        text = frame.source.text
        if "rewritten_turns" in row:
            yield f'{text[done : frame.end]}, "rewritten_turns": {json.dumps(row["rewritten_turns"])}'
            done = frame.end
        elif row["edits"]:
            yield text[done : frame.start] + frame.spell(row["rewritten"])
            done = frame.end
    yield text[done:]


def _encoded(pieces: Iterable[str], source: Source) -> Iterator[bytes]:
    """Encode a file as it was encoded before, since it may say so itself, and a spreadsheet may depend on it."""
    errors = "backslashreplace" if source.encoding.startswith("utf") else "xmlcharrefreplace"
    return (piece.encode(source.encoding, errors) for piece in chain(["\ufeff" * source.has_mark], pieces))


def _texts(texts: Iterable[str], on_screen: bool) -> Iterator[str]:
    """Yield the texts with a blank line between them. A single text is written as it is."""
    gap = ""
    for text in texts:
        yield gap + text
        gap = "\n" if text.endswith("\n") else "\n\n"
    yield gap[1:] if on_screen else ""
