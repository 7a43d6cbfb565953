"""Finds the proper names in a dependency tree, each with no word around it that is not part of the name."""

from collections.abc import Iterator

from anaphor.analysis.words import PARAGRAPH
from anaphor.lang import identity
from anaphor.mentions.tree import Tree
from anaphor.merging.names import is_everyday_word, parse

_LONGEST = 12
_LOOSE = ("flat", "dep", "nmod:unmarked", "appos")
_INSIDE = (*_LOOSE, "compound", "amod", "nummod", "nmod", "nmod:desc", "fixed", "goeswith", "conj")
_NEVER = ("DET", "PRON", "ADP", "PUNCT", "AUX", "CCONJ", "SCONJ", "ADV", "INTJ", "PART")
_SUFFIXES = identity.LEGAL_FORMS | identity.GENERATIONS.keys()


def name_head(tree: Tree, head: int) -> int:
    """Return the head of the name in the phrase that a word heads, or -1 if the phrase is no name."""
    if tree.tags[head] == "PROPN" or _is_acronym_with_article(tree, head):
        return head
    if (name := tree.name_after(head)) >= 0:
        return head if tree.forms[head] in identity.NAMING_NOUNS else name
    if tree.tags[head] != "NOUN":
        return -1
    if tree.language.noun_heads_name:
        # Every German noun has a capital, so it takes a capitalised adjective to show a name: "die Deutsche Bank".
        adjectives = (word for word in tree.dependents(head, "amod") if _may_open_a_name(tree.forms[word]))
        return head if any(_has_capital(tree, word) and not tree.opens(word) for word in adjectives) else -1
    parts = (word for word in tree.dependents(head, "compound") if tree.tags[word] == "PROPN")
    goes_on = not tree.opens(head) and _rightwards(tree, head, head + 1, False) > head + 2
    return head if _has_capital(tree, head) and (head - 1 in parts or goes_on) else -1


def _may_open_a_name(adjective: str) -> bool:
    """Return False for the adjectives that have a capital anyway, as "Berliner" and "EU-weite" do."""
    return not adjective.endswith("er") and "-" not in adjective


def _is_acronym_with_article(tree: Tree, word: int) -> bool:
    """Return whether a word is like that in "the WHO", which the analyser may take for a pronoun."""
    forms = tree.analysis.words.forms
    has_article = word > 0 and tree.forms[word - 1] in identity.ARTICLES and not forms[word - 1].isupper()
    return has_article and forms[word].isupper() and tree.tags[word] == "PRON"


def name_span(tree: Tree, head: int, is_person: bool) -> tuple[int, int]:
    """Return the first word of the name that has this head, and the word after its last."""
    start, end = head, head + 1
    while end - start < _LONGEST and (longer := _leftwards(tree, head, start, is_person)) < start:
        start = longer
    while end - start < _LONGEST and (longer := _rightwards(tree, head, end, is_person)) > end:
        end = longer
    return start, end


def all_names(tree: Tree) -> Iterator[tuple[int, int, int]]:
    """Yield the head, the start and the end of each name. A part of a longer name counts only if it is well known."""
    types = tree.analysis.types.names()
    heads = [word for word in range(len(tree.tags)) if name_head(tree, word) == word]
    spans = [(head, *name_span(tree, head, types[head] == "person")) for head in heads]
    taken: set[int] = set()
    for head, start, end in sorted(spans, key=lambda span: span[1] - span[2]):
        if taken.isdisjoint(range(start, end)) or (
            types[tree.parents[head]] != "person" and _is_well_known_part(tree, head, start, end)
        ):
            taken.update(range(start, end))
            yield head, start, end


def _is_well_known_part(tree: Tree, head: int, start: int, end: int) -> bool:
    """Return whether a name modifies another and is a known place or group, as in "the UNESCO World Heritage List"."""
    if tree.relations[head] != "compound":
        return False
    is_word = end - start == 1 and is_everyday_word(tree.forms[head], tree.language.code)
    name = parse(tree.analysis.words.spelt(start, end))
    return bool(name.sense) and (name.is_acronym or not is_word)


def _leftwards(tree: Tree, head: int, start: int, is_person: bool) -> int:
    """Return where the name starts if it takes in the next word to the left, or `start` if it cannot."""
    before = start - 1
    if before < 0 or tree.analysis.words.gaps[start] == PARAGRAPH:
        return start
    form, language = tree.forms[before].rstrip("."), tree.language
    if is_person and form in language.titles:
        # A title is kept only where the name alone would say little: "Mrs Orr", but "Ann Orr" for "Mrs Ann Orr".
        is_needed = not tree.has(head, "flat") and tree.forms[start].rstrip(".") not in language.titles
        return before if is_needed and start == head and _has_capital(tree, before) else start
    if before and (_joins(tree, before) or (is_person and form in language.naming.particles)):
        return before - 1 if _belongs(tree, before - 1, head) else start
    if before and form in language.grammar.possessive_clitics and is_everyday_word(tree.forms[start], language.code):
        return before - 1 if tree.tags[before - 1] == "PROPN" and start == head and not is_person else start
    describes = is_person and (tree.tags[before] != "PROPN" or tree.relations[before] == "nmod:desc")
    describes |= is_person and (tree.has(head, "flat") or tree.forms[start].rstrip(".") in language.titles)
    describes |= tree.tags[before] != "PROPN" and tree.opens(before) and not _is_listed(tree, before, head)
    describes |= language.noun_heads_name and tree.tags[before] == "NOUN"
    return before if not describes and _belongs(tree, before, head) else start


def _rightwards(tree: Tree, head: int, end: int, is_person: bool) -> int:
    """Return where the name ends if it takes in the next part to the right, or `end` if it cannot."""
    following, language = tree.forms[end : end + 3], tree.language
    if not following or tree.analysis.words.gaps[end] == PARAGRAPH:
        return end
    suffix = end + (following[0] == "," and len(following) > 1)
    if tree.forms[suffix].replace(".", "") in _SUFFIXES and _has_capital(tree, suffix):
        return suffix + 1
    if _belongs(tree, end, head):
        return end + 1
    if len(following) > 1 and _joins(tree, end) and following[1].isdigit():
        return end + 2
    if len(following) > 1 and (_joins(tree, end) or (is_person and following[0] in language.naming.particles)):
        after = end + 1 + (following[1] in language.naming.particles and len(following) > 2)
        return after + 1 if _has_capital(tree, after) and _lies_under(tree, after, head) else end
    takes_joint = not is_person or tree.forms[end - 1] in language.titles
    if takes_joint and len(following) > 1 and following[0] in language.name_joints:
        after = end + 1 + (following[1] in identity.ARTICLES and len(following) > 2)
        return after + 1 if _has_capital(tree, after) and _lies_under(tree, after, head) else end
    return end


def _is_listed(tree: Tree, start: int, head: int) -> bool:
    """Return whether a wordnet has the name from `start` on, which a capital that opens a sentence cannot show."""
    return bool(tree.language.wordnet().senses(" ".join(tree.forms[start : head + 1])))


def _joins(tree: Tree, word: int) -> bool:
    return tree.forms[word] == "&" or (tree.forms[word] == "-" and not tree.analysis.words.space_before(word))


def _has_capital(tree: Tree, word: int) -> bool:
    return not tree.analysis.words.forms[word].islower() and any(map(str.isalpha, tree.forms[word]))


def _belongs(tree: Tree, word: int, head: int) -> bool:
    """Return whether a word next to the name is a part of it."""
    if tree.tags[word] in _NEVER or not (_has_capital(tree, word) or tree.tags[word] in ("PROPN", "NUM")):
        return False
    if tree.parents[head] == word:
        # The parser sometimes joins the words of a name the wrong way round.
        return tree.tags[word] == "PROPN" and tree.relations[head] in _LOOSE
    return tree.relations[word] in _INSIDE and _lies_under(tree, word, head)


def _lies_under(tree: Tree, word: int, head: int) -> bool:
    for _ in range(4):
        if (word := tree.parents[word]) in (head, -1):
            break
    return word == head
