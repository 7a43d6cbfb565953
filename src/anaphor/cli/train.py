"""The `anaphor train` command."""

import sys
from pathlib import Path
from typing import Annotated, Any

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
        Path | None, typer.Option(metavar="FOLDER", help="Make a model from these corpora by a recipe instead.")
    ] = None,
    recipe: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="With --corpora: default, large, tune, refit or a file.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="With --corpora: try it on N short texts of each source.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="The model to fine-tune.")] = None,
    lang: Annotated[str | None, typer.Option(metavar="auto|en|de", help="The language of the files.")] = None,
    scheme: Annotated[str | None, typer.Option(metavar="ontonotes|gum|litbank", help="What the files teach.")] = None,
    rate: Annotated[float | None, typer.Option(min=0, help="The learning rate when fine-tuning.")] = None,
    epochs: Annotated[
        float | None, typer.Option(min=0.001, help="5 when fine-tuning; with --corpora a factor on the recipe's.")
    ] = None,
    processes: Annotated[int, typer.Option(metavar="N", min=1, help="Train N copies, and average their weights.")] = 1,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: Annotated[
        str, typer.Option(metavar="auto|cpu|cuda", help="A GPU by default, where there is one.")
    ] = "auto",
    work: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For checkpoints; FOLDER.work by default.")
    ] = None,
) -> None:
    """Fine-tune a model on your files, or build one from a recipe. Run the same command again to resume."""
    if bool(files) == bool(corpora):
        raise InputError("name either files to fine-tune on, or --corpora")
    of_tuning: dict[str, Any] = {"model": model, "lang": lang, "scheme": scheme, "rate": rate}
    for name, value in (of_tuning if corpora else {"recipe": recipe, "sample": sample}).items():
        if value is not None:
            raise InputError(f"--{name} applies only {'to fine-tuning' if corpora else 'with --corpora'}")
    if processes > 1 and sys.platform != "linux":
        raise InputError("--processes applies only on Linux")
    options.need_new_folder(output)
    options.need_extra("train", "torch", "onnx")
    from anaphor.training.building import build
    from anaphor.training.loop import Run
    from anaphor.training.recipe import read_recipe
    from anaphor.training.tuning import FEWEST_PARTS, fine_tune

    with progress() as tell:

        def report(stage: str, done: int, steps: int, losses: dict[str, float]) -> None:
            state = f"{stage}: loss {sum(losses.values()):.3f}" if losses else stage
            tell(state, done, steps)
            if (processes > 1 or not sys.stderr.isatty()) and (
                done == steps or done % max(steps // _LINES_A_STAGE, 1) == 0
            ):
                notify(f"{state}, step {done} of {steps}")

        run = Run(work or Path(f"{output.absolute()}.work"), seed, device, report, processes)
        if corpora:
            build(read_recipe(recipe or "default"), corpora, output, run, epochs or 1.0, sample)
        else:
            of_tuning["epochs"] = epochs
            given = {name: value for name, value in of_tuning.items() if value is not None}
            if gain := fine_tune(files or [], output, run, **given):
                scores = f"{100 * gain.before:.1f} before, {100 * gain.after:.1f} after"
                notify(f"CoNLL F1 on {gain.documents} held-out documents: {scores}")
            else:
                notify(f"there is no score, since that takes {FEWEST_PARTS} documents or more")
    notify(f"wrote {output}; the checkpoints in {run.work} can be deleted")
