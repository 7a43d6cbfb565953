"""Replacing the English "I" and "you" with a name, which puts their verbs into the third person."""

import re
from collections.abc import Iterator

from anaphor.lang.en.pronouns import PRONOUNS
from anaphor.lang.language import words
from anaphor.lang.phrasing import Parse, Place, Referent, Replacement, Speller

_IRREGULAR = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does", "go": "goes", "ai": "is"}
_CLITICS = {"m": "is", "re": "is", "ve": "has", "ll": "will"}
_UNCHANGED = words("can could may might must shall should will would ca wo had did was 'd 'll 's is has does")
_FORMULAS = words("thank bless see mind")
"""Verbs that make a fixed phrase with "you" when they have no subject."""
_ASIDES = words("know mean see guess")
_INFLECTED = re.compile(r".*[aeiouy].*(?:ing|(?<!e)ed)")
_REFLEXIVES = {"masculine": "himself", "feminine": "herself"}


def replace_party(
    place: Place, referent: Referent, name: Speller, possessive: Speller, had: bool
) -> Replacement | None:
    """Return the name for this "I" or "you", with the changes to its verbs, or None if it is part of a fixed phrase.

    `had` says whether a following "'d" stands for "had".
    """
    parse, word = place.parse, place.head
    verb, form = parse.parents[word], parse.forms[word]
    if PRONOUNS[form].kind == "possessive":
        return Replacement(possessive(referent), place.end)
    if verb < 0 or parse.has(word, "appos", "det", "acl:relcl") or _is_formula(parse, word, verb):
        return None
    is_subject = parse.relations[word].startswith("nsubj") or (form == "i" and parse.relations[word] != "conj")
    if not is_subject or parse.has(word, "conj"):
        return (
            Replacement(name(referent), place.end) if parse.relations[word] not in ("det", "nmod:poss", "dep") else None
        )
    text, end = name(referent), place.end
    is_glued = parse.forms[end : end + 1] != [] and parse.forms[end].removeprefix("'") in (*_CLITICS, "d")
    if is_glued:
        text, end = f"{text} {_CLITICS.get(parse.forms[end].removeprefix("'"), 'had' if had else 'would')}", end + 1
    also = [
        (own, own + 1, _cased(new, place.written(own)))
        for own, new in _agreeing(parse, word, referent)
        if own != end - 1
    ]
    return Replacement(text, end, tuple(also))


def _is_formula(parse: Parse, word: int, verb: int) -> bool:
    if verb == word - 1:
        return (
            parse.forms[verb] in _FORMULAS
            and not parse.has(verb, "nsubj", "mark", "aux")
            and parse.relations[verb] != "conj"
        )
    is_bare = not parse.has(verb, "obj", "obl", "ccomp", "xcomp", "aux") or parse.forms[verb + 1 : verb + 2] == [","]
    return verb == word + 1 and parse.forms[verb] in _ASIDES and is_bare


def _agreeing(parse: Parse, subject: int, referent: Referent) -> Iterator[tuple[int, str]]:
    """Yield each verb and reflexive that depends on the person of the subject, with its form in the third person."""
    predicate = parse.parents[subject]
    shares_auxiliary = parse.has(predicate, "aux", "aux:pass")
    for clause in (predicate, *(own for own in parse.dependents(predicate, "conj") if parse.subject(own) == subject)):
        verb = min(parse.dependents(clause, "aux", "aux:pass", "cop"), default=clause)
        form = parse.forms[verb]
        if clause != predicate and (verb == clause and (shares_auxiliary or parse.feature(verb, "VerbForm") != "Fin")):
            continue
        if form in _IRREGULAR:
            yield verb, _IRREGULAR[form]
        elif (
            parse.tags[verb] == "VERB"
            and parse.feature(verb, "Tense") != "Past"
            and form not in _UNCHANGED
            and not _INFLECTED.fullmatch(form)
        ):
            yield verb, _third_person(form)
    for word in range(subject + 1, min(subject + 20, len(parse.forms))):
        own = PRONOUNS.get(parse.forms[word])
        if own and own.kind == "reflexive" and own.person != "3" and parse.clause_subject(word) == subject:
            yield word, _REFLEXIVES.get(referent.gender, "themselves")


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb.endswith("y") and verb[-2:-1] not in "aeiou" else f"{verb}s"


def _cased(new: str, old: str) -> str:
    return new.capitalize() if old[0].isupper() else new
