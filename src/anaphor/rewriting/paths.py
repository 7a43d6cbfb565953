"""Path confidence: how likely two mentions of a chain are to corefer, by the links on the path between them."""

from collections.abc import Callable, Sequence

from anaphor.linking.clustering import Chains

_FURTHER = 0.5
"""The power to which a link counts that is not the mention's own. Errors along a chain are far from independent."""


def most_confident(
    chains: Chains, members: Sequence[int], is_source: Callable[[int], bool]
) -> dict[int, tuple[float, int]]:
    """For each member, the source with the most confident path, and the product of the confidences on that path."""
    onward = {k: (1.0, k) if is_source(k) else (0.0, k) for k in members}
    found = dict(onward)

    def follow(known: int, other: int, confidence: float) -> None:
        sure, source = onward[known]
        found[other] = max(found[other], (sure * confidence, source))
        onward[other] = max(onward[other], (sure * confidence ** (1 if known == source else _FURTHER), source))

    for k in reversed(members[1:]):
        follow(k, chains.antecedents[k], chains.confidences[k])
    for k in members[1:]:
        follow(chains.antecedents[k], k, chains.confidences[k])
    return found
