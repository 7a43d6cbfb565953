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
    """Its name on the hub, or a folder."""
    revision: str
    layers: int
    """So many of its layers are used, from the bottom."""
    frozen_layers: int = 0
    """So many of those do not learn. They stay outside the model folder, and are downloaded by its users."""
    pieces: int = 40_000
    """An encoder without frozen layers keeps at most so many subwords."""
    window: int = 256
    context: int = 0
    head_scale: int = 1

    @property
    def windowing(self) -> Windowing:
        """How a text is cut for it."""
        return Windowing(self.window, self.context, as_typed=self.frozen_layers > 0)


@dataclass(frozen=True)
class StageChoice:
    """A stretch of training."""

    name: str
    epochs: Mapping[str, float]
    """For each source of examples, the number of passes over it."""
    rates: tuple[float, float]
    """The encoder's learning rate at the start and at the end."""
    head_rate: float = 4.0
    """The factor on that rate for the small networks."""
    links: bool = True
    """Whether links are learnt. They need trees, so a first stage learns those alone."""
    prune_to: int = 0
    """If given, the feed-forward layers are first pruned to so many units."""
    teacher: str = ""
    """The model whose soft labels the sources without annotation get."""


@dataclass(frozen=True)
class FittingChoice:
    """What is fitted last, on the exported model."""

    held_out: Mapping[str, float]
    """For some sources, the share of their documents that the networks never see, and the ranker is fitted on."""
    rewriting_precision: float = 0.9
    """The threshold of rewriting is the lowest at which this share of the replacements on dev is right."""
    prior_variances: Sequence[float] = (1e-7, 3e-4, 3e-3, 3e-2)
    """How far the ranker's weights may move. The dev sets choose one; with the first, only the rules' weights do."""


@dataclass(frozen=True)
class Recipe:
    """It starts either from a pretrained encoder or from a model."""

    fitting: FittingChoice
    encoder: EncoderChoice | None = None
    start: str = ""
    stages: tuple[StageChoice, ...] = field(default=())

    @property
    def sources(self) -> list[str]:
        """The names of all that it reads."""
        return list(dict.fromkeys([*(name for own in self.stages for name in own.epochs), *self.fitting.held_out]))


def read_recipe(name: str | PathLike[str]) -> Recipe:
    """A recipe of the package by its name, or a file."""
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
