"""Finds the pronouns and descriptions that could be replaced, with each possible replacement and its confidence."""

from collections.abc import Iterator
from functools import partial

from anaphor.analysis.prose import Prose, read_prose
from anaphor.analysis.trees import changes
from anaphor.analysis.words import PARAGRAPH
from anaphor.document import Document
from anaphor.lang.phrasing import Place, Replacement
from anaphor.linking.naming import written
from anaphor.mentions.tree import Tree
from anaphor.mentions.turns import find_turns
from anaphor.rewriting.edits import DESCRIPTION, PARTY, PRONOUN, CandidateEdit, CandidateEdits
from anaphor.rewriting.reading import Reading, readings
from anaphor.rewriting.referents import Option, Referents
from anaphor.rewriting.untouchable import Untouchable


def candidate_edits(
    document: Document, trees: list[Tree], threshold: float, prose: Prose | None = None
) -> CandidateEdits:
    """Return every edit that rewriting could make to the document. The trees are those of its prose.

    A replacement may itself contain a possessive pronoun. That pronoun is replaced too if its confidence is at least
    `threshold`, so that "her key" becomes "Ilsa's key".
    """
    prose = prose or read_prose(document.text, as_it_is=True)
    document = prose.in_prose(document)
    edits, named = list[CandidateEdit](), list[tuple[int, int]]()
    for reading in readings(document, trees, prose):
        editor = _Editor(reading, Referents(reading, threshold), Untouchable(reading, prose, document.quotations))
        for k, mention in enumerate(reading.mentions):
            if kind := _kind(reading, k):
                edits += editor.edits(k, kind)
            if _names(reading, k):
                named.append((prose.to_source(mention.start, mention.end)[0], reading.entities[k].id))
    edits.sort(key=lambda edit: edit.start)
    return CandidateEdits(tuple(edits), tuple(named), *_unit_starts(trees, prose))


def _unit_starts(trees: list[Tree], prose: Prose) -> Iterator[tuple[int, ...]]:
    """Yield the offsets in the source at which sentences begin, then those of paragraphs, then those of turns."""
    sentences, paragraphs, turns = list[int](), list[int](), list[int]()
    for tree in trees:
        words = tree.analysis.words
        sentences += words.starts[changes(tree.analysis.sentences)].tolist()
        paragraphs += words.starts[words.gaps == PARAGRAPH].tolist()
        turns += (int(words.starts[own.label.start]) for own in find_turns(tree) if own.label.start < len(words))
    for starts in (sentences, paragraphs, {0, *turns}):
        yield tuple(prose.to_source(start, start)[0] for start in sorted(starts))


def _names(reading: Reading, k: int) -> bool:
    """Return whether a mention already identifies its entity, so that it need not be replaced."""
    if reading.terms.parties[k] >= 0:
        return False
    chain = reading.chains.of[k]
    has_name = reading.namings[chain].name or chain in reading.given_names
    return bool(reading.cores[k].name) if has_name else not reading.m.is_pronoun[k]


def _kind(reading: Reading, k: int) -> str:
    """Return the kind of edit that could replace a mention, or an empty string if none may.

    The mention must be a pronoun other than a reflexive or "we", or a definite description of a named entity.
    """
    m, row = reading.m, reading.m.rows[k]
    if row.form in ("personal", "possessive"):
        is_party = row.number != "plural" and 0 <= m.quotation[k] < len(m.turns)
        return PRONOUN if row.person == "3" else PARTY if is_party else ""
    if reading.terms.parties[k] >= 0:
        return "" if reading.terms.defines[k] else DESCRIPTION
    is_definite = row.form == "noun" and row.definiteness in ("definite", "demonstrative")
    refers = row.role not in ("predicate", "apposition", "vocative", "modifier") and not m.coordinated[k]
    return DESCRIPTION if is_definite and refers and not _names(reading, k) else ""


class _Editor:
    """Turns the phrases that could replace a mention into edits of the source."""

    def __init__(self, reading: Reading, referents: Referents, untouchable: Untouchable) -> None:
        self._reading, self._referents, self._untouchable = reading, referents, untouchable
        self._prose, self._words, self._grammar = reading.prose, reading.m.analysis.words, reading.m.language.grammar
        self._apostrophe = "’" if reading.text.count("’") > reading.text.count("'") else "'"

    def edits(self, k: int, kind: str) -> Iterator[CandidateEdit]:
        """Yield the edits that could replace the mention `k`, the best first."""
        m, core, row = self._reading.m, self._reading.cores[k], self._reading.m.rows[k]
        if kind == PRONOUN and self._untouchable.covers_pronoun(core.head):
            return
        if kind == PARTY and self._untouchable.is_quoted(core.head):
            return
        start = m.phrases[k].start if self._reading.terms.parties[k] >= 0 else core.start
        place = Place(
            m.tree, start, core.head, core.end, row.number, row.gender, partial(written, self._reading.text, m)
        )
        for option in self._referents.of_party(k) if kind == PARTY else self._referents.options(k):
            replace = self._grammar.replace_party if kind == PARTY else self._grammar.replace
            if edit := self._edit(k, kind, place, option, replace(place, option.referent) or Replacement("", core.end)):
                yield edit

    def _edit(self, k: int, kind: str, place: Place, option: Option, new: Replacement) -> CandidateEdit | None:
        reading, words, prose = self._reading, self._words, self._prose
        after = words.forms[place.end : place.end + 1]
        has_clitic = kind != DESCRIPTION and bool(after) and after[0][0] == "'" and after[0][1:].isalpha()
        note_at, end = int(words.ends[place.end - 1 + has_clitic]), int(words.ends[new.end - 1])
        spans = [(place.start, max(new.end, place.end + has_clitic)), *((own, stop) for own, stop, _ in new.also)]
        if any(self._untouchable.covers(*span) for span in spans):
            return None
        text = new.text and _fitted(new.text, place, new.end).replace("'", self._apostrophe)
        if text and self._untouchable.is_quoted(place.head):
            text = f"[{text}]"
        entity, source = reading.entities[k], reading.mentions[option.source]
        label = entity.name if option.referent.parts else self._grammar.name(option.referent)
        if (note := prose.written(f"[{label}]", note_at)) is None:
            return None
        start = int(words.starts[place.start])
        also = (
            (*prose.to_source(int(words.starts[first]), last := int(words.ends[stop - 1])), prose.written(own, last))
            for first, stop, own in new.also
        )
        return CandidateEdit(
            *prose.to_source(start, end),
            text=text and (prose.written(text, end) or ""),
            entity=entity.id,
            confidence=round(option.confidence, 4),
            kind=kind,
            mention_end=prose.to_source(start, note_at)[1],
            note=note,
            source=prose.to_source(source.start, source.end),
            also=tuple((first, last, own.replace("'", self._apostrophe)) for first, last, own in also if own),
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
    has_capital = was[0].isupper() and (
        place.parse.opens(place.start) or not place.parse.forms[place.start - 1].isalpha()
    )
    return text[0].upper() + text[1:] if has_capital and not text[1:2].isupper() else text
