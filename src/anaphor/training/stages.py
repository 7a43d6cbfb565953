"""The three stages in which the shipped network is trained."""

from functools import partial

from anaphor.training.loop import Stage
from anaphor.training.losses import step_losses
from anaphor.training.material import Material, hold_back


def stages(data: Material, scale: float = 1.0) -> tuple[Stage, Stage, Stage]:
    """Trees first, as links need them; then links; and, once the ranker is fitted, the documents held back for it."""
    (gum, held_gum), (litbank, held_litbank) = hold_back(data.gum), hold_back(data.litbank)
    syntax = [(gum, 1.5), (data.ewt, 2.5), (data.german, 2.5)]
    links = [(gum, 9), (litbank, 3.2), (data.tne, 1), (data.gap, 1), (data.ewt, 3.5), (data.german, 5)]
    final = [
        *((gum, 6), (held_gum, 8), (litbank, 2.2), (held_litbank, 3.5), (data.tne, 0.6), (data.gap, 1.6)),
        *((data.drama, 1), (data.ewt, 2), (data.german, 4)),
    ]
    syntax, links, final = ([(examples, scale * epochs) for examples, epochs in mix] for mix in (syntax, links, final))
    return (
        Stage("syntax", syntax, (2.5e-4, 2.5e-4), partial(step_losses, links=False)),
        Stage("links", links, (2.5e-4, 1e-4)),
        Stage("final", final, (1.3e-4, 0.0)),
    )
