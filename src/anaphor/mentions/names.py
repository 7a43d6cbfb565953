"""Proper names, and which of them the text shows to belong together."""

from collections import defaultdict
from collections.abc import Sequence

from anaphor.mentions.attributes import Attributes
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.sets import Numbering
from anaphor.mentions.tree import Tree

_MOST_WORDS = 5
_MOST_KIN = 12


class Names:
    """The parts of each mention's name, encoded as numbers. A mention without a name has 0 or an empty set."""

    def __init__(self, phrases: Sequence[Phrase], rows: Sequence[Attributes], tree: Tree, strings: Numbering) -> None:
        names = [row.name for row in rows]
        self.whole = strings.each(names)
        self.words = strings.sets(names, _MOST_WORDS)
        self.first = strings.each(name[0] if name else "" for name in names)
        self.initial = strings.each(name[0][:1] if name else "" for name in names)
        self.first_letters = strings.each(name[0][:3] if name and len(name[0]) > 1 else "" for name in names)
        """The first three letters of the first word, which a short form usually keeps; 0 if that word is an initial."""
        self.acronym = strings.each("".join(word[0] for word in name) if len(name) > 1 else "" for name in names)
        self.as_acronym = strings.each(name[0].replace(".", "") if len(name) == 1 else "" for name in names)

        aliases = _aliases(phrases, names, tree)
        fuller = _fuller_names(names)
        kin = {name: [*name, *fuller[name], *aliases[name]] for name in set(names)}
        self.aliases = strings.sets([aliases[name] for name in names], _MOST_KIN)
        """The words of the names that the text equates with this one."""
        self.kin = strings.sets([kin[name] for name in names], _MOST_KIN)
        """The words of the name itself, of its aliases, and of the fuller names that contain it."""


Name = tuple[str, ...]


def _fuller_names(names: Sequence[Name]) -> dict[Name, list[str]]:
    holders: dict[str, list[Name]] = defaultdict(list)
    for name in dict.fromkeys(names):
        for word in name:
            holders[word].append(name)
    found: dict[Name, list[str]] = defaultdict(list)
    for name in filter(None, set(names)):
        found[name] = [word for other in holders[name[-1]][:_MOST_KIN] if set(name) < set(other) for word in other]
    return found


def _aliases(phrases: Sequence[Phrase], names: Sequence[Name], tree: Tree) -> dict[Name, list[str]]:
    """Map each name to the words of the other names that the text equates it with.

    Two names are equated by an apposition, a copula or a verb of naming, as in "Clemens, known as Twain".
    """
    name_at = {phrase.head: name for phrase, name in zip(phrases, names, strict=True) if name}
    found: dict[Name, list[str]] = defaultdict(list)
    for head, name in name_at.items():
        if other := name_at.get(_equated(head, tree)):
            found[name] += other
            found[other] += name
    return found


def _equated(head: int, tree: Tree) -> int:
    parent, relation = tree.parents[head], tree.relations[head]
    if relation == "appos":
        return parent
    if tree.has(head, "cop"):
        return tree.subject(head)
    if relation in ("xcomp", "obl") and tree.relations[parent] == "acl":
        return tree.parents[parent]
    return tree.subject(head) if relation == "xcomp" else -1
