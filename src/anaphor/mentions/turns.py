"""The turns of a transcript: paragraphs that open with a speaker's name and a colon."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from anaphor.analysis.words import PARAGRAPH
from anaphor.mentions.tree import Tree

_LONGEST_LABEL = 4
_LONGEST_OPENING = 10
_DECORATION = re.compile(r"[\W_]+|[\d:./]+|[ap]\.?m\.?")
"""A time stamp, brackets or the marks for bold type."""


class Turn(NamedTuple):
    """Word indices."""

    label: range
    head: int
    """That of the label."""
    end: int
    speaker: str
    """The label in lower case."""


def find_turns(tree: Tree) -> list[Turn]:
    """A turn lasts until the next one. The last ends with its paragraph, unless the caller gave the turns."""
    words = tree.analysis.words
    edges = [*np.flatnonzero(words.gaps == PARAGRAPH).tolist(), len(words)]
    labels = [range(*label) for label in words.labels] or _likely_labels(tree, edges)
    if not labels:
        return []
    last = len(words) if words.labels else next(edge for edge in edges if edge > labels[-1].start)
    return [
        Turn(label, next((w for w in label if tree.parents[w] not in label), label.start), end, _name(tree, label))
        for label, end in zip(labels, [*(label.start for label in labels[1:]), last], strict=True)
    ]


def _name(tree: Tree, label: range) -> str:
    return " ".join(tree.forms[label.start : label.stop])


def _likely_labels(tree: Tree, edges: list[int]) -> list[range]:
    """A label must be a person's. "Note:" and "Step 2:" are not, however often they come."""
    found = [label for start, end in pairwise(edges) if (label := _label(tree, start, end))]
    language, counts, types = tree.language, Counter(_name(tree, label) for label in found), tree.analysis.types

    def is_person(label: range) -> bool:
        first = tree.forms[label.start].rstrip(".")
        if len(label) == 1 and first in language.common_words:
            return False  # The headers of German mail, "Von:" and "An:", are first names too.
        if first in language.speaker_roles or first in language.titles or language.first_name_gender(first):
            return len(found) > 1 or not language.wordnet().senses(first) or tree.tags[label.start] == "PROPN"
        is_name = tree.tags[label.start] == "PROPN" and bool(types[label.start : label.stop].among("person").any())
        is_unknown = not language.wordnet().senses(first) and first not in language.common_words
        return is_name or (is_unknown and len(found) > 1 and (len(label) == 1 or counts[_name(tree, label)] > 1))

    speakers = {_name(tree, label) for label in found if is_person(label)}
    is_dialogue = any(counts[name] > 1 for name in speakers)
    # Among people who take turns, a single word that comes as seldom as they is one more of them.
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
