"""The attributes of one mention, read from its words and its place in the tree."""

from typing import NamedTuple

from anaphor.lang.language import Noun, Pronoun
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.proper_names import ProperName, parse_name
from anaphor.mentions.tree import Tree

FORMS = ("other", "name", "noun", "verb", "personal", "possessive", "reflexive", "demonstrative")
DEFINITENESS = ("bare", "definite", "demonstrative", "possessed", "indefinite", "quantified")
NUMBERS = ("", "singular", "plural")
GENDERS = ("", "masculine", "feminine", "neuter", "masculine or neuter")
PERSONS = ("3", "1", "2")
ANIMACY = ("", "animate", "collective", "inanimate")
ROLES = ("other", "subject", "object", "oblique", "possessor", "modifier", "apposition", "predicate", "vocative")

_FORM_OF_TAG = {"PROPN": "name", "NOUN": "noun", "VERB": "verb", "AUX": "verb"}
_ANIMACY_OF_TYPE = {"person": "animate", "animal": "animate", "organization": "collective"}
_ROLE_OF_RELATION = {
    **dict.fromkeys(("nsubj", "nsubj:pass", "nsubj:outer", "csubj"), "subject"),
    **dict.fromkeys(("obj", "iobj"), "object"),
    **dict.fromkeys(("obl", "obl:agent", "obl:arg", "obl:unmarked", "nmod", "nmod:unmarked"), "oblique"),
    **dict.fromkeys(("nmod:poss", "det:poss"), "possessor"),
    **dict.fromkeys(("compound", "amod", "nmod:desc"), "modifier"),
    **{"appos": "apposition", "xcomp": "predicate", "vocative": "vocative"},
}
_MODIFIERS = ("amod", "compound", "nmod", "nmod:poss", "nmod:unmarked", "nummod", "flat", "dep")


class Attributes(NamedTuple):
    """What rules and features know about a mention. An empty string means that the value is unknown."""

    form: str
    lemma: str
    definiteness: str
    number: str
    person: str
    gender: str
    """The grammatical gender, or the natural gender if no grammatical gender is known."""
    natural_gender: str
    """The natural gender, where a pronoun, a title or a noun such as "sister" makes it certain."""
    likely_gender: str
    """The natural gender if it is certain, and otherwise the gender that a first name suggests."""
    animacy: str
    role: str
    name: tuple[str, ...]
    """The words of a proper name, without titles."""
    modifiers: tuple[str, ...]
    numerals: tuple[str, ...]
    restricted: bool
    """Whether a clause or a phrase follows the head and narrows it down."""
    titles: tuple[str, ...] = ()
    name_start: int = -1
    """The index of the name's first word, counting a title as part of the name; -1 if there is no name."""


def describe(phrase: Phrase, tree: Tree) -> Attributes:
    """Return the attributes of a mention."""
    head, role, language = phrase.head, _role(phrase, tree), tree.language
    if head in tree.pronouns and not phrase.coordinated:
        return _pronoun(tree.pronouns[head], role)
    own = [word for word in tree.children[head] if phrase.start <= word < phrase.end]
    name_head = head if tree.tags[head] == "PROPN" else tree.name_after(head)
    form = "name" if 0 <= name_head < phrase.end else _FORM_OF_TAG.get(tree.tags[head], "other")
    plural = tree.numbers[head] == "plural"
    lemma = tree.lemma(head)
    titles, name, name_start = parse_name(phrase, name_head, tree) if form == "name" else ProperName()
    grammatical = natural = likely = ""
    if form in ("name", "noun") and not (plural or phrase.coordinated):
        determiner = next((tree.forms[word] for word in own if tree.relations[word] == "det"), "")
        is_person = phrase.type == "person"
        grammatical, natural = language.genders(
            Noun("" if name and name_head == head else lemma, determiner, is_person)
        )
        natural = natural or next(filter(None, map(language.titles.get, titles)), "")
        likely = natural or (language.first_name_gender(name[0]) if name and is_person else "")
    modifiers = [
        tree.keys[w]
        for w in own
        if tree.relations[w] in _MODIFIERS and w not in tree.pronouns and tree.tags[w] != "PRON"
    ]
    return Attributes(
        form=form,
        lemma=name[-1] if name else lemma,
        definiteness=_definiteness(own, tree),
        number="plural" if plural or phrase.coordinated else "singular" if form != "other" else "",
        person=_person(phrase, tree) if phrase.coordinated else "3",
        gender=grammatical or natural,
        natural_gender=natural,
        likely_gender=likely,
        animacy=_ANIMACY_OF_TYPE.get(phrase.type, "inanimate"),
        role=role,
        name=() if phrase.coordinated else name,
        modifiers=(*tree.compound_parts[head][:-1], *modifiers),
        numerals=tuple(tree.forms[word] for word in own if tree.tags[word] == "NUM"),
        restricted=any(word > head and tree.relations[word] in ("acl", "acl:relcl", "nmod") for word in own),
        titles=titles,
        name_start=name_start,
    )


def _pronoun(pronoun: Pronoun, role: str) -> Attributes:
    natural = pronoun.gender if pronoun.animacy == "animate" else ""
    return Attributes(
        form="possessive" if role == "possessor" and pronoun.kind == "personal" else pronoun.kind,
        lemma=pronoun.lemma,
        definiteness="definite",
        number=pronoun.number,
        person=pronoun.person,
        gender=pronoun.gender,
        natural_gender=natural,
        likely_gender=natural,
        animacy=pronoun.animacy,
        role=role,
        name=(),
        modifiers=(),
        numerals=(),
        restricted=False,
    )


def _role(phrase: Phrase, tree: Tree) -> str:
    word = phrase.head
    if any(not phrase.start <= copula < phrase.end for copula in tree.dependents(word, "cop")):
        return "oblique" if next(tree.dependents(word, "case"), word) < word else "predicate"
    if tree.relations[word] == "conj":
        word = tree.parents[word]
    return _ROLE_OF_RELATION.get(tree.relations[word], "other")


def _definiteness(dependents: list[int], tree: Tree) -> str:
    language = tree.language
    for word in dependents:
        if tree.relations[word] in ("nmod:poss", "det:poss"):
            return "possessed"
        if tree.relations[word] in ("det", "case") and tree.forms[word] in language.determiners:
            return language.determiners[tree.forms[word]]
    return "bare"


def _person(phrase: Phrase, tree: Tree) -> str:
    """Return the grammatical person of a coordination: the lowest among its parts, so "1" for "you and I"."""
    parts = (phrase.head, *tree.dependents(phrase.head, "conj"))
    return min((tree.pronouns[part].person for part in parts if part in tree.pronouns), default="3")
