"""The turns of a transcript: paragraphs that open with a speaker's name and a colon."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from anaphor.analysis.given import SpokenWords
from anaphor.analysis.repairs import SURE
from anaphor.mentions.tree import Tree

_LONGEST_LABEL = 4
_LONGEST_OPENING = 10
_DECORATION = re.compile(r"[\W_]+|[\d:./]+|[ap]\.?m\.?")
"""Matches the tokens that may surround a speaker's name: a time stamp, brackets, or markup for bold type."""


class Turn(NamedTuple):
    """One turn of a transcript. `label`, the speaker's name before the colon, `head` and `end` are word indices."""

    label: range
    """If the name stands elsewhere, as in the headers of a mail, this is the empty range before the turn."""
    head: int
    """The head word of the label."""
    end: int
    speaker: str
    """The label in lower case."""
    addressee: int = -1
    """The head word of the addressee's name, if the document gives one."""


def find_turns(tree: Tree) -> list[Turn]:
    """Return the turns of a transcript.

    Unless the document's format shows where they end, each turn lasts until the next one begins, and the last turn ends
    with its paragraph.
    """
    words = tree.analysis.words
    if isinstance(words, SpokenWords):
        return _given_turns(tree, words)
    edges = words.paragraph_edges
    if not (labels := _likely_labels(tree, edges)):
        return []
    last = next(edge for edge in edges if edge > labels[-1].start)
    return [
        Turn(label, _head(tree, label), end, _name(tree, label))
        for label, end in zip(labels, [*(label.start for label in labels[1:]), last], strict=True)
    ]


def mark_parties(tree: Tree) -> None:
    """Make sure that each speaker and addressee whom the document's format names becomes a mention."""
    if isinstance(words := tree.analysis.words, SpokenWords):
        turns, odds = _given_turns(tree, words), tree.analysis.heads_mention
        heads = [head for turn in turns for head in (turn.head, turn.addressee) if head >= 0]
        odds[heads, :, 0] = np.maximum(odds[heads, :, 0], SURE)


def _given_turns(tree: Tree, words: SpokenWords) -> list[Turn]:
    turns = []
    for speaker, addressee, start, end in words.turns:
        name = range(*speaker)
        label = name if start - name.stop <= len(":") else range(start, start)
        hearer = _head(tree, range(*addressee)) if addressee else -1
        turns.append(Turn(label, _head(tree, name), end, _name(tree, name), hearer))
    return turns


def _head(tree: Tree, name: range) -> int:
    outermost = [word for word in name if tree.parents[word] not in name]
    return next((word for word in outermost if tree.tags[word] != "PUNCT"), name.start)


def _name(tree: Tree, label: range) -> str:
    return " ".join(tree.forms[label.start : label.stop])


def _likely_labels(tree: Tree, edges: list[int]) -> list[range]:
    """Return the paragraph openings that are likely to be speaker labels.

    A label must name a person, so "Note:" and "Step 2:" do not count, however often they occur.
    """
    found = [label for start, end in pairwise(edges) if (label := _label(tree, start, end))]
    language, counts, types = tree.language, Counter(_name(tree, label) for label in found), tree.analysis.types

    def is_person(label: range) -> bool:
        first = tree.forms[label.start].rstrip(".")
        if len(label) == 1 and first in language.common_words:
            return False  # The German email headers "Von:" and "An:" would otherwise pass as first names.
        if first in language.speaker_roles or first in language.titles or language.first_name_gender(first):
            return len(found) > 1 or not language.wordnet().senses(first) or tree.tags[label.start] == "PROPN"
        is_name = tree.tags[label.start] == "PROPN" and bool(types[label.start : label.stop].among("person").any())
        is_unknown = not language.wordnet().senses(first) and first not in language.common_words
        return is_name or (is_unknown and len(found) > 1 and (len(label) == 1 or counts[_name(tree, label)] > 1))

    speakers = {_name(tree, label) for label in found if is_person(label)}
    is_dialogue = any(counts[name] > 1 for name in speakers)
    # If there are only two different labels and a known speaker recurs, a one-word label names the other speaker.
    others = {name for name in counts if is_dialogue and len(counts) == 2 and " " not in name}
    return [label for label in found if _name(tree, label) in speakers | others]


def _label(tree: Tree, start: int, end: int) -> range | None:
    opening = tree.forms[start : min(start + _LONGEST_OPENING, end - 1)]
    own: list[int] = []
    for word, form in enumerate(opening, start):
        if form == ":" and own:
            return range(own[0], own[-1] + 1) if own[-1] - own[0] < _LONGEST_LABEL else None
        if not _DECORATION.fullmatch(form) or (own and form.isdigit()):
            if own and not (tree.tags[word] in ("PROPN", "NUM") or tree.analysis.words.forms[word][0].isupper()):
                return None
            own.append(word)
    return None
