"""A model's ranker with a user's own rules added."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from anaphor.errors import InputError
from anaphor.features.feature import Feature
from anaphor.features.own import Constraint, NameGroups, Phrase, aliases_bond, apart_constraint
from anaphor.linking.closest_first import PairClassifier
from anaphor.linking.ranker import Ranker
from anaphor.markables.table import KINDS

Constraints = Sequence[Constraint | Callable[[Phrase, Phrase], object]]


def tailored(
    ranker: Ranker | PairClassifier, constraints: Constraints, aliases: NameGroups, apart: NameGroups
) -> Ranker | PairClassifier:
    """The user's hard constraints come first, so that they are the reason given, and hold against the bonds too."""
    if not (constraints or aliases or apart):
        return ranker
    if not isinstance(ranker, Ranker):
        raise InputError(f"constraints, aliases and apart need a ranker, which {ranker.system.name} has not")
    system, stored = ranker.system, ranker.to_dict()
    hard, soft = [apart_constraint(apart)] if apart else [], list[Feature]()
    for own in (item if isinstance(item, Constraint) else Constraint(item) for item in constraints):
        feature, taken = own.feature(), [f.name for f in (*system.constraints, *system.link_features, *hard, *soft)]
        if feature.name in taken:
            feature = replace(feature, name=f"{feature.name}_{len(hard) + len(soft) + 1}")
        if own.weight is None:
            hard.append(feature)
        else:
            soft.append(feature)
            stored["link"][feature.name] = {"broken": [own.weight] * len(KINDS)}
    system = replace(
        system,
        hard=(*hard, *system.hard),
        soft=(*system.soft, *soft),
        forcing=(*hard, *system.forcing) if system.forcing else (),
        bonds=(aliases_bond(aliases), *system.bonds) if aliases else system.bonds,
        absolute=tuple(hard),
    )
    return Ranker.from_dict(system, stored)
