"""The stages in which the shipped network and its teachers are trained. `scale` is a factor on all epochs."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from anaphor.training.examples import Example
from anaphor.training.large_encoder import ENCODERS, FIXED
from anaphor.training.loop import Mix, Stage
from anaphor.training.losses import step_losses
from anaphor.training.material import Material, hold_back
from anaphor.training.teacher import Teacher

_TWIN_RATES = (2e-4, 1.7e-4, 1.1e-4, 5e-5, 0.0)


def _scaled(mix: Mix, scale: float) -> Mix:
    return [(examples, scale * epochs) for examples, epochs in mix]


def unaided(data: Material, scale: float) -> tuple[Stage, Stage, Stage]:
    """Trees first, as links need them; then links; and, once the ranker is fitted, the documents held back for it."""
    (gum, held_gum), (litbank, held_litbank) = hold_back(data.gum), hold_back(data.litbank)
    syntax = [(gum, 1.5), (data.ewt, 2.5), (data.german, 2.5)]
    links = [(gum, 9), (litbank, 3.2), (data.tne, 1), (data.gap, 1), (data.ewt, 3.5), (data.german, 5)]
    final = [
        *((gum, 6), (held_gum, 8), (litbank, 2.2), (held_litbank, 3.5), (data.tne, 0.6), (data.gap, 1.6)),
        *((data.drama, 1), (data.ewt, 2), (data.german, 4)),
    ]
    return (
        Stage("syntax", _scaled(syntax, scale), (2.5e-4, 2.5e-4), partial(step_losses, links=False)),
        Stage("links", _scaled(links, scale), (2.5e-4, 1e-4)),
        Stage("final", _scaled(final, scale), (1.3e-4, 0.0)),
    )


def _of_teacher(name: str, mix: Mix, rates: tuple[float, float], fixed: int, *tasks: str) -> Stage:
    return Stage(name, mix, rates, partial(Teacher.losses, fixed=fixed, tasks=tasks))


def link_teacher(data: Material, scale: float) -> tuple[Stage, ...]:
    """The link networks learn on the fixed encoder, which is quick; then its upper layers learn too."""
    mix = _scaled([(data.gum, 3), (data.litbank, 1), (data.gap, 1)], scale)
    return (
        _of_teacher("teacher-heads", mix, (2.5e-4, 1e-4), ENCODERS["en"].layers, "links"),
        _of_teacher("teacher", mix, (9e-5, 0.0), FIXED, "links"),
    )


def phrase_teacher(data: Material, scale: float) -> tuple[Stage, ...]:
    """The same teacher learns to find mentions and their spans."""
    alone, together = [(data.gum, 2), (data.litbank, 3)], [(data.gum, 1), (data.litbank, 1.7), (data.gap, 0.7)]
    return (
        _of_teacher("teacher-phrases", _scaled(alone, scale), (2.5e-4, 1e-4), ENCODERS["en"].layers, "phrases"),
        _of_teacher("teacher-all", _scaled(together, scale), (8e-5, 0.0), FIXED, "phrases", "links"),
    )


def german_teacher(data: Material, scale: float) -> tuple[Stage, ...]:
    """In the same two steps, mostly from English, on a multilingual encoder."""
    both = [(data.gap[::2], 1), (data.tne[:600], 1)]
    heads, upper = [(data.gum, 3), *both, (data.drama[::5], 1.5)], [(data.gum, 2), *both, (data.drama[::5], 1)]
    return (
        _of_teacher("german-heads", _scaled(heads, scale), (2.5e-4, 5e-5), ENCODERS["de"].layers, "links"),
        _of_teacher("german-teacher", _scaled(upper, scale), (1e-4, 0.0), FIXED, "links"),
    )


def student(data: Material, taught: Sequence[Example], scale: float) -> Stage:
    """The model-labelled text, with enough of the annotated for spans and for both languages' trees to last."""
    return Stage("student", _scaled([(taught, 1.6), (data.gum, 3), (data.german, 3)], scale), (1.8e-4, 0.0))


def twins(
    data: Material, first: Sequence[Example], second: Sequence[Example], german: Sequence[Example], scale: float
) -> Iterator[list[Stage]]:
    """Rounds in which two copies of the student each learn from texts of their own, and are then averaged."""
    mix = [
        *((first, 0.15), (second, 0.45), (german, 0.3)),
        *((data.gum, 0.7), (data.litbank, 0.2), (data.german, 0.8), (data.drama, 0.025)),
    ]
    for number, rates in enumerate(pairwise(_TWIN_RATES), 1):
        yield [Stage(f"twins-{number}{name}", _scaled(mix, scale), rates) for name in "ab"]
