"""Options that several subcommands share."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from anaphor.errors import AnaphorError, InputError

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
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

STREAM = Path("-")


def keep_apart(inputs: Iterable[Path], output: Path) -> None:
    """Refuse to write over an input."""
    if output.is_file() and any(path.is_file() and path.samefile(output) for path in inputs):
        raise InputError.at(output, None, "this is an input; write to another file")


def need_extra(extra: str, *modules: str) -> None:
    """Say what to install, if one of the modules is missing."""
    if missing := [name for name in modules if not find_spec(name)]:
        raise AnaphorError(
            f"this needs {', '.join(missing)}: install the {extra} extra, as in pip install '.[{extra}]'"
        )
