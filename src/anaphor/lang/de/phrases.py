"""An entity's German name or description, put into any grammatical case or used as a possessor."""

from anaphor.lang.de.declension import ARTICLES, POSSESSIVE, declined, with_ending
from anaphor.lang.de.nouns import compare_as
from anaphor.lang.lemmas import cased_lemma
from anaphor.lang.phrasing import Referent, Word, spelt
from anaphor.lexicon import genders


def reread(referent: Referent) -> Referent | None:
    """Check a phrase against the dictionary, and return None if it could not be declined correctly.

    The plural of a common noun, such as "Mönche", becomes a description even if the analyser took it for a name.
    """
    noun, known = referent.words[referent.head], genders.shipped("de")
    singular = cased_lemma(noun.text, "de")
    if is_bare_name(referent):
        is_plural = singular != noun.text and singular.lower() in known and len(singular) > 4 and noun.text[-1] != "s"
        if is_plural and len(referent.words) == 1:
            return referent._replace(words=(noun._replace(tag="NOUN"),), is_name=False, number="plural")
        return referent if len(spelt(referent.words)) > 1 else None
    if any(not word.text[0].isalnum() for word in referent.words[: referent.head]):
        return None  # Declining sets a space before each word, which would tear punctuation from its place.
    if referent.number == "plural":
        return referent if noun.text[0].isupper() else None
    is_counted = any(word.tag == "NUM" and word.relation == "nummod" for word in referent.words[: referent.head])
    gender = known.get(compare_as(noun.text, "NOUN")[-1], "")
    if is_counted or not noun.text[0].isupper() or (gender and gender not in (referent.gender or gender)):
        return None
    return referent._replace(gender=gender) if gender and referent.gender not in ARTICLES else referent


def is_bare_name(referent: Referent) -> bool:
    """Return whether the referent is a name without an article, or consists only of such names."""
    if referent.parts:
        return all(map(is_bare_name, referent.parts))
    return referent.is_name and referent.words[0].tag != "DET"


def in_case(referent: Referent, case: str) -> str | None:
    """Return the referent's phrase in the given case, or None if the right form is not known."""
    if referent.parts:
        parts = [in_case(part, "Dat" if case == "Gen" else case) for part in referent.parts]
        return "von " * (case == "Gen") + " und ".join(filter(None, parts)) if all(parts) else None
    if is_bare_name(referent):
        return f"von {name(referent, 'Dat')}" if case == "Gen" else name(referent, case)
    if any(word.relation == "conj" for word in referent.words):
        return spelt(referent.words) if case == referent.case else None
    if not (own := declined(referent, case)):
        return None
    if referent.owner and is_bare_name(referent.owner) and case != "Gen":
        after_head = "".join(word.space + word.text for word in own[referent.head + 1 :])
        return with_owner(own[: referent.head + 1], referent.owner) + after_head
    if referent.owner and (genitive := in_case(referent.owner, "Gen")):
        article = Word("die", "DET", "det")
        plain = declined(referent._replace(words=(article, *referent.words[1 : referent.head + 1])), case)
        return f"{spelt(plain or own)} {genitive}"
    return spelt(own)


def name(referent: Referent, case: str = "Nom") -> str:
    """Return the referent's phrase as text, with a name put into the given case.

    In a name without an article, only "Herr" is declined, and the name's genitive ending is removed. A name with an
    article is declined as a whole. A description is returned unchanged.
    """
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
    if text == "Gott":
        return "Gottes"
    return text + ("'" if text.lower().endswith(("s", "ß", "x", "z", "ce")) else "s")


def with_owner(phrase: list[Word], owner: Referent) -> str:
    """Return the phrase with its possessive replaced by the owner's name in the genitive.

    The adjectives take the ending that the possessive had: "ihrem alten Hund" becomes "Petras altem Hund".
    """
    ending = found[2] if (found := POSSESSIVE.fullmatch(phrase[0].text)) else None
    rest = [with_ending(word, ending) if ending else word for word in phrase[1:]]
    return spelt([phrase[0]._replace(text=_saxon(owner)), *rest])
