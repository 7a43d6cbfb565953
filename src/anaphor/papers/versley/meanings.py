"""What Versley's bridging step knows of a mention's meaning: its semantic class, and its place in the wordnet."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import lru_cache

import numpy as np

from anaphor.analysis.labels import Column
from anaphor.lexicon.wordnet import Wordnet, ancestors
from anaphor.mentions.sets import Numbering
from anaphor.mentions.table import Mentions, derived
from anaphor.papers.versley import morphology
from anaphor.papers.versley.nominals import nominals

FAR = 6
"""The greatest distance between two senses. It also stands for senses that no shorter path connects."""
CLASSES = ("other", "PER", "ORG", "LOC", "EVT", "TMP")

_TYPES = ("", "person", "organization", "place", "event", "time")
"""The analyser's entity type for each of `CLASSES`."""
_TYPE_OF_WORDNET_CLASS = {
    "person": "person",
    "group": "organization",
    "place": "place",
    "event": "event",
    "time": "time",
}
_SEXES = {"en": {"feminine": "woman", "masculine": "man"}, "de": {"feminine": "frau", "masculine": "mann"}}
_OF_PLACES = {"en": ("near",), "de": ("in", "aus", "nach", "nahe")}
_CLEAR = 4
_TO_CLASS = 2
"""The most steps from a noun up to the noun for its semantic class."""
_SENSES = 3
_ABOVE = 40


class Meanings:
    """Each mention's semantic class, and its senses with their hypernyms."""

    def __init__(self, m: Mentions) -> None:
        wordnet, own = m.language.wordnet(), nominals(m)
        entries = [_entries(m, k, wordnet) for k in range(len(m))]
        types = [_type(wordnet, found, phrase.type) for found, phrase in zip(entries, m.phrases, strict=True)]
        self.types = types = _agreed(m, types, entries)
        """The analyser's entity types, as corrected by the wordnet and by the other mentions of a name."""
        self.classes = Column(CLASSES, np.array([_TYPES.index(type) if type in _TYPES else 0 for type in types]))
        self.is_unknown_name = own.is_name & np.array([not found for found in entries])

        paths = []
        for found, type, row, is_name in zip(entries, types, m.rows, self.is_unknown_name, strict=True):
            general = [(m.language.class_nouns.get(type, ""), 0 if is_name else _TO_CLASS)]
            sexes = _SEXES.get(m.language.code, {}) if type == "person" else {}
            general += [(noun, 1) for sex, noun in sexes.items() if row.likely_gender in ("", sex)]
            paths.append(_paths(wordnet, found, tuple(general)))
        self._senses = Numbering().sets([[(sense,) for sense in path] for path in paths], _ABOVE).members
        self._steps = np.full(self._senses.shape, FAR, dtype=np.int8)
        self._steps.T[self._senses.T > 0] = [step for path in paths for step in list(path.values())[:_ABOVE]]
        self._last: tuple[np.ndarray, np.ndarray, tuple[np.ndarray, np.ndarray]] | None = None

    def distances(self, i: np.ndarray, j: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return two wordnet distances between the mentions `i`, which is a column vector, and the mentions `j`.

        The first is the length of the shortest path between their senses. The second is that of the shortest path which
        leads only upwards, from a sense of `j` to a sense of `i`. The latest result is cached.
        """
        if not self._last or self._last[0] is not i or self._last[1] is not j:
            rows = np.arange(len(i))[:, None]
            table = np.full((len(i), int(self._senses.max()) + 1), FAR, dtype=np.int8)
            table[rows, self._senses[:, i]] = self._steps[:, i]
            own, other = table[rows, self._senses[:, j]], self._steps[:, j]
            self._last = i, j, (np.minimum((own + other).min(axis=0), FAR), np.where(own == 0, other, FAR).min(axis=0))
        return self._last[2]


meanings = derived(Meanings)

type Entries = tuple[tuple[str, int], ...]
"""The words of a wordnet that describe a mention, each with the number of steps up from the mention to that word."""


def _entries(m: Mentions, mention: int, wordnet: Wordnet) -> Entries:
    """Look up a mention's name and its head nouns. A compound counts as one step below the noun in which it ends."""
    tree, name, found = m.tree, " ".join(nominals(m).names[mention]), []
    is_place_or_group = any(wordnet.semantic_class(sense) in ("place", "group") for sense in wordnet.senses(name)[:1])
    if name and (is_place_or_group or not m.is_personal_name[mention]):
        found.append((name, 0))
    for word in nominals(m).nouns[mention]:
        lemma = morphology.lemma(tree, word)
        wholes = dict.fromkeys((lemma, morphology.written(tree, word), morphology.masculine(tree, lemma)))
        found += [(whole, 0) for whole in wholes if wordnet.senses(whole)][:1]
        shorter = (ending for whole in wholes for ending in morphology.endings(tree, whole)[1:])
        found += [(head, 1) for head in (*shorter, tree.lemma(word)) if head not in wholes and wordnet.senses(head)][:1]
    return tuple(entry for entry in found if wordnet.senses(entry[0]))


def _type(wordnet: Wordnet, entries: Entries, predicted: str) -> str:
    """Return the analyser's entity type if a sense of the head bears it out, and otherwise the first sense's type."""
    for lemma, _ in entries:
        if classes := list(filter(None, map(wordnet.semantic_class, wordnet.senses(lemma)[:_SENSES]))):
            types = [_TYPE_OF_WORDNET_CLASS.get(name, "") for name in classes]
            return predicted if predicted in types or (predicted not in _TYPES and "" in types) else types[0]
    return predicted


def _agreed(m: Mentions, types: list[str], entries: list[Entries]) -> list[str]:
    """Give all mentions of one name the same type, by a vote in which a clear sign outweighs the analyser's guesses.

    The clear signs are an entry in the wordnet, a first name or a title, and a preposition such as "in".
    """
    tree, names = m.tree, [morphology.name_stem(m.tree, name[-1]) if name else "" for name in nominals(m).names]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for name, row, type, found in zip(names, m.rows, types, entries, strict=True):
        votes[name][type] += _CLEAR if found or (type == "person" and len(row.name + row.titles) > 1) else 1
    for word, before in enumerate(tree.forms[:-1], 1):
        if before in _OF_PLACES.get(m.language.code, ()) and tree.tags[word] == "PROPN":
            votes[morphology.name_stem(tree, tree.keys[word])]["place"] += _CLEAR - 1
    return [votes[name].most_common(1)[0][0] if name else type for name, type in zip(names, types, strict=True)]


@lru_cache(maxsize=1 << 14)
def _paths(wordnet: Wordnet, entries: Entries, general: Entries) -> dict[Hashable, int]:
    """Map each sense at or above a mention to the fewest steps that lead to it, the nearest first.

    `general` holds nouns that fill the gaps of the wordnet's hierarchy: the one for the mention's class and, for a
    person, "man" or "woman" unless the sex is known to be the other.
    """
    starts = [(wordnet.senses(lemma)[:_SENSES], steps) for lemma, steps in entries]
    starts += [(wordnet.senses(noun)[:1], steps) for noun, steps in general]
    found: dict[Hashable, int] = {}
    for senses, below in starts:
        for sense, steps in ancestors(wordnet, senses, FAR - 1 - below).items():
            found[sense] = min(found.get(sense, FAR), below + steps)
    return dict(sorted(found.items(), key=lambda item: item[1]))
