"""Aligning the mentions of the response with those of the key, in the same way as the CorefUD scorer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from anaphor.formats.annotated import Annotated, Chains, EmptyNode, Node, Span
from anaphor.scoring.matching import Pair, best_matching
from anaphor.scoring.scores import Settings

Item = TypeVar("Item")

_EXACT_DEPENDENCY = 10
_TIE = 1e-5


@dataclass(frozen=True)
class Aligned:
    """The key and response clusters of one document, as lists of mention numbers.

    A key mention and a response mention that are aligned with each other have the same number.
    """

    document: Annotated
    """The document as it appears in the key."""
    spans: list[Span]
    """The span of each mention, indexed by the mention's number."""
    key: list[list[int]]
    response: list[list[int]]


def tidy[Item](
    clusters: Iterable[Iterable[Item]], singletons: bool, name: Callable[[Item], Hashable] = lambda mention: mention
) -> list[list[Item]]:
    """Remove repeated mentions from the clusters, and then remove singletons unless `singletons` is true.

    A repeated mention is kept only in the first cluster that has it.
    """
    seen: set[Hashable] = set()
    kept = []
    for cluster in clusters:
        own = []
        for mention in cluster:
            if (known_as := name(mention)) not in seen:
                seen.add(known_as)
                own.append(mention)
        if len(own) > (0 if singletons else 1):
            kept.append(own)
    return kept


def align(key: Annotated, response: Annotated, settings: Settings) -> Aligned:
    """Align the mentions of a key document and a response document.

    Both must have the same words, and their spans must already have heads if the matching needs them.
    """
    chains: Chains | list[list[Span]] = key.chains
    if any(span.optional for chain in chains for span in chain):
        tried = _align(key, response, chains, settings)
        found = {tried.spans[number] for cluster in tried.response for number in cluster}
        chains = [[span for span in chain if not span.optional or span in found] for chain in chains]
    return _align(key, response, chains, settings)


def _align(key: Annotated, response: Annotated, chains: Sequence[Sequence[Span]], settings: Settings) -> Aligned:
    sides = [tidy(side, settings.singletons, _words) for side in (chains, response.chains)]
    wanted, given = (sorted((span for chain in side for span in chain), key=_order) for side in sides)
    partner: dict[int, int] = {}

    def pair_off(weights: Callable[[dict[int, Span], dict[int, Span]], Iterable[tuple[Pair, float]]]) -> None:
        taken = set(partner.values())
        free_wanted = {k: span for k, span in enumerate(wanted) if k not in taken}
        free_given = {r: span for r, span in enumerate(given) if r not in partner}
        partner.update((r, k) for k, r in best_matching(_earlier_first(weights(free_wanted, free_given))))

    if settings.zeros == "dependent" and key.empty_nodes and response.empty_nodes:
        pair_off(lambda ks, rs: _zero_weights(_zeros(ks, key), _zeros(rs, response)))
    taken = set(partner.values())
    by_words = {_words(span): k for k, span in enumerate(wanted) if k not in taken}
    for r, span in enumerate(given):
        k = by_words.get(_words(span))
        if k is not None and r not in partner and (settings.match != "head" or wanted[k].head == span.head):
            partner[r] = k
    if settings.match != "exact":
        pair_off(_head_weights if settings.match == "head" else _partial_weights)

    key_number = {_words(span): k for k, span in enumerate(wanted)}
    response_number = {_words(span): partner.get(r, len(wanted) + r) for r, span in enumerate(given)}
    return Aligned(
        key,
        wanted + given,
        [[key_number[_words(span)] for span in chain] for chain in sides[0]],
        [[response_number[_words(span)] for span in chain] for chain in sides[1]],
    )


def _earlier_first(weights: Iterable[tuple[Pair, float]]) -> dict[Pair, float]:
    """Lower the weights slightly so that, of two equally good partners, the one earlier in the text is chosen."""
    rivals, lowered = Counter[tuple[int, int]](), {}
    for pair, weight in sorted(weights):
        lowered[pair] = weight - _TIE * (rivals[0, pair[0]] + rivals[1, pair[1]])
        rivals.update(enumerate(pair))
    return lowered


def _words(span: Span) -> Hashable:
    return (span.irregular,) if span.irregular else (span.start, span.end)


def _order(span: Span) -> tuple[float, float, int]:
    return span.nodes[0], span.nodes[-1], len(span.nodes)


def _covered(wanted: Span, given: Span) -> int:
    if wanted.irregular or given.irregular:
        return len(set(wanted.nodes).intersection(given.nodes))
    return min(wanted.end, given.end) - max(wanted.start, given.start)


def _head_weights(wanted: dict[int, Span], given: dict[int, Span]) -> Iterator[tuple[Pair, float]]:
    by_head = defaultdict(list)
    for k, span in wanted.items():
        by_head[span.head].append(k)
    for r, span in given.items():
        yield from (((k, r), _covered(wanted[k], span) / len(wanted[k].nodes)) for k in by_head[span.head])


def _partial_weights(wanted: dict[int, Span], given: dict[int, Span]) -> Iterator[tuple[Pair, float]]:
    """Yield the weight of each pair of mentions that match partially.

    The response mention must lie inside the key mention, and contain the key mention's head or one of its MIN spans.
    """
    by_start: dict[Node, list[tuple[int, Node]]] = defaultdict(list)
    for k, span in wanted.items():
        for start, end in span.minimal:
            by_start[start].append((k, end - 1))
        if not span.minimal and span.head is not None:
            by_start[span.head].append((k, span.head))
    for r, span in given.items():
        for k, last in (item for node in span.nodes for item in by_start.get(node, ())):
            if last <= span.nodes[-1] and _covered(wanted[k], span) == len(span.nodes):
                yield (k, r), len(span.nodes) / len(wanted[k].nodes)


def _zeros(spans: dict[int, Span], document: Annotated) -> dict[int, EmptyNode]:
    heads = {k: span.head for k, span in spans.items() if span.head is not None}
    return {k: document.empty_nodes[head] for k, head in heads.items() if head in document.empty_nodes}


def _zero_weights(wanted: dict[int, EmptyNode], given: dict[int, EmptyNode]) -> Iterator[tuple[Pair, float]]:
    """Yield a weight for pairs of zero mentions in the same sentence, according to how alike their dependencies are."""
    by_sentence = defaultdict(list)
    for k, zero in wanted.items():
        by_sentence[zero.sentence].append(k)
    for r, zero in given.items():
        for k in by_sentence[zero.sentence]:
            own, other = wanted[k].dependencies, zero.dependencies
            if parents := _f1({parent for parent, _ in own}, {parent for parent, _ in other}):
                yield (k, r), _EXACT_DEPENDENCY * _f1(set(own), set(other)) + parents


def _f1[Item](one: set[Item], other: set[Item]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)
