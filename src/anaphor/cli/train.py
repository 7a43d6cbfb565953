"""`anaphor train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from anaphor.cli import options
from anaphor.cli.messages import notify, progress
from anaphor.errors import InputError

_LINES_A_STAGE = 20


def train(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The model folder to make.")],
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="Annotated files or folders to fine-tune on.")
    ] = None,
    corpora: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Rebuild the default model from these corpora instead.")
    ] = None,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    epochs: Annotated[
        float | None, typer.Option(min=0.001, help="5 when fine-tuning; with --corpora a factor on the recipe's.")
    ] = None,
    rate: Annotated[float, typer.Option(min=0, help="The learning rate when fine-tuning.")] = 1e-4,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: Annotated[
        str, typer.Option(metavar="auto|cpu|cuda", help="A GPU by default, where there is one.")
    ] = "auto",
    work: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For checkpoints; FOLDER.work by default.")
    ] = None,
) -> None:
    """Fine-tune a model on your files, or rebuild the shipped one. The same command again resumes."""
    if bool(files) == bool(corpora):
        raise InputError("name either files to fine-tune on, or --corpora")
    options.need_new_folder(output)
    options.need_extra("train", "torch", "onnx", "transformers")
    from anaphor.training import recipe
    from anaphor.training.loop import Run

    with progress() as tell:

        def report(stage: str, done: int, steps: int, losses: dict[str, float]) -> None:
            state = f"{stage}: loss {sum(losses.values()):.3f}"
            tell(state, done, steps)
            if not sys.stderr.isatty() and (done == steps or done % max(steps // _LINES_A_STAGE, 1) == 0):
                notify(f"{state}, step {done} of {steps}")

        run = Run(work or Path(f"{output.absolute()}.work"), seed, device, report)
        if corpora:
            recipe.rebuild(corpora, output, run, epochs or 1.0)
        else:
            recipe.fine_tune(files or [], output, run, model, lang, scheme, epochs or 5.0, rate)
    notify(f"wrote {output}; the checkpoints in {run.work} can be deleted")
