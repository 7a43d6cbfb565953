"""The third person singular of German verbs, for a name that replaces "ich", "du" or the polite "Sie"."""

import re

from anaphor.lang.language import words
from anaphor.lang.lemmas import is_known, lemma

_IRREGULAR = {
    "ist": "bin bist sind",
    "war": "war warst waren",
    "hat": "habe hab hast haben",
    "wird": "werde werd wirst werden",
    "kann": "kann kannst können",
    "muss": "muss musst müssen",
    "muß": "muß mußt",
    "darf": "darf darfst dürfen",
    "soll": "soll sollst sollen",
    "will": "will willst wollen",
    "mag": "mag magst mögen",
    "weiß": "weiß weißt wissen",
    "tut": "tue tu tust tun",
}
_FORMS = {form: third for third, forms in _IRREGULAR.items() for form in forms.split()}
_STRONG = dict(
    pair.split(":")
    for pair in words("""
        geben:gibt nehmen:nimmt sehen:sieht lesen:liest sprechen:spricht brechen:bricht treffen:trifft helfen:hilft
        werfen:wirft sterben:stirbt werben:wirbt gelten:gilt treten:tritt vergessen:vergisst essen:isst stehlen:stiehlt
        empfehlen:empfiehlt befehlen:befiehlt fahren:fährt tragen:trägt schlagen:schlägt laden:lädt halten:hält
        fallen:fällt lassen:lässt schlafen:schläft fangen:fängt laufen:läuft waschen:wäscht wachsen:wächst raten:rät
        graben:gräbt stoßen:stößt stechen:sticht blasen:bläst
    """)
)
"""The verbs whose vowel changes. A verb with a prefix follows its stem."""
_WEAK_AFTER_ALL = ("antragen", "auftragen", "anlassen", "heiraten", "inhalten", "pressen", "stressen", "schalten")
_NEEDS_E = re.compile(r"(?:[dt]|[^aeiouäöülrmnh][mn]|ch[mn])$")


def third_person(form: str) -> str | None:
    """Return the form that a finite verb takes with a name as its subject, or None if that is not known."""
    if form in _FORMS:
        return _FORMS[form]
    if not is_known(form, "de"):
        return None
    infinitive = lemma(form, "de")
    stem = infinitive.removesuffix("n") if infinitive.endswith(("eln", "ern")) else infinitive.removesuffix("en")
    strong = next((own for own in sorted(_STRONG, key=len, reverse=True) if infinitive.endswith(own)), "")
    is_weak = not strong or (
        infinitive.endswith(_WEAK_AFTER_ALL) and (infinitive.startswith(("be", "ver")) or strong != "tragen")
    )
    if is_weak:
        present = stem + ("et" if _NEEDS_E.search(stem) else "t")
    else:
        present = infinitive.removesuffix(strong) + _STRONG[strong]
    of_du = {f"{present}st", present.removesuffix("t") + "st", present}
    if form in {infinitive, stem, f"{stem}e", f"{stem[:-2]}le"} | of_du:
        return present
    # In the past and the subjunctive, the third person is the same as the first.
    if form.endswith("st") and is_known(first := form.removesuffix("st"), "de"):
        return first if first.endswith("te") or not is_known(first[:-1], "de") else first.removesuffix("e")
    if form.endswith("en"):
        is_subjunctive = any(vowel in form and vowel not in infinitive for vowel in "äöü")
        return (
            form[:-1]
            if is_subjunctive or (form.endswith(("ten", "wurden")) and not _is_strong_past(form))
            else form[:-2]
        )
    return form


def _is_strong_past(form: str) -> bool:
    stems = ("baten", "boten", "hielten", "traten", "taten", "rieten", "itten", "galten")
    return form.endswith(stems)
