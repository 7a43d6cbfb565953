"""Options that several subcommands share."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from anaphor.errors import AnaphorError, InputError, check_choice

Model = Annotated[str, typer.Option(metavar="NAME|FOLDER", help="A shipped model, or a model folder.")]
Lang = Annotated[str, typer.Option(metavar="auto|en|de", help="The language; by default told from each text.")]
Scheme = Annotated[str, typer.Option(metavar="ontonotes|gum|litbank", help="Whose conventions say what corefers.")]
Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.", show_default=False)
]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="The input's format, if it is not told rightly from the file."),
]
Inputs = Annotated[
    list[Path] | None, typer.Argument(metavar="[INPUT]...", help="Files or folders; standard input if none.")
]
Singletons = Annotated[bool, typer.Option("--singletons", help="Keep entities that are mentioned once.")]
Threshold = Annotated[float, typer.Option(metavar="P", help="Make no link with a lower confidence.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="All available cores by default.")]
TextField = Annotated[str, typer.Option(metavar="NAME", help="The field of JSON Lines that holds the text.")]
TextOrRows = Annotated[
    str | None, typer.Option("--to", metavar="text|jsonl", help="By default as the output's name shows, or text.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

STREAM = Path("-")


def keep_apart(inputs: Iterable[Path], output: Path) -> None:
    """Refuse to write over an input."""
    exists = output.is_file()
    for path in inputs:
        if exists and path.is_file() and path.samefile(output):
            raise InputError.at(output, None, "this is an input; write to another file")


def text_or_rows(to: str | None, output: Path) -> str:
    """The choice of `--to`, where there are only these two."""
    from anaphor.formats.table import by_name

    to = to or ("jsonl" if by_name(output) == "jsonl" else "text")
    check_choice("--to", to, ("text", "jsonl"))
    return to


def need_new_folder(output: Path) -> None:
    """Refuse to write over anything but an empty folder."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError.at(output, None, "it exists already; name a new folder")


def need_extra(extra: str, *modules: str) -> None:
    """Say what to install, if one of the modules is missing."""
    if missing := [name for name in modules if not find_spec(name)]:
        raise AnaphorError(
            f"this needs {', '.join(missing)}: install the {extra} extra, as in pip install '.[{extra}]'"
        )
