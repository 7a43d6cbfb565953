"""The `anaphor download` command."""

from pathlib import Path
from typing import Annotated

import typer

from anaphor.cli.messages import notify, progress


def download(
    model: Annotated[str, typer.Argument(metavar="NAME|FOLDER", help="A model that was trained on frozen layers.")],
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="FOLDER", help="Take model.safetensors from here, not from the hub."),
    ] = None,
) -> None:
    """Download a model's pretrained encoder, and quantise it into the cache.

    The encoder comes from its publisher. If the download is interrupted, run the same command again to resume it.
    """
    from anaphor.models.folder import SMOOTHING, open_model

    folder = open_model(model)
    if folder.frozen is None:
        notify(f"{model} needs no download")
        return
    with progress() as tell:
        folder.frozen.install(folder.path / SMOOTHING, source, tell)
    notify(f"{model} is ready; its encoder is in {folder.frozen.folder}")
