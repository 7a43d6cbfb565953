"""Rules that correct the network's judgement of which words head mentions.

Each rule changes the array of log odds, which has the shape [words, 2], in place.
"""

import numpy as np

from anaphor.analysis.repairs import SURE
from anaphor.mentions.tree import Tree


def pronoun_readings(tree: Tree, scheme: str, odds: np.ndarray) -> None:
    """Follow the language's grammar where it says that a pronoun always refers or, like a relative, never does."""
    for word, pronoun in tree.pronouns.items():
        if pronoun.is_mention is not None:
            odds[word, 0] = max(odds[word, 0], SURE) if pronoun.is_mention else -np.inf


def inner_names(tree: Tree, scheme: str, odds: np.ndarray) -> None:
    """Under OntoNotes, a name inside another name, such as "Velmora" in "Velmora Group", is not a mention."""
    if scheme == "ontonotes":
        is_name = tree.analysis.tags.among("PROPN")
        odds[tree.analysis.relations.among("compound", "flat") & is_name & is_name[tree.analysis.parents]] = -np.inf


def names_after_nouns(tree: Tree, scheme: str, odds: np.ndarray) -> None:
    """Where a noun and the name after it form one mention, as in "Kanzlerin Merkel", the name heads no mention."""
    if tree.language.noun_heads_name:
        names = map(tree.name_after, np.flatnonzero(tree.analysis.tags.among("NOUN")).tolist())
        odds[[name for name in names if name >= 0]] = -np.inf


MENTION_RULES = (pronoun_readings, inner_names, names_after_nouns)
