"""Adds a user's own rules to a model's ranker."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from anaphor.errors import InputError
from anaphor.features.feature import Feature
from anaphor.features.user_rules import Constraint, MentionFacts, NameGroups, aliases_rule, apart_constraint
from anaphor.linking.ranker import Linker, Ranker
from anaphor.mentions.table import KINDS

Constraints = Sequence[Constraint | Callable[[MentionFacts, MentionFacts], object]]


def with_user_rules(ranker: Linker, constraints: Constraints, aliases: NameGroups, apart: NameGroups) -> Linker:
    """Return the ranker with the user's constraints, aliases and names to keep apart added to it.

    The user's hard constraints are put first, so that an explanation gives them as the reason for a removal. They also
    override must-link constraints.
    """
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
        must_links=(aliases_rule(aliases), *system.must_links) if aliases else system.must_links,
        absolute=tuple(hard),
    )
    return Ranker.from_dict(system, stored)
