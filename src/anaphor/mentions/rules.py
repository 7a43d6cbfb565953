"""Rules that correct the network on which words head mentions. Each changes the log odds, [words, 2], in place."""

import numpy as np

from anaphor.analysis.repairs import SURE
from anaphor.mentions.tree import Tree
from anaphor.mentions.turns import find_turns


def pronoun_readings(tree: Tree, scheme: str, odds: np.ndarray) -> None:
    """A language's grammar says of some pronouns that they always refer, and of others, such as relatives, never."""
    for word, pronoun in tree.pronouns.items():
        if pronoun.is_mention is not None:
            odds[word, 0] = max(odds[word, 0], SURE) if pronoun.is_mention else -np.inf


def inner_names(tree: Tree, scheme: str, odds: np.ndarray) -> None:
    """Under OntoNotes, a name inside another is no mention: "Velmora" in "Velmora Group"."""
    if scheme == "ontonotes":
        is_name = tree.analysis.tags.among("PROPN")
        odds[tree.analysis.relations.among("compound") & is_name & is_name[tree.analysis.parents]] = -np.inf


def speaker_labels(tree: Tree, scheme: str, odds: np.ndarray) -> None:
    """The name before a turn of a transcript is a mention."""
    heads = [turn.head for turn in find_turns(tree)]
    odds[heads, 0] = np.maximum(odds[heads, 0], SURE)


def names_after_nouns(tree: Tree, scheme: str, odds: np.ndarray) -> None:
    """Where a noun and the name after it are one mention, as in "Kanzlerin Merkel", the name heads none."""
    if tree.language.noun_heads_name:
        names = map(tree.name_after, np.flatnonzero(tree.analysis.tags.among("NOUN")).tolist())
        odds[[name for name in names if name >= 0]] = -np.inf


MENTION_RULES = (pronoun_readings, inner_names, speaker_labels, names_after_nouns)
