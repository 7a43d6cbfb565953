"""The attributes of one mention, read from its words and its place in the tree."""

from typing import NamedTuple

from anaphor.lang.language import Language, Pronoun
from anaphor.markables.tree import Tree

FORMS = ("other", "name", "noun", "verb", "personal", "possessive", "reflexive", "demonstrative")
DEFINITENESS = ("bare", "definite", "demonstrative", "possessed", "indefinite", "quantified")
NUMBERS = ("", "singular", "plural")
GENDERS = ("", "masculine", "feminine", "neuter")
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


class Phrase(NamedTuple):
    """A mention's words, with what the analyser says of its head."""

    head: int
    start: int
    end: int
    coordinated: bool
    plural: bool
    type: str


class Attributes(NamedTuple):
    """What rules and features know of a mention. An empty string is "unknown"."""

    form: str
    lemma: str
    definiteness: str
    number: str
    person: str
    gender: str
    """Grammatical gender."""
    natural_gender: str
    """Certain: from a pronoun, a title or a noun such as "sister"."""
    likely_gender: str
    """The natural gender, or else what a first name suggests."""
    animacy: str
    role: str
    name: tuple[str, ...]
    """The words of a proper name, without titles."""
    modifiers: tuple[str, ...]
    numerals: tuple[str, ...]
    restricted: bool
    """Whether a clause or a phrase follows the head and narrows it down."""


def describe(phrase: Phrase, tree: Tree, language: Language) -> Attributes:
    """The attributes of a mention."""
    head = phrase.head
    role = _role(phrase, tree)
    pronoun = language.pronouns.get(tree.forms[head])
    if pronoun and not phrase.coordinated and tree.tags[head] not in ("PROPN", "NOUN"):
        return _pronoun(pronoun, role)
    form = _FORM_OF_TAG.get(tree.tags[head], "other")
    own = [word for word in tree.children[head] if phrase.start <= word < phrase.end]
    lemma = language.noun_lemma(tree.forms[head], phrase.plural and form == "noun")
    titles, name = _name(phrase, tree, language) if form == "name" else ((), ())
    natural = likely = ""
    if phrase.type == "person" and not (phrase.plural or phrase.coordinated):
        shown = [language.titles[title] for title in titles] if name else [language.gendered_nouns.get(lemma, "")]
        natural = next(filter(None, shown), "")
        likely = natural or (language.first_name_gender(name[0]) if name else "")
    return Attributes(
        form=form,
        lemma=name[-1] if name else lemma,
        definiteness=_definiteness(own, tree, language),
        number="plural" if phrase.plural or phrase.coordinated else "singular" if form != "other" else "",
        person=_person(phrase, tree, language) if phrase.coordinated else "3",
        gender=natural,
        natural_gender=natural,
        likely_gender=likely,
        animacy=_ANIMACY_OF_TYPE.get(phrase.type, "inanimate"),
        role=role,
        name=() if phrase.coordinated else name,
        modifiers=tuple(tree.forms[w] for w in own if tree.relations[w] in _MODIFIERS and tree.tags[w] != "PRON"),
        numerals=tuple(tree.forms[word] for word in own if tree.tags[word] == "NUM"),
        restricted=any(word > head and tree.relations[word] in ("acl", "acl:relcl", "nmod") for word in own),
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


def _definiteness(dependents: list[int], tree: Tree, language: Language) -> str:
    for word in dependents:
        if tree.relations[word] in ("nmod:poss", "det:poss"):
            return "possessed"
        if tree.relations[word] == "det" and tree.forms[word] in language.determiners:
            return language.determiners[tree.forms[word]]
    return "bare"


def _person(phrase: Phrase, tree: Tree, language: Language) -> str:
    """The person of a coordination is the lowest among its parts."""
    parts = (tree.forms[word] for word in (phrase.head, *tree.dependents(phrase.head, "conj")))
    return min((language.pronouns[part].person for part in parts if part in language.pronouns), default="3")


def _name(phrase: Phrase, tree: Tree, language: Language) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The titles, and the words of the name itself."""
    parts = ("flat", "compound", "nmod:desc") if phrase.type == "person" else ("flat", "compound", "amod", "nmod")
    found = [phrase.head]
    for word in found:
        found += [part for part in tree.dependents(word, *parts) if phrase.start <= part < phrase.end]
    titles: list[str] = []
    name: list[str] = []
    for word in sorted(found):
        form = tree.forms[word].rstrip(".")
        if phrase.type == "person" and form in language.titles and not name and word != max(found):
            titles.append(form)
        elif phrase.type == "person" and word < phrase.head and tree.relations[word] == "nmod:desc":
            name.clear()
        elif form and form not in language.name_suffixes and tree.tags[word] in ("PROPN", "ADJ", "NUM", "X"):
            name.append(form)
    return tuple(titles), tuple(name)
