"""Replacing German pronouns with names."""

from anaphor.lang.de import nouns
from anaphor.lang.de.address import address, agreeing, is_plural_subject
from anaphor.lang.de.cases import case_of
from anaphor.lang.de.declension import ARTICLES, CASES, POSSESSIVE, weak_ending, with_ending
from anaphor.lang.de.phrases import in_case, is_bare_name, name, reread, with_owner
from anaphor.lang.language import Noun
from anaphor.lang.lemmas import is_known
from anaphor.lang.phrasing import Grammar, Parse, Place, Referent, Replacement, Word, spelt

_CASE_OF_PRONOUN = {"er": "Nom", "ihn": "Acc", "ihm": "Dat", "ihr": "Dat", "ihnen": "Dat"}
_GENDER_OF_PRONOUN = {"er": "masculine", "ihn": "masculine", "es": "neuter", "sie": "feminine", "ihr": "feminine"}
_CASE_OF_PARTY = {"ich": "Nom", "du": "Nom", "mich": "Acc", "dich": "Acc", "mir": "Dat", "dir": "Dat", "ihnen": "Dat"}
_LONGEST_ATTRIBUTES = 5


def replace(place: Place, referent: Referent) -> Replacement | None:
    """Return the text that puts the referent in this place, or None if no correct form can be made.

    When a possessive is replaced, a name goes before the thing that is owned ("Petras Hund"), and a description goes
    after it ("der Hund der Lehrerin").
    """
    parse, head, form = place.parse, place.head, place.parse.forms[place.head]
    is_pronoun = place.end - place.start == 1 and parse.tags[head] not in ("NOUN", "PROPN")
    if referent.gender not in ARTICLES and _GENDER_OF_PRONOUN.get(form, "?") in (referent.gender or "".join(ARTICLES)):
        referent = referent._replace(gender=_GENDER_OF_PRONOUN[form])
    if is_pronoun and _is_no_anaphor(parse, head):
        return None
    if is_pronoun and (noun := _owned(parse, head)) >= 0:
        return _possess(place, noun, referent)
    if parse.relations[head].startswith("nsubj") and place.number not in ("", referent.number):
        return None
    if form == "es" and is_pronoun and not is_bare_name(referent) and referent.gender != "neuter":
        return None
    if form == "sie" and is_plural_subject(parse, head) and referent.number != "plural":
        return None
    if is_pronoun and (form not in (*_CASE_OF_PRONOUN, "sie", "es") or parse.has(head, "acl", "acl:relcl", "appos")):
        return None
    by_role = "Nom" if parse.relations[head].startswith("nsubj") else "Acc"
    case = _CASE_OF_PRONOUN.get(form, by_role) if is_pronoun else case_of(parse, head, place.number, place.gender)
    text = in_case(referent, case) if case else None
    return Replacement(text, place.end) if text else None


def replace_party(place: Place, referent: Referent) -> Replacement | None:
    """Return the text that puts the name of a speaker or an addressee in the place of "ich", "du" or "Sie"."""
    parse, head, form = place.parse, place.head, place.parse.forms[place.head]
    if (noun := _owned(parse, head)) >= 0:
        return _possess(place, noun, referent)
    if form not in (*_CASE_OF_PARTY, "sie") or parse.parents[head] < 0 or parse.has(head, "acl:relcl", "appos"):
        return None
    case = _CASE_OF_PARTY.get(form, "Nom" if parse.relations[head].startswith("nsubj") else "Acc")
    if not (text := in_case(referent, case)):
        return None
    if case != "Nom" or parse.relations[head] == "conj" or parse.has(head, "conj"):
        return Replacement(text, place.end)
    changes = dict(agreeing(parse, head))
    is_request = form == "sie" and head - 1 in changes and (parse.opens(head - 1) or parse.forms[head - 2] == "bitte")
    ending = next((own for own in parse.forms[head : head + 60] if own in ".!?"), "")
    if None in changes.values() or (is_request and ending != "?"):
        return None
    also = (
        (word, word + 1, new.capitalize() if place.written(word)[0].isupper() else new)
        for word, new in changes.items()
        if new and new != parse.forms[word]
    )
    return Replacement(text, place.end, tuple(also))


def _is_no_anaphor(parse: Parse, word: int) -> bool:
    """Return whether "dessen" or "deren" opens a relative clause, or "ihr" may be the subject, and so mean "you"."""
    if parse.forms[word] in ("dessen", "deren"):
        before = word - 1 - (word > 0 and parse.tags[word - 1] == "ADP")
        return before >= 0 and parse.forms[before] == ","
    if parse.forms[word] != "ihr" or _owned(parse, word) >= 0 or parse.has(word, "case"):
        return False
    is_subject = parse.relations[word].startswith("nsubj")
    return is_subject or (
        parse.forms[word - 1] in ("dass", "daß", "wenn", "ob", "weil") and parse.clause_subject(word) < 0
    )


def _owned(parse: Parse, word: int) -> int:
    """Return the index of the noun that a possessive stands before.

    Return -1 if the word is not a possessive, or if it stands without a noun.
    """
    if not POSSESSIVE.fullmatch(parse.forms[word]) and parse.forms[word] not in ("dessen", "deren"):
        return -1
    if parse.forms[word] == "ihr" and not parse.relations[word].startswith(("det", "nmod:poss")):
        return -1
    following = range(word + 1, min(word + _LONGEST_ATTRIBUTES, len(parse.tags)))
    noun = next((own for own in following if parse.tags[own] not in ("ADJ", "ADV", "NUM")), -1)
    return noun if noun >= 0 and parse.tags[noun] in ("NOUN", "PROPN") else -1


def _possess(place: Place, noun: int, owner: Referent) -> Replacement | None:
    parse, first = place.parse, place.head
    phrase = [Word(place.written(word), parse.tags[word], parse.relations[word]) for word in range(first, noun + 1)]
    number = "plural" if parse.feature(noun, "Number") == "Plur" else "singular"
    gender = nouns.noun_genders(Noun(nouns.compare_as(phrase[-1].text, "NOUN")[-1], "", False))[0]
    found = POSSESSIVE.fullmatch(parse.forms[first])
    ending, case = found and found[2], case_of(parse, noun, number, gender)
    if is_bare_name(owner) and ending != "es" and case != "Gen":
        changed = phrase[:-1] if ending else phrase[:1]
        while len(changed) > 1 and with_ending(changed[-1], ending or "") == changed[-1]:
            changed.pop()
        return Replacement(with_owner(changed, owner), first + len(changed))
    is_followed = noun + 1 < len(parse.tags) and parse.tags[noun + 1] in ("PROPN", "DET", "CCONJ")
    if is_followed and (parse.parents[noun + 1] == noun or parse.has(noun, "nmod", "conj")):
        return None
    # The owner can follow the noun only if that ends the phrase, unlike in "seine 100 Köpfe zählende Armee".
    goes_on = parse.relations[noun + 1 : noun + 2] == ["amod"] and parse.forms[noun + 1].endswith(("de", "den", "der"))
    if goes_on or any(word.text.istitle() and not word.text.endswith("er") for word in phrase[1:-1]):
        return None
    kind = "plural" if number == "plural" else gender
    definite, genitive = _with_article(phrase, kind, case), in_case(owner, "Gen")
    return Replacement(f"{spelt(definite)} {genitive}", noun + 1) if definite and genitive else None


def _with_article(phrase: list[Word], kind: str, case: str) -> list[Word] | None:
    """Return the phrase with its opening possessive replaced by the definite article, or None if that is not possible.

    `kind` is a key of `ARTICLES`, or any other string if the gender is not known.
    """
    found = POSSESSIVE.fullmatch(phrase[0].text)
    if found and (ending := (found[2] or "").lower()):
        return [Word({"e": "die", "es": "des"}.get(ending, f"d{ending}"), "DET", "det"), *phrase[1:]]
    if not (case and kind in ARTICLES) and not (found and case == "Acc"):
        return None
    kind = kind if kind in ARTICLES else "neuter"
    article = ARTICLES[kind][CASES.index(case)]
    if found and article not in ("der", "das"):
        return None
    return [Word(article, "DET", "det"), *(with_ending(word, weak_ending(kind, case)) for word in phrase[1:])]


GRAMMAR = Grammar(
    replace,
    replace_party,
    name,
    conjunction="und",
    keeps_capital=("PROPN", "NOUN"),
    address=address,
    old_name_endings=("n", "ns"),
    reread=reread,
    is_proper_adjective=lambda word: word.endswith("er") and not is_known(word.lower(), "de"),
    case=case_of,
)
