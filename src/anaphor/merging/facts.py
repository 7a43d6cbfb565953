"""What a text states about a mention that can tell its referent from a namesake."""

import re
from collections.abc import Iterator

from anaphor.lang import identity
from anaphor.mentions.tree import Tree
from anaphor.merging.names import parse
from anaphor.merging.placing import Placed

_YEAR = re.compile(r"1\d{3}|20\d\d")
_LIFE = re.compile(rf"\([^()]*?\b({_YEAR.pattern})\b[^()\d]*[–—-][^()]*\b(?:{_YEAR.pattern})\)")
_LONGEST_LIFE, _LONGEST_DATE = 20, 9
"""The most words in "(3 May 1931 – 1 June 2004)", and from "born" to its year."""


def personal_facts(tree: Tree, placed: Placed) -> Iterator[tuple[str, str]]:
    """Yield the gender, the generation and the year of birth that a mention of a person shows."""
    generation = parse(placed.name).generation if placed.name else ""
    found = {"gender": placed.attributes.natural_gender, "generation": generation, "born": _birth_year(tree, placed)}
    return ((fact, value) for fact, value in found.items() if value)


def _birth_year(tree: Tree, placed: Placed) -> str:
    """Return the year in "Ann Orr (1931–2004)", "Ann Orr (born 1931)" or "She was born in 1931", if there is one."""
    head, length = placed.phrase.head, len(tree.forms)
    end = placed.name_end if placed.name else head + 1
    if tree.forms[end : end + 1] == ["("] and (
        life := _LIFE.match(tree.analysis.words.spelt(end, min(end + _LONGEST_LIFE, length)))
    ):
        return life[1]
    governors = [tree.parents[head]] if tree.relations[head].startswith("nsubj") else []
    for verb in (*range(end, min(end + 2, length)), *governors):
        if tree.forms[verb].rstrip(".") in identity.BIRTH_WORDS:
            stretch, sentences = range(end, min(max(verb, end) + _LONGEST_DATE, length)), tree.analysis.sentences
            words = (tree.forms[word] for word in stretch if sentences[word] == sentences[verb])
            return next(filter(_YEAR.fullmatch, words), "")
    return ""


def roles(tree: Tree, placed: Placed) -> Iterator[str]:
    """Yield the occupations in a mention's head, in a noun before its name, in its appositions and in its predicate."""
    head, wordnet = placed.phrase.head, tree.language.wordnet()
    parent, nouns = tree.parents[head], list(tree.dependents(head, "appos", "nmod:desc", "compound"))
    if parent >= 0 and (
        tree.relations[head] == "appos" or (tree.relations[head] == "nsubj" and tree.has(parent, "cop"))
    ):
        nouns.append(parent)
    for noun in (head, *nouns, *(other for own in nouns for other in tree.dependents(own, "conj"))):
        lemma = tree.lemma(noun).rstrip(".")
        is_noun = tree.tags[noun] == "NOUN" or tree.relations[noun] == "nmod:desc"
        if is_noun and lemma not in identity.NO_OCCUPATIONS and not tree.language.titles.get(lemma):
            classes = [wordnet.semantic_class(sense) for sense in wordnet.senses(lemma)[:2]]
            if "person" in classes or (not any(classes) and tree.analysis.types[noun : noun + 1].among("person")[0]):
                yield lemma


def lies_in(tree: Tree, place: Placed, following: Placed) -> bool:
    """Return whether the name after a place and a comma says where it lies, and is not the next item of a list."""
    head, other = place.phrase.head, following.phrase.head
    is_attached = other in tree.dependents(head, "appos", "nmod:unmarked", "nmod")
    is_list = tree.relations[head] == "conj" or tree.has(other, "conj")
    return tree.forms[place.name_end] == "," and following.phrase.type == "place" and is_attached and not is_list
