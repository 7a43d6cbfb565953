"""The `anaphor ray` command."""

import os
from pathlib import Path
from typing import Annotated

import typer

from anaphor.cli import options
from anaphor.cli.messages import notify
from anaphor.errors import AnaphorError, InputError


def ray(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="JSON Lines or Parquet: files or folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new folder for the results.")],
    address: Annotated[
        str | None,
        typer.Option(metavar="auto|HOST:PORT", help="A Ray cluster; by default RAY_ADDRESS, or this machine."),
    ] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help="One for each core by default.")] = None,
    rewrite: Annotated[bool, typer.Option("--rewrite", help="Add the rewritten text to each row.")] = False,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    singletons: options.Singletons = False,
    threshold: options.Threshold = 0.0,
    text_field: options.TextField = "text",
    source_format: options.From = None,
) -> None:
    """Resolve a corpus on Ray Data, reading JSON Lines or Parquet and writing the same format."""
    options.need_extra("ray", "ray", "pyarrow", "pandas")
    options.need_new_folder(output)
    import ray

    from anaphor.formats.files import expand
    from anaphor.integrations.private_ray import private_ray
    from anaphor.integrations.ray import Resolve
    from anaphor.integrations.ray_job import run

    files = [file for file in expand(inputs) if file.name != "_SUCCESS"]
    if len({file.suffix.lower() == ".parquet" for file in files}) != 1:
        raise InputError("name either Parquet files or others, not both")
    model = str(Path(model).absolute()) if Path(model).is_dir() else model
    settings = {"model": model, "lang": lang, "scheme": scheme, "singletons": singletons, "threshold": threshold}
    # Load the model once here, so that an invalid setting is reported once and not by every worker.
    Resolve(**settings)  # type: ignore[arg-type]
    address, quiet = (
        address or os.environ.get("RAY_ADDRESS") or "local",
        {"logging_level": "error", "log_to_driver": False},
    )
    try:
        with private_ray(**quiet) if address == "local" else ray.init(address, **quiet):
            errors = run(files, output, workers, source_format, text_field=text_field, rewrite=rewrite, **settings)
    except (ray.exceptions.RayError, ConnectionError, ValueError) as error:
        raise AnaphorError(f"Ray: {str(error).strip().splitlines()[-1]}") from error
    for message in errors:
        notify(message)
    if errors:
        raise typer.Exit(1)
