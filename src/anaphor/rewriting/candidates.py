"""Finds the pronouns and descriptions that could be replaced, with each possible replacement and its confidence."""

from collections.abc import Iterator
from functools import partial

from anaphor.analysis.trees import changes
from anaphor.analysis.words import PARAGRAPH
from anaphor.document import Document
from anaphor.lang.phrasing import Place
from anaphor.linking.naming import written
from anaphor.mentions.tree import Tree
from anaphor.rewriting.edits import CandidateEdit, CandidateEdits
from anaphor.rewriting.reading import Reading, readings
from anaphor.rewriting.referents import Referents


def candidate_edits(document: Document, trees: list[Tree], threshold: float) -> CandidateEdits:
    """Return every edit that rewriting could make to the document.

    A replacement may itself contain a possessive pronoun. That pronoun is replaced too if its confidence is at least
    `threshold`, so that "her key" becomes "Ilsa's key".
    """
    apostrophe = "’" if document.text.count("’") > document.text.count("'") else "'"
    edits, named = list[CandidateEdit](), list[tuple[int, int]]()
    for reading in readings(document, trees):
        referents = Referents(reading, threshold)
        for k, mention in enumerate(reading.mentions):
            if _may_go(reading, k):
                edits += _edits(reading, referents, k, apostrophe)
            if _names(reading, k):
                named.append((mention.start, reading.entities[k].id))
    analyses = [tree.analysis for tree in trees]
    sentences = (start for own in analyses for start in own.words.starts[changes(own.sentences)].tolist())
    paragraphs = (start for own in analyses for start in own.words.starts[own.words.gaps == PARAGRAPH].tolist())
    edits.sort(key=lambda edit: edit.start)
    return CandidateEdits(tuple(edits), tuple(named), tuple(sorted(sentences)), tuple(sorted(paragraphs)))


def _names(reading: Reading, k: int) -> bool:
    """Return whether a mention already identifies its entity, so that it need not be replaced."""
    has_name = reading.namings[reading.chains.of[k]].name
    return bool(reading.cores[k].name) if has_name else not reading.m.is_pronoun[k]


def _may_go(reading: Reading, k: int) -> bool:
    """Return whether a mention may be replaced.

    It must be a third-person pronoun other than a reflexive, or a definite description of an entity that has a name.
    """
    row = reading.m.rows[k]
    if row.form in ("personal", "possessive"):
        return row.person == "3"
    is_definite = row.form == "noun" and row.definiteness in ("definite", "demonstrative")
    refers = row.role not in ("predicate", "apposition", "vocative", "modifier") and not reading.m.coordinated[k]
    return is_definite and refers and not _names(reading, k)


def _edits(reading: Reading, referents: Referents, k: int, apostrophe: str) -> Iterator[CandidateEdit]:
    m, core, row, words = reading.m, reading.cores[k], reading.m.rows[k], reading.m.analysis.words
    place = Place(m.tree, core.start, core.head, core.end, row.number, row.gender, partial(written, reading.text, m))
    for option in referents.options(k):
        text, end = m.language.grammar.replace(place, option.referent) or ("", core.end)
        has_clitic = m.is_pronoun[k] and end == core.end + 1 and words.starts[core.end] == words.ends[core.head]
        yield CandidateEdit(
            start=int(words.starts[core.start]),
            end=int(words.ends[end - 1]),
            text=text and _fitted(text, place, end).replace("'", apostrophe),
            entity=reading.entities[k].id,
            confidence=round(option.confidence, 4),
            is_pronoun=bool(m.is_pronoun[k]),
            mention_end=int(words.ends[core.end - 1 + has_clitic]),
            label=reading.entities[k].name if option.referent.parts else m.language.grammar.name(option.referent),
            source=(reading.mentions[option.source].start, reading.mentions[option.source].end),
        )


def _fitted(text: str, place: Place, end: int) -> str:
    """Adapt a replacement to its place: copy the capitalisation of what it replaces, and avoid a double full stop.

    A name such as "iPhone" keeps its own capitalisation at the start of a sentence.
    """
    was = place.written(place.start)
    if text.endswith(".") and place.parse.forms[end : end + 1] == ["."]:
        text = text[:-1]
    if was.isupper() and len(was) > 1:
        return text.upper()
    return text[0].upper() + text[1:] if was[0].isupper() and not text[1:2].isupper() else text
