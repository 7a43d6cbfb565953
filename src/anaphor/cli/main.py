"""The `anaphor` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import gc
import os
import signal
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from anaphor.cli import (
    characters,
    convert,
    download,
    experiment,
    explain,
    features,
    merge,
    ray,
    resolve,
    rewrite,
    score,
    serve,
    train,
)
from anaphor.cli.messages import notify
from anaphor.errors import AnaphorError
from anaphor.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    resolve.resolve,
    rewrite.rewrite,
    explain.explain,
    characters.characters,
    merge.merge,
    serve.serve,
    ray.ray,
    score.score,
    convert.convert,
    train.train,
    download.download,
    features.features,
):
    app.command()(command)
app.add_typer(experiment.app, name="experiment")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"anaphor {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Find which phrases of a text refer to the same thing."""


def main() -> None:
    """Run the command line. An error that the user can put right is reported in one line, with exit status 1."""
    # Collect garbage rarely: documents consist of many small objects, and hardly any of them are in a reference cycle.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Exit through an exception on SIGTERM, so that unfinished files are cleared away.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except AnaphorError as error:
        notify(str(error))
        sys.exit(1)
    except OSError as error:
        notify(f"{error.filename or 'output'}: {(error.strerror or str(error)).lower()}")
        # Discard further output, or Python would try the failed write again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
