"""Chooses the phrase that names an entity.

That is the entity's full proper name or, if it has none, a description with any clauses removed.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from anaphor.lang.phrasing import Referent, Word
from anaphor.mentions.attributes import describe
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree

_AFTERTHOUGHTS = ("acl", "acl:relcl", "advcl", "appos", "parataxis", "case", "advmod", "dep", "cop", "nmod:unmarked")
_BREAKS = (",", "(", "[", "–", "—", "--", ":", ";")
_LONGEST_DESCRIPTION = 8
_MANY = 10
"""With this many names and descriptions, an entity is named by how often each occurs, since some will be wrong."""


class Core(NamedTuple):
    """The core of a mention: the words that identify its referent, without any added clauses or asides."""

    mention: int
    start: int
    head: int
    end: int
    name: tuple[str, ...]


def core(m: Mentions, mention: int) -> Core:
    """Return the core of a mention. For "my friend, the poet Ann Lee (1931–2004), who…", it is "Ann Lee"."""
    tree, phrase, row = m.tree, m.phrases[mention], m.rows[mention]
    head, start, end = phrase[:3]
    if m.is_pronoun[mention]:
        return Core(mention, head, head, head + 1, ())
    if not row.name and not phrase.coordinated:
        apposed = (w for w in tree.dependents(head, "appos") if head < w and tree.tags[w] == "PROPN")
        if (other := next(apposed, -1)) >= 0:
            head, start, end = other, max(tree.left_edge(other), head + 1), tree.right_edge(other) + 1
            row = describe(Phrase(head, start, end, False, phrase.type), tree)
    elif phrase.type == "person" and tree.forms[head] not in tree.language.titles and tree.name_after(head) >= 0:
        head = start = head + 1
    if row.name and phrase.type == "person" and _goes_by_name(tree, head, row.name_start):
        start = max(start, min(row.name_start, head))
    while start < head and (tree.tags[start] in ("PUNCT", "CCONJ", "ADV") or _is_preposition(tree, start, head)):
        start += 1
    stop = _end(tree, start, head, end, phrase.coordinated, bool(row.name))
    if row.name and stop == head + 1 and tree.forms[head] in tree.language.titles:
        while stop < end and tree.tags[stop] == "PROPN":  # A title keeps its name, however that is attached.
            stop += 1
    return Core(mention, start, head, stop, row.name)


def _is_preposition(tree: Tree, word: int, head: int) -> bool:
    return tree.parents[word] == head and tree.relations[word] in ("case", "mark", "cop")


def _goes_by_name(tree: Tree, head: int, name_start: int) -> bool:
    """Return whether the words before a person's name can be dropped.

    They must stay in a plural such as "the Orrs", and in an office such as "the Mayor".
    """
    if tree.tags[head] != "PROPN" or tree.numbers[head] == "plural" or tree.forms[head] in tree.language.titles:
        return False
    return not (name_start > 0 and tree.tags[name_start - 1] == "DET") or tree.has(head, "flat")


def _end(tree: Tree, start: int, head: int, end: int, coordinated: bool, is_name: bool) -> int:
    last = max((word for word in tree.dependents(head, "conj") if coordinated and word < end), default=head)
    edges = [end, *(tree.left_edge(word) for word in tree.dependents(last, *_AFTERTHOUGHTS) if word > last)]
    edges += [word for word in range(last + 1, end) if tree.forms[word] in _BREAKS]
    edges += [tree.left_edge(w) for w in range(last + 1, end) if tree.relations[w] in ("acl", "acl:relcl")]
    for attribute in (word for word in tree.dependents(last, "nmod") if word > last):
        joins_name = is_name and all(
            tree.forms[w] in tree.language.name_joints for w in tree.dependents(attribute, "case")
        )
        is_long = min(edges) - start > _LONGEST_DESCRIPTION
        if not (joins_name or not (is_name or is_long)) or not tree.pronouns.keys().isdisjoint(
            range(last + 1, min(edges))
        ):
            edges.append(tree.left_edge(attribute))
    end = max(min(edges), last + 1)
    while end - 1 > last and (
        tree.tags[end - 1] in ("PUNCT", "ADP") or tree.forms[end - 1] in tree.language.grammar.possessive_clitics
    ):
        if tree.forms[end - 1] == '"' and tree.forms[start:end].count('"') % 2 == 0:
            break
        end -= 1
    return end


def naming(m: Mentions, cores: Sequence[Core]) -> Core:
    """Choose, from the cores of an entity's mentions, the one that names the entity best.

    That is the commonest full form of its most frequent name. A name that has nothing in common with that one is passed
    over, because it may come from a wrong link. So is a title alone, and any name that is rare among many mentions.
    """
    nominal = [own for own in cores if not m.is_pronoun[own.mention]]
    counts = Counter(own.name for own in nominal if own.name and not m.language.titles.keys() >= set(own.name))
    spellings = Counter(_spelling(m, own) for own in nominal if len(nominal) >= _MANY)
    named = [own for own in nominal if counts[own.name] > (len(nominal) >= _MANY)]
    if not named or len(named) < len(nominal) / _MANY:
        return max(cores, key=lambda own: (spellings[_spelling(m, own)], bool(own.name), *_worth(m, own)))
    [(usual, _)] = counts.most_common(1)

    def merit(own: Core) -> tuple[int, ...]:
        is_acronym = "".join(word[0] for word in own.name).startswith(usual[0].replace(".", "")[:2]) and len(usual) == 1
        is_related = set(usual) <= set(own.name) or (is_acronym and len(usual[0]) < 6) or len(named) < 3
        row = m.rows[own.mention]
        is_plain = row.role not in ("modifier", "possessor")
        is_shouted = len(own.name) > 1 and m.analysis.words.forms[own.head].isupper()
        has_title = len(own.name) == 1 and bool(row.natural_gender)
        length = len(own.name) * (is_related and not is_shouted)
        return min(length, 2), spellings[_spelling(m, own)], length, own.name == usual, has_title, is_plain

    return max(named, key=merit)


def _spelling(m: Mentions, own: Core) -> tuple[str, ...]:
    return tuple(m.tree.forms[own.start : own.end])


def _worth(m: Mentions, own: Core) -> tuple[bool, bool, bool, bool]:
    row = m.rows[own.mention]
    is_noun = row.form in ("name", "noun")
    return is_noun, not m.is_pronoun[own.mention], row.role not in ("modifier", "predicate"), row.form != "possessive"


def written(text: str, m: Mentions, word: int) -> str:
    """Return a word as it is written in the text.

    The word's normalised form is returned instead if it contains a line break, or if it shares its letters with another
    word, as the two parts of a contraction can.
    """
    words = m.analysis.words
    own = text[words.starts[word] : words.ends[word]]
    is_fused = words.starts[word] in (*words.starts[max(word - 1, 0) : word], *words.starts[word + 1 : word + 2])
    return own if own.isprintable() and not is_fused else words.forms[word]


def referent(text: str, m: Mentions, own: Core) -> Referent:
    """Return a core as a `Referent`, which holds its words as they are written and its grammatical properties."""
    tree, row = m.tree, m.rows[own.mention]
    words = tuple(
        Word(written(text, m, word), tree.tags[word], tree.relations[word], m.analysis.words.space_before(word))
        for word in range(own.start, own.end)
    )
    is_name = bool(own.name) or (row.form == "name" and all(word.tag != "NOUN" for word in words))
    case = m.language.grammar.case(tree, own.head, row.number, row.gender)
    is_person = m.phrases[own.mention].type == "person"
    return Referent(words, own.head - own.start, is_name, is_person, row.number, row.gender, case)
