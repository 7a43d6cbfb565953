"""Names in the place of German pronouns."""

from anaphor.lang.de import nouns
from anaphor.lang.de.declension import ARTICLES, CASES, POSSESSIVE, declined, weak_ending, with_ending
from anaphor.lang.language import Noun, words
from anaphor.lang.phrasing import Grammar, Parse, Place, Referent, Replacement, Word, spelt

_CASE_OF_PRONOUN = {"er": "Nom", "ihn": "Acc", "ihm": "Dat", "ihr": "Dat", "ihnen": "Dat"}
_GENDER_OF_PRONOUN = {"er": "masculine", "ihn": "masculine", "es": "neuter", "sie": "feminine", "ihr": "feminine"}
_PREPOSITIONS = {
    "Acc": words("durch für gegen ohne um"),
    "Dat": words("aus bei mit nach seit von zu gegenüber"),
    "Gen": words("wegen trotz während statt aufgrund innerhalb ausserhalb außerhalb angesichts"),
}
_LONGEST_ATTRIBUTES = 5


def replace(place: Place, referent: Referent) -> Replacement | None:
    """A name goes before what it owns, and a description after it."""
    parse, head, form = place.parse, place.head, place.parse.forms[place.head]
    is_pronoun = place.end - place.start == 1 and parse.tags[head] not in ("NOUN", "PROPN")
    if referent.gender not in ARTICLES and _GENDER_OF_PRONOUN.get(form, "?") in (referent.gender or "".join(ARTICLES)):
        referent = referent._replace(gender=_GENDER_OF_PRONOUN[form])
    if is_pronoun and (noun := _owned(parse, head)) >= 0:
        return _possess(place, noun, referent)
    if parse.relations[head].startswith("nsubj") and place.number not in ("", referent.number):
        return None
    if is_pronoun and (
        form not in (*_CASE_OF_PRONOUN, "sie", "es") or any(parse.dependents(head, "acl", "acl:relcl", "appos"))
    ):
        return None
    by_role = "Nom" if parse.relations[head].startswith("nsubj") else "Acc"
    case = _CASE_OF_PRONOUN.get(form, by_role) if is_pronoun else case_of(parse, head, place.number, place.gender)
    text = _phrase(referent, case) if case else None
    return Replacement(text, place.end) if text else None


def case_of(parse: Parse, noun: int, number: str, gender: str) -> str:
    """By the noun's preposition, determiner and role; an empty string where they leave it open."""
    possible = set(CASES)
    for word in parse.dependents(noun, "case"):
        fixed = [case for case, listed in _PREPOSITIONS.items() if parse.forms[word] in listed]
        possible &= set(fixed or ("Acc", "Dat")) if parse.tags[word] == "ADP" else possible
    for word in parse.dependents(noun, "det", "det:poss"):
        kinds = ["plural"] if number == "plural" else [own for own in ARTICLES if own in gender] or list(ARTICLES)[:3]
        ending = parse.forms[word][-2:] if parse.forms[word] != "die" else "ie"
        fits = {case for kind in kinds for case, own in zip(CASES, ARTICLES[kind], strict=True) if own[1:] == ending}
        if parse.forms[word] not in ("dessen", "deren"):
            possible &= fits or {"Nom", "Acc"}
    relation = parse.relations[noun]
    by_role = "Nom" if relation.startswith("nsubj") else {"obj": "Acc", "nmod": "Gen"}.get(relation, "")
    is_dative = relation in ("iobj", "obl:arg")
    guesses = (*(possible if len(possible) == 1 else ()), by_role, "Dat" * is_dative, parse.feature(noun, "Case"))
    return next((case for case in guesses if case in possible), "")


def _is_bare_name(referent: Referent) -> bool:
    return (
        all(map(_is_bare_name, referent.parts))
        if referent.parts
        else referent.is_name and referent.words[0].tag != "DET"
    )


def _phrase(referent: Referent, case: str) -> str | None:
    if referent.parts:
        parts = [_phrase(part, "Dat" if case == "Gen" else case) for part in referent.parts]
        return "von " * (case == "Gen") + " und ".join(filter(None, parts)) if all(parts) else None
    if _is_bare_name(referent):
        return f"von {name(referent, 'Dat')}" if case == "Gen" else name(referent, case)
    if any(word.relation == "conj" for word in referent.words):
        return spelt(referent.words) if case == referent.case else None
    if not (own := declined(referent, case)):
        return None
    if referent.owner and _is_bare_name(referent.owner) and case != "Gen":
        return _with_owner(own[: referent.head + 1], referent.owner) + spelt(own[referent.head :]).removeprefix(
            own[referent.head].text
        )
    if referent.owner and (genitive := _phrase(referent.owner, "Gen")):
        article = Word("die", "DET", "det")
        plain = declined(referent._replace(words=(article, *referent.words[1 : referent.head + 1])), case)
        return f"{spelt(plain or own)} {genitive}"
    return spelt(own)


def name(referent: Referent, case: str = "Nom") -> str:
    """Of a name only "Herr" is declined, and a genitive ending goes."""
    own = list(referent.words)
    if not referent.is_name:
        return spelt(own)
    if own[0].tag == "DET":
        whole = declined(referent, case) if referent.case != case else None
        return spelt(whole or own)
    if own[0].text in ("Herr", "Herrn"):
        own[0] = own[0]._replace(text="Herr" if case == "Nom" else "Herrn")
    if referent.case == "Gen" and own[-1].text.endswith("s"):
        own[-1] = own[-1]._replace(text=own[-1].text[:-1])
    return spelt(own)


def _saxon(referent: Referent) -> str:
    if referent.parts:
        return " und ".join(map(_saxon, referent.parts))
    text = name(referent, "Gen")
    return text + ("'" if text.lower().endswith(("s", "ß", "x", "z", "ce")) else "s")


def _owned(parse: Parse, word: int) -> int:
    """The noun that a possessive stands before; -1 if the word is none, or stands alone."""
    if not POSSESSIVE.fullmatch(parse.forms[word]) and parse.forms[word] not in ("dessen", "deren"):
        return -1
    if parse.forms[word] == "ihr" and not parse.relations[word].startswith(("det", "nmod:poss")):
        return -1
    following = range(word + 1, min(word + _LONGEST_ATTRIBUTES, len(parse.tags)))
    noun = next((own for own in following if parse.tags[own] not in ("ADJ", "ADV", "NUM")), -1)
    return noun if noun >= 0 and parse.tags[noun] in ("NOUN", "PROPN") else -1


def _with_owner(phrase: list[Word], owner: Referent) -> str:
    """After a name in the genitive, adjectives take the ending that the possessive had."""
    ending = found[2] if (found := POSSESSIVE.fullmatch(phrase[0].text)) else None
    rest = [with_ending(word, ending) if ending else word for word in phrase[1:]]
    return spelt([phrase[0]._replace(text=_saxon(owner)), *rest])


def _possess(place: Place, noun: int, owner: Referent) -> Replacement | None:
    parse, first = place.parse, place.head
    phrase = [Word(place.written(word), parse.tags[word], parse.relations[word]) for word in range(first, noun + 1)]
    number = "plural" if parse.feature(noun, "Number") == "Plur" else "singular"
    gender = nouns.noun_genders(Noun(nouns.compare_as(phrase[-1].text, "NOUN")[-1], "", False))[0]
    found = POSSESSIVE.fullmatch(parse.forms[first])
    ending, case = found and found[2], case_of(parse, noun, number, gender)
    if _is_bare_name(owner) and ending != "es" and case != "Gen":
        changed = phrase[:-1] if ending else phrase[:1]
        while len(changed) > 1 and with_ending(changed[-1], ending or "") == changed[-1]:
            changed.pop()
        return Replacement(_with_owner(changed, owner), first + len(changed))
    is_followed = noun + 1 < len(parse.tags) and parse.tags[noun + 1] in ("PROPN", "DET", "CCONJ")
    if is_followed and (parse.parents[noun + 1] == noun or any(parse.dependents(noun, "nmod", "conj"))):
        return None
    kind = "plural" if number == "plural" else gender
    if ending:
        article = {"e": "die", "es": "des"}.get(ending, f"d{ending}")
    elif (case and kind in ARTICLES) or (found and case == "Acc"):
        kind = kind if kind in ARTICLES else "neuter"
        article = ARTICLES[kind][CASES.index(case)]
        phrase = [with_ending(word, weak_ending(kind, case)) for word in phrase]
    else:
        return None
    if found and not ending and article not in ("der", "das"):
        return None
    genitive = _phrase(owner, "Gen")
    return (
        Replacement(f"{spelt([Word(article, 'DET', 'det'), *phrase[1:]])} {genitive}", noun + 1) if genitive else None
    )


GRAMMAR = Grammar(replace, name, conjunction="und", keeps_capital=("PROPN", "NOUN"), case=case_of)
