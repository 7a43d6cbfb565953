"""A recipe: one TOML file that names the encoder, the corpora and the stages from which a model is made."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from anaphor.analysis.subwords import Windowing
from anaphor.errors import InputError, check_choice
from anaphor.formats.source import Source
from anaphor.training.sources import SOURCES

RECIPES = Path(__file__).parent / "recipes"


@dataclass(frozen=True)
class EncoderChoice:
    """A pretrained BERT or RoBERTa with XLM-R's kind of vocabulary, and how it is used."""

    name: str
    """The encoder's name on the Hugging Face hub, or the path of a folder that holds it."""
    revision: str
    layers: int
    """The number of the encoder's layers that are used, counted from the bottom."""
    frozen_layers: int = 0
    """How many of the used layers are not trained. They stay outside the model folder, and users download them."""
    pieces: int = 40_000
    """The maximum number of subwords that an encoder without frozen layers keeps in its vocabulary."""
    window: int = 256
    context: int = 0
    head_scale: int = 1

    @property
    def windowing(self) -> Windowing:
        """How a text is cut into windows for this encoder."""
        return Windowing(self.window, self.context, as_typed=self.frozen_layers > 0)


@dataclass(frozen=True)
class StageChoice:
    """The settings of one stage of training."""

    name: str
    epochs: Mapping[str, float]
    """For each source of examples, the number of passes over it."""
    rates: tuple[float, float]
    """The encoder's learning rate at the start and at the end."""
    head_rate: float = 4.0
    """The multiplier of the learning rate for the small networks above the encoder."""
    links: bool = True
    """Whether links are learnt in this stage. Linking needs trees, so a first stage learns those without links."""
    prune_to: int = 0
    """If this is not 0, the feed-forward layers are pruned to this many units before the stage starts."""
    teacher: str = ""
    """The model that gives soft labels to the sources that have no annotation."""


@dataclass(frozen=True)
class FittingChoice:
    """The settings for the final fitting, which is done on the exported model."""

    held_out: Mapping[str, float]
    """For some sources, the share of documents that are hidden from the networks and used to fit the ranker."""
    rewriting_precision: float = 0.9
    """The share of replacements on the dev set that should be right. The lowest threshold that reaches it is chosen."""
    prior_variances: Sequence[float] = (1e-7, 3e-4, 3e-3, 3e-2)
    """The prior variances to try, which limit how far the ranker's weights may move.

    The dev sets choose among them. The first is so small that only the weights of rules move.
    """


@dataclass(frozen=True)
class Recipe:
    """The plan for making a model. Training starts either from a pretrained `encoder` or from the model `start`."""

    fitting: FittingChoice
    encoder: EncoderChoice | None = None
    start: str = ""
    stages: tuple[StageChoice, ...] = field(default=())

    @property
    def sources(self) -> list[str]:
        """The names of all the sources that the recipe reads."""
        return list(dict.fromkeys([*(name for own in self.stages for name in own.epochs), *self.fitting.held_out]))


def read_recipe(name: str | PathLike[str]) -> Recipe:
    """Read a recipe, given the name of a shipped recipe or the path of a TOML file."""
    shipped = sorted(path.stem for path in RECIPES.glob("*.toml"))
    path = RECIPES / f"{name}.toml" if name in shipped else Path(name)
    if not path.is_file():
        raise InputError(f"{name}: neither a file nor the name of a recipe ({', '.join(shipped)})")
    try:
        table = tomllib.loads(Source.open(path).text)
        parts = {
            "fitting": FittingChoice(**table.pop("fitting", {})),
            "encoder": EncoderChoice(**table.pop("encoder")) if "encoder" in table else None,
            "stages": tuple(StageChoice(**stage) for stage in table.pop("stage", ())),
        }
        recipe = Recipe(**parts, **table)  # type: ignore[arg-type]
        _check(recipe)
    except (TypeError, ValueError) as error:
        raise InputError.at(path, None, f"not a recipe: {str(error).replace('Choice.__init__()', ' table')}") from None
    return recipe


def _check(recipe: Recipe) -> None:
    if bool(recipe.encoder) == bool(recipe.start):
        raise InputError("give either an encoder or a model to start from")
    if recipe.encoder and not (0 <= recipe.encoder.frozen_layers < recipe.encoder.layers and recipe.stages):
        raise InputError("an encoder needs at least one layer that is not frozen, and a stage")
    if len({stage.name for stage in recipe.stages}) < len(recipe.stages):
        raise InputError("two stages have the same name")
    for source in recipe.sources:
        check_choice("source", source, SOURCES)
    for stage in recipe.stages:
        if bool(stage.teacher) != any(SOURCES[name].teach_as for name in stage.epochs):
            raise InputError(f"the stage {stage.name} must have a teacher if, and only if, it has unlabelled text")
