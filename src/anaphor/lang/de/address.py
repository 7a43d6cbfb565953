"""The German forms of address: whether a capitalised "Sie" or "Ihr" may be polite, and a name for "ich" and "du"."""

from collections.abc import Iterator

from anaphor.lang.de.conjugation import third_person
from anaphor.lang.de.pronouns import PRONOUNS
from anaphor.lang.language import words
from anaphor.lang.phrasing import Address, Parse

_ADVISING = words("können müssen sollten dürfen finden erreichen erhalten benötigen brauchen möchten")
"""Plural verbs with which manuals and letters typically address their reader."""
_OWN_OBJECTS = {"ich": ("mich", "mir"), "du": ("dich", "dir")}


def finite_verb(parse: Parse, predicate: int) -> int:
    """Return the finite verb of a clause, or -1 if it has none."""
    verbs = (*parse.dependents(predicate, "aux", "aux:pass", "cop"), predicate) if predicate >= 0 else ()
    return next((verb for verb in verbs if parse.feature(verb, "VerbForm") == "Fin"), -1)


def is_plural_subject(parse: Parse, word: int) -> bool:
    """Return whether the verb of "sie" is in the plural. At the start of a sentence, that is the next word."""
    is_next = parse.opens(word) and parse.tags[word + 1 : word + 2] in (["VERB"], ["AUX"])
    verb = word + 1 if is_next else finite_verb(parse, parse.parents[word])
    is_subject = parse.relations[word].startswith("nsubj") or is_next
    return (
        is_subject
        and verb >= 0
        and (parse.forms[verb].endswith(("en", "ern", "eln")) or parse.forms[verb] in ("sind", "tun"))
        and not parse.forms[verb].endswith("schien")
    )


def address(parse: Parse, word: int) -> Address | None:
    """Return how likely a capitalised pronoun is to be the polite form, or None if it cannot be."""
    form = parse.forms[word]
    if PRONOUNS[form].lemma != "sie":
        return None
    if form != "sie" or not parse.opens(word):
        return Address.POSSIBLE
    if not is_plural_subject(parse, word):
        return None
    has_object = any(own in ("sie", "uns", "mich") for own in parse.forms[word + 2 : word + 3])
    return Address.LIKELY if has_object and parse.forms[word + 1] in _ADVISING else Address.PLURAL


def agreeing(parse: Parse, subject: int) -> Iterator[tuple[int, str | None]]:
    """Yield each verb and reflexive that depends on the person of the subject, with its form in the third person."""
    predicate = parse.parents[subject]
    clauses = (predicate, *(own for own in parse.dependents(predicate, "conj") if parse.subject(own) == subject))
    for clause in clauses:
        if (verb := finite_verb(parse, clause)) >= 0:
            yield verb, third_person(parse.forms[verb])
        elif clause == predicate:  # A verb that has a subject and no auxiliary is finite, however it was tagged.
            is_alone = parse.tags[clause] in ("VERB", "AUX") and not parse.has(clause, "aux", "aux:pass", "cop")
            yield clause, third_person(parse.forms[clause]) if is_alone else None
    for word in range(max(subject - 3, 0), min(subject + 20, len(parse.forms))):
        if parse.forms[word] in _OWN_OBJECTS.get(parse.forms[subject], ()) and parse.clause_subject(word) == subject:
            yield word, "sich"
