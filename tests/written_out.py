"""Documents whose trees are written out, so that rules are tested without a live parser."""

import numpy as np

from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import MORPHOLOGY, RELATIONS, SCHEMES, TAGS, TYPES, Column
from anaphor.analysis.repairs import repair
from anaphor.analysis.words import adopt_words
from anaphor.formats.spacing import as_typed
from anaphor.lang import LANGUAGES
from anaphor.mentions import detection
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree


def parse(*sentences, lang="en"):
    """A tree from words written `form/TAG/parent/relation`, with parents counted from 1 in their sentence.

    Further parts give an entity type or morphological values: `boats/NOUN/2/obj/object/Plur`.
    A `[` before a word and a `]` after one mark a mention. Returns the tree and the marked spans.
    """
    rows, firsts, parents, spans, opened = [], [], [], [], []
    for sentence in sentences:
        firsts.append(len(rows))
        for word in sentence.split():
            opened += [len(rows)] * (len(word) - len(word.lstrip("[")))
            rows.append(word.strip("[]").split("/"))
            spans += [(opened.pop(), len(rows)) for _ in range(len(word) - len(word.rstrip("]")))]
            parents.append(firsts[-1] + int(rows[-1][2]) - 1 if rows[-1][2] != "0" else -1)
    words = adopt_words(*as_typed([row[0] for row in rows], firsts))

    def extra(labels):
        return Column.of(labels, (next((part for part in row[4:] if part in labels), "") for row in rows))

    analysis = Analysis(
        words=words,
        vectors=np.zeros((len(rows), 1)),
        sentences=np.cumsum(words.opens_sentence) - 1,
        tags=Column.of(TAGS, (row[1] for row in rows)),
        morphology={name: extra(values) for name, values in MORPHOLOGY.items()},
        parents=np.array(parents),
        relations=Column.of(RELATIONS, (row[3] for row in rows)),
        types=extra(TYPES),
        heads_mention=np.zeros((len(rows), len(SCHEMES), 2)),
    )
    repair(analysis, LANGUAGES[lang])
    return Tree(analysis, LANGUAGES[lang]), spans


def mentions_of(*sentences, lang="en"):
    """The marked mentions, in text order."""
    tree, spans = parse(*sentences, lang=lang)
    return Mentions(tree, detection.given(tree, spans))


def value(feature, m, anaphor, candidate):
    """The name of a pair feature's value."""
    found = feature.function(m, np.array([[anaphor]]), np.array([[candidate]]))
    return feature.values[int(np.ravel(found)[0])]


def person(name, parent, relation, place=1):
    """A name of several words, the first of which stands at `place`."""
    first, *rest = name.split()
    return (
        "[" + " ".join([f"{first}/PROPN/{parent}/{relation}/person", *(f"{w}/PROPN/{place}/flat" for w in rest)]) + "]"
    )
