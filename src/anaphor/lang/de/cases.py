"""Finding the grammatical case of a German noun."""

from anaphor.lang.de.declension import ARTICLES, CASES
from anaphor.lang.language import words
from anaphor.lang.phrasing import Parse

_PREPOSITIONS = {
    "Acc": words("durch für gegen ohne um"),
    "Dat": words("aus bei mit nach seit von zu gegenüber"),
    "Gen": words("wegen trotz während statt aufgrund innerhalb ausserhalb außerhalb angesichts"),
}


def case_of(parse: Parse, noun: int, number: str, gender: str) -> str:
    """Return the noun's case, judged by its preposition, its determiner and its syntactic role.

    If these do not decide it, the analyser's case is used, provided that it fits. Otherwise the result is an empty
    string.
    """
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
