"""Grouping linked mentions into entities, for formats that store only each mention's antecedent."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

Name = TypeVar("Name", bound=Hashable)


def components[Name: Hashable](names: Iterable[Name], links: Iterable[tuple[Hashable, Hashable]]) -> list[list[Name]]:
    """Group the names into the connected components that the links form.

    Two names may be connected through an item that is not in `names`. Such items are left out of the result.
    """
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
