"""Entities from links, for formats that store only each mention's antecedent."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

Name = TypeVar("Name", bound=Hashable)


def components[Name: Hashable](names: Iterable[Name], links: Iterable[tuple[Hashable, Hashable]]) -> list[list[Name]]:
    """The names, grouped as the links connect them. A link may pass through something that is not named."""
    leader: dict[Hashable, Hashable] = {}

    def find(name: Hashable) -> Hashable:
        while (above := leader.get(name, name)) != name:
            leader[name], name = leader.get(above, above), above
        return name

    for one, other in links:
        leader[find(one)] = find(other)
    groups = defaultdict(list)
    for name in names:
        groups[find(name)].append(name)
    return list(groups.values())
