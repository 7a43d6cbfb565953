"""Finds a mention's span, given its head word."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from anaphor.analysis import trees
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.backend import Backend
from anaphor.analysis.labels import RELATIONS, SCHEMES

REACH = (24, 64)
"""The greatest number of words that a mention can cover to the left and to the right, each counting the head."""
BRANCHES = len(RELATIONS) + 2

_BLOCK = 256
_RULED_OUT = 1e3


@dataclass(frozen=True)
class Edges:
    """The words at which the mentions in one block of text could begin and end."""

    block: slice
    """The range of words that the block covers."""
    mentions: slice
    possible: np.ndarray
    """[mentions, 2, reach]: whether the word that many steps to the left or right of the head may be the edge."""
    inputs: dict[str, np.ndarray]
    """The span network's inputs, with a row for each true cell of `possible`."""


def possible_edges(analysis: Analysis, heads: np.ndarray, coordinated: np.ndarray) -> Iterator[Edges]:
    """Yield the possible edges of the mentions, block by block, with what the tree says about each edge.

    The mentions must be in the order of their heads.
    """
    units = trees.parse_units(trees.changes(analysis.sentences))
    for block in trees.blocks(units, _BLOCK):
        mentions = slice(*np.searchsorted(heads, [block.start, block.stop]))
        if not len(own := heads[mentions]):
            continue
        left = own - np.searchsorted(units, units[own]) + 1
        right = np.searchsorted(units, units[own], side="right") - own
        possible = np.arange(max(REACH)) < np.minimum(np.stack([left, right], axis=1), REACH)[:, :, None]
        mention, side, steps = np.nonzero(possible)
        head, direction = own[mention], 2 * side - 1
        edge = head + direction * steps
        branch = trees.branches(analysis.parents, head, edge)
        relation = np.where(branch < 0, len(RELATIONS) + (steps == 0), analysis.relations.codes[branch])
        following = np.arange(1 - len(steps), 1)
        is_last = steps[following] == 0
        inputs = {
            "heads": own - block.start,
            "coordinated": coordinated[mentions].astype(np.int64),
            "mention": mention,
            "side": side,
            "steps": steps,
            "edge": edge - block.start,
            "beyond": np.where(is_last, block.stop, edge + direction) - block.start,
            "branch": relation,
            "next_branch": np.where(is_last, BRANCHES - 1, relation[following]),
            "ends_branch": (is_last | (branch != branch[following])).astype(np.int64),
        }
        yield Edges(block, mentions, possible, inputs)


def find_spans(
    backend: Backend, analysis: Analysis, heads: np.ndarray, coordinated: np.ndarray, scheme: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the index of each mention's first word, and the index after its last word."""
    least_right = _least_right(analysis, heads, coordinated, SCHEMES[scheme])

    def choose(edges: Edges) -> np.ndarray:
        vectors = analysis.vectors_of(edges.block)
        scores = np.full(edges.possible.shape, -np.inf, dtype=np.float32)
        scores[edges.possible] = backend.run("spans", vectors=vectors, scheme=np.array([scheme]), **edges.inputs)[0]
        scores[:, 1][np.arange(max(REACH)) < least_right[edges.mentions, None]] -= _RULED_OUT
        return scores.argmax(axis=2)

    chosen = backend.map(choose, possible_edges(analysis, heads, coordinated))
    steps = np.concatenate([np.zeros((0, 2), dtype=np.int64), *chosen])
    left: np.ndarray = np.maximum(steps[:, 0], _ends_a_name(analysis, heads))
    ends: np.ndarray = heads + steps[:, 1] + 1
    return nest(heads, heads - left, ends)


def _ends_a_name(analysis: Analysis, heads: np.ndarray) -> np.ndarray:
    """Return whether the word before each head is a part of its name, which a mention must not cut."""
    before, is_name = np.maximum(heads - 1, 0), analysis.tags.among("PROPN")
    is_part = (analysis.parents[before] == heads) & analysis.relations[before].among("compound")
    return is_part & is_name[before] & is_name[heads]


def _least_right(analysis: Analysis, heads: np.ndarray, coordinated: np.ndarray, scheme: str) -> np.ndarray:
    """Return how many words each mention must extend right of its head to include what the span rules require."""
    steps = np.zeros(len(heads), dtype=np.int64)
    for rule in SPAN_RULES:
        is_wanted, applies = rule(analysis, coordinated, scheme)
        words, first = np.flatnonzero(is_wanted)[::-1], np.zeros(len(is_wanted) + 1, dtype=np.int64)
        first[analysis.parents[words]] = words
        steps = np.maximum(steps, (first[heads] - heads) * applies)
    return steps


type Reach = tuple[np.ndarray, np.ndarray | bool]
"""What a span rule returns: a mask of words and a mask of mentions.

A marked word must be included in the mention that its parent heads, provided that this mention is marked too.
"""


def second_conjunct(analysis: Analysis, coordinated: np.ndarray, scheme: str) -> Reach:
    """A coordination must include its second conjunct."""
    return analysis.relations.among("conj"), coordinated


def surname(analysis: Analysis, coordinated: np.ndarray, scheme: str) -> Reach:
    """A name must include its second word."""
    follows_parent = analysis.parents == np.arange(-1, len(analysis.parents) - 1)
    return analysis.relations.among("flat") & analysis.tags.among("PROPN") & follows_parent, True


def apposed_name(analysis: Analysis, coordinated: np.ndarray, scheme: str) -> Reach:
    """Under OntoNotes, a noun for a person must include a name in apposition to it: "his sister, Georgiana"."""
    is_person = analysis.tags.among("NOUN") & analysis.types.among("person")
    is_name = analysis.relations.among("appos") & analysis.tags.among("PROPN")
    return is_name & is_person[analysis.parents], scheme == "ontonotes"


SPAN_RULES = (second_conjunct, surname, apposed_name)


def nest(heads: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Shorten spans so that no two of them cross, and return the new starts and ends.

    Where two spans cross, the later one is cut at the end of the earlier one, and keeps the part that contains its
    head.
    """
    starts, ends = starts.copy(), ends.copy()
    waiting = sorted(zip(starts.tolist(), (-ends).tolist(), range(len(heads)), strict=True))
    around: list[int] = []
    while waiting:
        start, negative_end, mention = heappop(waiting)
        while around and around[-1] <= start:
            around.pop()
        if around and around[-1] < -negative_end and heads[mention] >= around[-1]:
            heappush(waiting, (around[-1], negative_end, mention))
            continue
        around.append(min([-negative_end, *around[-1:]]))
        starts[mention], ends[mention] = start, around[-1]
    return starts, ends
