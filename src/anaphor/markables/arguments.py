"""A noun or a name as the argument of a verb."""

from typing import NamedTuple

from anaphor.markables.tree import Tree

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
