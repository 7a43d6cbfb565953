"""A noun or a name as the argument of a verb."""

from typing import NamedTuple

import numpy as np

from anaphor.mentions.table import Mentions, derived
from anaphor.mentions.tree import Tree

_RELATIONS = {"nsubj": "subject", "obj": "object", "nsubj:pass": "object"}


class Argument(NamedTuple):
    """A noun's lemma, or for a name its type as in "<person>", with the verb that governs it."""

    relation: str
    """ "subject" or "object"; the subject of a passive is an object."""
    verb: str
    noun: str


def argument(tree: Tree, head: int, type: str) -> Argument | None:
    """None unless the word is a noun or a name, and the subject or direct object of a full verb."""
    relation, verb = _RELATIONS.get(tree.relations[head]), tree.parents[head]
    if not relation or tree.tags[head] not in ("NOUN", "PROPN") or tree.tags[verb] != "VERB":
        return None
    particles = "".join(tree.forms[word] for word in tree.dependents(verb, "compound:prt"))
    return Argument(
        relation,
        particles + tree.language.verb_lemma(tree.forms[verb]),
        f"<{type}>" if tree.tags[head] == "PROPN" else tree.lemma(head),
    )


@derived
def argument_rows(m: Mentions) -> np.ndarray:
    """[mentions, 3]: where each stands, as a verb's argument, in the language's verb preferences; -1 if it is none."""
    found = (argument(m.tree, phrase.head, phrase.type) for phrase in m.phrases)
    return np.array([m.language.preferences().row(*own) if own else (-1, -1, -1) for own in found])
