"""For each pronoun and description that could be replaced: by what text, and how sure that is."""

from collections.abc import Iterator
from functools import partial

from anaphor.analysis.words import PARAGRAPH
from anaphor.lang.phrasing import Place
from anaphor.rewriting import Offer, Offers
from anaphor.views.entities import Outcome
from anaphor.views.naming import written
from anaphor.views.referents import Referents


def offers_of(outcome: Outcome) -> Offers:
    """All that `rewrite` needs, so that a result need not keep the trees."""
    if not outcome.ids:
        return Offers()
    words, referents, members = outcome.m.analysis.words, Referents(outcome), sorted(outcome.cores)
    apostrophe = "’" if outcome.text.count("’") > outcome.text.count("'") else "'"
    found = (offer for k in members if _may_go(outcome, k) for offer in _offers(outcome, referents, k, apostrophe))
    named = [(outcome.offsets[k][0], outcome.ids[outcome.chains.of[k]]) for k in members if _names(outcome, k)]
    paragraphs = words.starts[words.gaps == PARAGRAPH].tolist()
    return Offers(tuple(sorted(found, key=lambda offer: offer.start)), tuple(named), tuple(paragraphs))


def _names(outcome: Outcome, k: int) -> bool:
    """Whether a mention tells which entity it is, so that it needs no replacing."""
    has_name = outcome.namings[outcome.chains.of[k]].name
    return bool(outcome.cores[k].name) if has_name else not outcome.m.is_pronoun[k]


def _may_go(outcome: Outcome, k: int) -> bool:
    """A third-person pronoun that is no reflexive, or a definite description of something that has a name."""
    row = outcome.m.rows[k]
    if row.form in ("personal", "possessive"):
        return row.person == "3"
    is_definite = row.form == "noun" and row.definiteness in ("definite", "demonstrative")
    refers = row.role not in ("predicate", "apposition", "vocative", "modifier") and not outcome.m.coordinated[k]
    return is_definite and refers and not _names(outcome, k)


def _offers(outcome: Outcome, referents: Referents, k: int, apostrophe: str) -> Iterator[Offer]:
    m, core, row, words = outcome.m, outcome.cores[k], outcome.m.rows[k], outcome.m.analysis.words
    place = Place(m.tree, core.start, core.head, core.end, row.number, row.gender, partial(written, outcome.text, m))
    for option in referents.options(k):
        text, end = m.language.grammar.replace(place, option.referent) or ("", core.end)
        has_clitic = m.is_pronoun[k] and end == core.end + 1 and words.starts[core.end] == words.ends[core.head]
        yield Offer(
            start=int(words.starts[core.start]),
            end=int(words.ends[end - 1]),
            text=text and _fitted(text, place, end).replace("'", apostrophe),
            entity=outcome.ids[outcome.chains.of[k]],
            confidence=round(option.confidence, 4),
            is_pronoun=bool(m.is_pronoun[k]),
            mention_end=int(words.ends[core.end - 1 + has_clitic]),
            label=outcome.name(outcome.chains.of[k])
            if option.referent.parts
            else m.language.grammar.name(option.referent),
            source=outcome.offsets[option.source],
        )


def _fitted(text: str, place: Place, end: int) -> str:
    """With the capitals of what it replaces, and no second full stop. A name such as "iPhone" keeps its own."""
    was = place.written(place.start)
    if text.endswith(".") and place.parse.forms[end : end + 1] == ["."]:
        text = text[:-1]
    if was.isupper() and len(was) > 1:
        return text.upper()
    return text[0].upper() + text[1:] if was[0].isupper() and not text[1:2].isupper() else text
