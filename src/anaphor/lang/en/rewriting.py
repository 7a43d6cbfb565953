"""Replacing English pronouns with names."""

from anaphor.lang.en import agreement
from anaphor.lang.en.pronouns import PRONOUNS
from anaphor.lang.en.vocabulary import TITLES
from anaphor.lang.language import words
from anaphor.lang.lemmas import cased_lemma
from anaphor.lang.phrasing import Grammar, Parse, Place, Referent, Replacement, Word, spelt

_CLITICS = {"ll": "will", "re": "are", "ve": "have", "s": "is", "d": "would"}
_IN_A_PERFECT = {"s": "has", "d": "had"}
_ANY_NUMBER = words("can could may might must shall should will would ca wo had did 'd 'll")
_AUXILIARIES = _ANY_NUMBER | words("is are was were has have do does")
_INDEFINITE = words("a an another some")
_VAGUE = words("many most several few various")
_AMOUNTS = words("""
    lot lots number couple bit plenty kind kinds sort sorts type types part most many some one half majority handful
    pair series variety range dozens hundreds thousands millions percent rest
""")
"""Nouns that say little without the phrase after them, as in "a number of people"."""
_HONOURS = words("majesty highness excellency holiness grace honour honor eminence lordship ladyship majesties")
_ATTACHED = ("acl:relcl", "appos", "amod", "det", "nummod")


def replace(place: Place, referent: Referent) -> Replacement | None:
    """Return the text that puts the referent in this place, or None if the words there cannot be replaced.

    A possessive is replaced by a phrase with the possessive ending. A contraction is written out, so that "she'll"
    becomes "Anna will".
    """
    parse, head = place.parse, place.head
    pronoun = PRONOUNS.get(parse.forms[head]) if place.end - place.start == 1 else None
    if _is_subject(parse, head) and place.number != referent.number and not _suits_any_number(parse, head):
        is_group = pronoun and place.number == "plural" and referent.is_name and not referent.is_person
        if not is_group or _must_stay(place):
            return None
        if not spelt(referent.words).endswith("s"):  # "They are" becomes "Velmora is", but "the Buggles are".
            return replace_party(place, referent)
        referent = referent._replace(number="plural")
    if not pronoun:
        has_ending = _form(parse, place.end) in ("'s", "'") and parse.relations[place.end] == "case"
        return Replacement(_possessive(referent), place.end + 1) if has_ending else _plain(place, referent)
    if _must_stay(place):
        return None
    if pronoun.kind == "possessive" or (parse.forms[head] == "her" and _owns(parse, head)):
        return (
            None
            if _is_amount(referent) or any(word.text in '"“”' for word in referent.words)
            else Replacement(_possessive(referent), place.end)
        )
    if (clitic := _form(parse, place.end).removeprefix("'")) in _CLITICS:
        if place.number != referent.number and clitic in ("re", "ve", "s"):
            return None
        verb = _IN_A_PERFECT[clitic] if clitic in _IN_A_PERFECT and _is_perfect(parse, place.end) else _CLITICS[clitic]
        return Replacement(f"{_phrase(referent)} {verb}", place.end + 1)
    return _plain(place, referent)


def replace_party(place: Place, referent: Referent) -> Replacement | None:
    """Return the text that puts a name in the singular in the place of "I", "you" or "they"."""
    had = _form(place.parse, place.end) == "'d" and _is_perfect(place.parse, place.end)
    return agreement.replace_party(place, referent, _phrase, _possessive, had)


def _is_indefinite(referent: Referent) -> bool:
    """Return whether the first of several words would introduce something new, as in "a Kindle" and "many visitors"."""
    first, second = referent.words[:2]
    if first.text.lower() in _VAGUE:
        return second.tag != "ADP" and not referent.is_name
    return (
        first.text.lower() in _INDEFINITE and first.relation == "det" and (first.text.islower() or not referent.is_name)
    )


def _is_office(referent: Referent) -> bool:
    """Return whether a phrase is like "Governor of Virginia", which needs an article where it stands for a person."""
    return referent.words[0].text.lower() in TITLES and [word.text for word in referent.words[1:2]] == ["of"]


def _is_amount(referent: Referent) -> bool:
    return not referent.parts and not referent.is_name and referent.words[referent.head].text.lower() in _AMOUNTS


def _reread(referent: Referent) -> Referent | None:
    """Refuse an amount that says nothing of what it is an amount of, or that would be a new one: "lots of jokes"."""
    return None if _is_amount(referent) and referent.head in (0, len(referent.words) - 1) else referent


def _plain(place: Place, referent: Referent) -> Replacement:
    return Replacement(_phrase(referent), place.end)


def _phrase(referent: Referent) -> str:
    """Return the referent's phrase as text. It has been mentioned before, so "a dog" becomes "the dog"."""
    if referent.parts:
        return " and ".join(map(_phrase, referent.parts))
    first, *rest = referent.words
    if referent.owner:
        first = first._replace(text=_possessive(referent.owner))
    elif rest and _is_indefinite(referent):
        first = first._replace(text="the")
    elif (first.relation == "nummod" and not referent.is_name) or _is_office(referent):
        first, rest = Word("the", "DET", "det"), [first._replace(space=" "), *rest]
    return spelt([first, *rest])


def _possessive(referent: Referent) -> str:
    """Return the referent's phrase with the possessive ending.

    A description loses the words after its head, so that "the mayor of Leeds" becomes "the mayor's".
    """
    after_head = referent.words[referent.head + 1 :]
    goes_on = any(word.relation == "conj" for word in referent.words) or any(
        word.tag == "PROPN" for word in after_head[:1]
    )
    if not referent.is_name and not referent.parts and not goes_on:
        referent = referent._replace(words=referent.words[: referent.head + 1])
    text = _phrase(referent)
    if text.endswith(("'s", "’s")):
        return text
    is_plural = referent.number == "plural" and not referent.parts and all(w.relation != "conj" for w in referent.words)
    # "The works" and "the United States" end like plurals, whatever their number.
    ends_as_plural = text.endswith("s") and not text.endswith(("ss", "us", "is", "as", "os")) and not referent.parts
    is_personal_name = referent.is_name and referent.is_person and not text.islower()
    return text + ("'" if text[-1] in "sS" and (is_plural or (ends_as_plural and not is_personal_name)) else "'s")


def _form(parse: Parse, word: int) -> str:
    return parse.forms[word] if 0 <= word < len(parse.forms) else ""


def _is_subject(parse: Parse, word: int) -> bool:
    return parse.relations[word].startswith("nsubj") or parse.forms[word] in ("he", "she", "they")


def _owns(parse: Parse, her: int) -> bool:
    return parse.relations[her] == "nmod:poss" and parse.parents[her] > her


def _suits_any_number(parse: Parse, subject: int) -> bool:
    """Return whether all the verbs of a subject have the same form in the singular and the plural.

    This is true of modals, and of past tenses other than "was" and "were".
    """
    if (predicate := parse.parents[subject]) < 0:
        return False
    clauses = (predicate, *parse.dependents(predicate, "conj"))
    verbs = [min(parse.dependents(own, "aux", "aux:pass", "cop"), default=own) for own in clauses]
    return all(
        parse.forms[verb] in _ANY_NUMBER or (parse.feature(verb, "Tense") == "Past" and parse.tags[verb] == "VERB")
        for verb in verbs
    )


def _is_perfect(parse: Parse, clitic: int) -> bool:
    following = (w for w in range(clitic + 1, len(parse.forms)) if parse.tags[w] not in ("ADV", "PART"))
    if (verb := next(following, -1)) < 0:
        return False
    if parse.forms[verb] in ("been", "got", "had") or _form(parse, clitic + 1) == "better":
        return parse.forms[verb] != "better" or parse.forms[clitic].endswith("d")
    is_participle = parse.tags[verb] == "VERB" and parse.feature(verb, "Tense") == "Past"
    return is_participle and (parse.forms[clitic].endswith("d") or parse.relations[clitic] != "aux:pass")


def _must_stay(place: Place) -> bool:
    """Return whether the pronoun is in a construction where a name cannot replace it.

    These are modified pronouns ("he who"), pairs ("he or she"), "on his own", titles ("Her Majesty") and question
    tags ("…, isn't he?").
    """
    parse, word = place.parse, place.head
    before, after = _form(parse, word - 1), _form(parse, word + 1)
    in_pair = any(
        _form(parse, word + step) in ("or", "/") and _form(parse, word + 2 * step) in PRONOUNS for step in (-1, 1)
    )
    verb = word - 1 - (before == "n't")
    in_tag = after in ("?", ".") and _form(parse, verb) in _AUXILIARIES and _form(parse, verb - 1) == ","
    is_modified = any(parse.forms[own] not in ("all", "both") for own in parse.dependents(word, *_ATTACHED))
    in_idiom = (before, after) == ("on", "own") and parse.tags[word + 2 : word + 3] not in (["NOUN"], ["ADJ"])
    return in_idiom or in_pair or in_tag or _opens_title(place) or is_modified


def _opens_title(place: Place) -> bool:
    """Return whether the capitals after a pronoun show a title, as in "She Loves You" and "His Dark Materials"."""
    parse, word = place.parse, place.head
    following = [place.written(own) for own in range(word + 1, min(word + 3, len(parse.forms)))]
    capitals = [own.istitle() and own.isalpha() and len(own) > 1 for own in following]
    if not place.written(word).istitle() or not any(capitals[:1]):
        return _form(parse, word + 1) in ("majesty", "highness", "lordship", "ladyship")
    if not _owns(parse, word) and parse.forms[word] not in ("his", "her", "its", "their"):
        return True
    return following[0].lower() in _HONOURS or (all(capitals) and parse.tags[word + 3 : word + 4] != ["NOUN"])


GRAMMAR = Grammar(
    replace,
    replace_party,
    reread=_reread,
    is_proper_adjective=lambda word: (
        word.endswith(("an", "ese", "sh", "ch", "i", "ss", "ek")) and cased_lemma(word, "en") == word
    ),
    name=lambda referent: spelt(referent.words),
    conjunction="and",
    keeps_capital=("PROPN",),
    possessive_clitics=("'s",),
)
