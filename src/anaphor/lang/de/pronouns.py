"""German pronouns and determiners."""

from anaphor.lang.language import Occurrence, Pronoun, words
from anaphor.lang.lemmas import lemma


def _declined(*stems: str) -> list[str]:
    return [stem + ending for stem in stems for ending in ("", "e", "em", "en", "er", "es")]


_HE_OR_IT = "masculine or neuter"
_I = Pronoun("ich", "personal", "1", "singular", animacy="animate", is_mention=True)
_WE = Pronoun("wir", "personal", "1", "plural", is_mention=True)
_YOU = Pronoun("du", "personal", "2", "singular", animacy="animate", is_mention=True)
_YOU_ALL = Pronoun("euch", "personal", "2", "plural", is_mention=True)
_POLITE = Pronoun("Sie", "personal", "2", is_mention=True)
_HE = Pronoun("er", "personal", "3", "singular", "masculine", is_mention=True)
_SHE_OR_THEY = Pronoun("sie", "personal", "3", "", "feminine", is_mention=True)
"""The pronoun "sie" is feminine singular or plural. Its gender counts only against a singular, as a plural has none."""
_THEY = _SHE_OR_THEY._replace(number="plural", gender="")
_IT = Pronoun("es", "personal", "3", "singular", "neuter")
_THAT = Pronoun("das", "demonstrative", number="singular", animacy="inanimate")

_POSSESSIVES = {
    **dict.fromkeys(_declined("mein"), _I),
    **dict.fromkeys(_declined("unser", "unsr"), _WE),
    **dict.fromkeys(_declined("dein"), _YOU),
    **dict.fromkeys(["euer", *_declined("eur")[1:]], _YOU_ALL),
    **dict.fromkeys(_declined("sein"), _HE._replace(gender=_HE_OR_IT)),
    **dict.fromkeys(_declined("ihr"), _SHE_OR_THEY),
}
_DEMONSTRATIVE_GENDERS = {
    "masculine": "den diesen jenen",
    _HE_OR_IT: "dem dessen diesem jenem",
    "neuter": "dieses jenes",
    "feminine": "die deren diese jene",
    "": "der denen dieser jener",
}
PRONOMINAL_ADVERBS = words("""
    daran darauf daraus dabei dadurch dafür dagegen darin damit danach darüber darum darunter davon davor dazu
""")

PRONOUNS = {
    **{form: owner._replace(kind="possessive") for form, owner in _POSSESSIVES.items()},
    **dict.fromkeys(words("ich mich mir"), _I),
    **dict.fromkeys(words("wir uns"), _WE),
    **dict.fromkeys(words("du dich dir"), _YOU),
    **dict.fromkeys(words("er ihn"), _HE),
    **dict.fromkeys(words("es 's"), _IT),
    **dict.fromkeys(words("das dies"), _THAT),
    **dict.fromkeys(PRONOMINAL_ADVERBS, Pronoun("da", "demonstrative", animacy="inanimate")),
    **{
        form: Pronoun("der", "demonstrative", gender=gender)
        for gender, forms in _DEMONSTRATIVE_GENDERS.items()
        for form in forms.split()
    },
    **{form: Pronoun(form, "personal", is_mention=False) for form in words("man wer wen wem was")},
    "euch": _YOU_ALL,
    "ihm": _HE._replace(gender=_HE_OR_IT),
    "sie": _SHE_OR_THEY,
    "ihnen": _THEY,
    "sich": Pronoun("sich", "reflexive"),
}

DETERMINERS = {
    **dict.fromkeys(words("der die das dem den des beide beiden am ans beim im ins vom zum zur"), "definite"),
    **dict.fromkeys(_declined("dies", "jen"), "demonstrative"),
    **dict.fromkeys(_declined("ein", "einig", "manch", "mehrer", "solch"), "indefinite"),
    **dict.fromkeys(_declined("kein", "jed", "all", "welch", "viel"), "quantified"),
    **dict.fromkeys([*_POSSESSIVES, "dessen", "deren"], "possessed"),
}

_OWN_OBJECT = {"ich": words("mich mir"), "du": words("dich dir"), "wir": words("uns"), "ihr": words("euch")}
_TRULY_REFLEXIVE = words("""
    waschen rasieren kämmen duschen schminken abtrocknen anziehen verletzen schneiden verbrennen töten erschießen
    sehen betrachten erkennen hören loben lieben hassen verteidigen schützen retten befreien verstecken fotografieren
    filmen bezeichnen nennen beschreiben vorstellen kaufen holen bestellen kochen gönnen schenken bauen
""")
"""Verbs that can take any object, so that a reflexive object refers to someone, as in "sich waschen".

With other verbs, as in "sich freuen", the reflexive is just a part of the verb.
"""


def read_pronoun(pronoun: Pronoun, word: Occurrence) -> Pronoun | None:
    """Return the reading of a pronoun in its context, or None if the word is not a pronoun there.

    This tells apart the readings of "sie", "Sie" and "ihr". It also marks articles, relative pronouns and reflexives
    that are just a part of their verb as not being mentions.
    """
    form, is_subject = word.form.lower(), word.relation.startswith("nsubj")
    if form in PRONOMINAL_ADVERBS:
        return pronoun if word.tag in ("ADV", "PRON") else None
    if word.tag not in ("PRON", "DET") and (pronoun.kind != "personal" or word.tag == "PROPN"):
        return None
    if pronoun.kind == "demonstrative":
        is_owner = form in ("dessen", "deren")
        if word.is_relative or (word.relation == "det" and not is_owner):
            return pronoun._replace(is_mention=False)
        if is_owner:
            return pronoun._replace(kind="possessive", is_mention=True)
        return pronoun._replace(gender="masculine") if is_subject and form.endswith("er") else _numbered(pronoun, word)
    if form == "sich" or form in _OWN_OBJECT.get(word.subject, ()):
        refers = (
            word.following in ("selbst", "selber")
            or word.relation == "obl"
            or lemma(word.governor, "de") in _TRULY_REFLEXIVE
        )
        return pronoun._replace(kind="reflexive", is_mention=refers)
    if pronoun.lemma == "sie" and word.form.istitle() and not word.is_initial:
        return _POLITE._replace(kind=pronoun.kind)
    if form == "ihr" and not word.relation.startswith("det"):
        return _YOU_ALL if is_subject and word.number == "plural" else _SHE_OR_THEY._replace(number="singular")
    return _numbered(pronoun, word)


def _numbered(pronoun: Pronoun, word: Occurrence) -> Pronoun:
    """Give a subject that could be either feminine singular or plural, such as "sie", the number of its verb."""
    if pronoun.gender != "feminine" or pronoun.kind == "possessive" or not word.relation.startswith("nsubj"):
        return pronoun
    return pronoun._replace(number=word.number, gender="" if word.number == "plural" else pronoun.gender)
