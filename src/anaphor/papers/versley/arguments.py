"""Find the nouns and names that are the subject or the object of a verb."""

from typing import NamedTuple

import numpy as np

from anaphor.mentions.table import Mentions, derived
from anaphor.mentions.tree import Tree
from anaphor.papers.versley.meanings import meanings

_RELATIONS = {"nsubj": "subject", "obj": "object", "nsubj:pass": "object"}


class Argument(NamedTuple):
    """A noun or a name, together with the verb that governs it.

    `noun` holds a common noun's lemma. For a name it holds the entity type in angle brackets, as in "<person>".
    """

    relation: str
    """Either "subject" or "object". The subject of a passive verb counts as an object."""
    verb: str
    noun: str


def argument(tree: Tree, head: int, type: str) -> Argument | None:
    """Return the word `head` as the argument of its verb.

    The result is None unless the word is a noun or a name, and is the subject or direct object of a full verb.
    """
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
    """Return each mention's indices of relation, noun and verb in the language's verb preferences.

    The shape is [mentions, 3]. A name, or a noun that the preferences do not know, counts as its semantic class. The
    index is -1 where even that is unknown, and the verb's is also -1 for a mention that is not the argument of a verb.
    """
    preferences, rows = m.language.preferences(), []
    for phrase, type in zip(m.phrases, meanings(m).types, strict=True):
        own = argument(m.tree, phrase.head, type)
        noun = m.tree.lemma(phrase.head) if m.tree.tags[phrase.head] == "NOUN" else ""
        noun = noun if noun in preferences.nouns else f"<{type}>"
        rows.append(preferences.row(own.relation, own.verb, noun) if own else preferences.row("subject", "", noun))
    return np.array(rows)
