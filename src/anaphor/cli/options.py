"""Options that several subcommands share."""

import os
import sys
from collections.abc import Collection, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from anaphor.errors import AnaphorError, InputError, check_choice

_OTHER_FORMATS = frozenset(
    [
        ".parquet",
        ".arrow",
        ".feather",
        ".csv",
        ".tsv",
        ".xlsx",
        ".xls",
        ".ods",
        ".docx",
        ".doc",
        ".odt",
        ".rtf",
        ".pdf",
        ".epub",
        ".xml",
        ".html",
        ".htm",
        ".yaml",
        ".yml",
        ".graphml",
        ".db",
        ".sqlite",
        ".pkl",
        ".pickle",
        ".zip",
        ".tar",
        ".xz",
        ".bz2",
        ".zst",
        ".png",
        ".svg",
    ]
)
"""File extensions that imply a format other than plain text."""


def _file(name: str | Path) -> Path:
    if str(name).endswith(("/", os.sep)) or Path(name).is_dir():
        # An InputError is a ValueError, which the option's parser would turn into a message of its own.
        raise AnaphorError(f"{name}: this names a folder; give -o the name of a file")
    return Path(name)


Model = Annotated[str, typer.Option(metavar="NAME|FOLDER", help="A shipped model, or a model folder.")]
Lang = Annotated[str, typer.Option(metavar="auto|en|de", help="The language; by default told from each text.")]
Scheme = Annotated[str, typer.Option(metavar="ontonotes|gum|litbank", help="Whose conventions say what corefers.")]
Output = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write here, not to standard output.", show_default=False, parser=_file
    ),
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
TextField = Annotated[str, typer.Option(metavar="NAME", help="The field or column that holds a row's text.")]
TextOrRows = Annotated[
    str | None, typer.Option("--to", metavar="text|jsonl", help="By default as the output's name shows, or text.")
]
Corrections = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A TOML file that names entities, joins aliases and keeps names apart."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

STREAM = Path("-")


def keep_apart(inputs: Iterable[Path], output: Path) -> None:
    """Raise an error if the output file is also an input, even one that the shell has redirected to standard input."""
    if output != STREAM and output.is_file():
        for path in (path for path in inputs if path == STREAM or path.exists()):
            if os.path.samestat(os.fstat(sys.stdin.fileno()) if path == STREAM else path.stat(), output.stat()):
                raise InputError.at(output, None, "this is an input; write to another file")


def output_format(to: str | None, output: Path, choices: Collection[str], inputs: Iterable[Path] = ()) -> str:
    """Return the output format: the value of `--to`, or else the format that the output's name implies, or else text.

    A name that implies a format outside `choices` is refused, unless one of the `inputs` has the same extension.
    """
    from anaphor.formats.table import TEXT, by_name, suffix_of

    if to is None:
        suffix = suffix_of(output)
        shown = "html" if suffix in (".html", ".htm") else suffix[1:] if suffix[1:] in choices else by_name(output)
        if shown and shown in choices:
            to = shown
        elif (shown or suffix in _OTHER_FORMATS) and suffix not in map(suffix_of, inputs):
            cause = f"this command does not write {suffix} files; it writes {', '.join(choices)}"
            raise InputError.at(output, None, cause)
    check_choice("--to", to or TEXT, choices)
    if to == "parquet":
        need_extra("parquet", "pyarrow")
        if output == STREAM and sys.stdout.isatty():
            raise InputError("Parquet is not for a terminal; name a file with -o")
    return to or TEXT


def need_new_folder(output: Path) -> None:
    """Raise an error if the output exists already, unless it is an empty folder."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError.at(output, None, "it exists already; name a new folder")


def need_extra(extra: str, *modules: str) -> None:
    """Raise an error that names the extra to install, if any of the modules is missing."""
    if missing := [name for name in modules if not find_spec(name)]:
        raise AnaphorError(
            f"this needs {', '.join(missing)}: install the {extra} extra, as in pip install '.[{extra}]'"
        )
