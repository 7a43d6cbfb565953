"""Chooses among the candidate edits and applies them, which gives a text with names in place of its pronouns."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from anaphor.document import Document
from anaphor.errors import check_choice, check_probability
from anaphor.rewriting.chunks import Chunk, find_chunks

Units = str | Iterable[tuple[int, int]] | Iterable[str]
UNITS = ("sentence", "paragraph", "turn")
PRONOUN, DESCRIPTION, PARTY = "pronoun", "description", "party"
"""The kinds of mention that can be replaced. A party is the "I" or the "you" of a turn."""


class CandidateEdit(NamedTuple):
    """One way to replace a mention. Where a mention has several, they are listed with the best first."""

    start: int
    end: int
    """`start` and `end` are the offsets of the replaced text, which may be longer than the mention, as in "he's"."""
    text: str
    """The replacement, or an empty string if no replacement would be grammatical."""
    entity: int
    confidence: float
    kind: str
    mention_end: int
    """The offset at which a name in brackets is inserted if the text is annotated instead of rewritten."""
    note: str
    """That name with its brackets."""
    source: tuple[int, int]
    """The offsets of the mention from which the replacement takes its words."""
    also: tuple[tuple[int, int, str], ...] = ()
    """The offsets and the new text of other words that must change with the mention, such as its verb."""


class CandidateEdits(NamedTuple):
    """The candidate edits of a document, and the positions that `rewrite` needs in order to choose among them."""

    edits: tuple[CandidateEdit, ...] = ()
    named: tuple[tuple[int, int], ...] = ()
    """The start offset and the entity of each mention that already identifies its entity."""
    sentences: tuple[int, ...] = ()
    """The offset at which each sentence begins."""
    paragraphs: tuple[int, ...] = ()
    turns: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Edit:
    """One change: the input from `start` to `end` was replaced by `text`, which names the entity `entity`."""

    start: int
    end: int
    text: str
    entity: int


@dataclass(frozen=True)
class Rewritten:
    """A source text and the edits to it, which are in text order and do not overlap."""

    source: str
    edits: tuple[Edit, ...]
    units: tuple[Chunk, ...] = field(default=(), repr=False, compare=False)
    """The units that `per` stood for. Each has the offsets `start` and `end` into the source."""

    @cached_property
    def text(self) -> str:
        """The input with the edits made."""
        ends = [0, *(edit.end for edit in self.edits)]
        pieces = (self.source[done : edit.start] + edit.text for done, edit in zip(ends, self.edits, strict=False))
        return "".join(pieces) + self.source[ends[-1] :]

    @cached_property
    def chunks(self) -> list[str]:
        """The rewritten form of each of the units of `per`. A chunk that was given as a string keeps its spacing."""
        return [self._chunk(unit) if unit.text else self.between(unit.start, unit.end) for unit in self.units]

    @cached_property
    def turns(self) -> list[str]:
        """If the input was a chat, the rewritten text of each of its messages, without the speaker."""
        return [self.between(turn.start, turn.end) for turn in getattr(self.source, "turns", ())]

    def _chunk(self, chunk: Chunk) -> str:
        first = bisect_left(self.edits, chunk.start, key=lambda edit: edit.end)
        stop = bisect_left(self.edits, chunk.end, key=lambda edit: edit.start)
        return chunk.edited((edit.start, edit.end, edit.text) for edit in self.edits[first:stop])

    def between(self, start: int, end: int) -> str:
        """Return the rewritten form of a stretch of the input, such as a chunk.

        An edit that crosses a boundary belongs to the stretch in which it begins.
        """
        return self.text[self._moved(start) : self._moved(end)]

    def _moved(self, offset: int) -> int:
        done = bisect_left(self.edits, offset, key=lambda edit: edit.start)
        return max(offset, self.edits[done - 1].end if done else 0) + self._shifts[done]

    @cached_property
    def _shifts(self) -> list[int]:
        return list(accumulate((len(edit.text) - edit.end + edit.start for edit in self.edits), initial=0))

    def to_dict(self) -> dict[str, Any]:
        """Return the record that `anaphor rewrite --to jsonl` prints, without the id."""
        edits = [{"start": e.start, "end": e.end, "text": e.text, "entity": e.entity} for e in self.edits]
        return {"rewritten": self.text, "edits": edits} | ({"rewritten_turns": self.turns} if self.turns else {})


def rewrite(
    document: Document,
    known: CandidateEdits,
    descriptions: bool,
    per: Units | None,
    annotate: bool,
    threshold: float,
    speakers: bool,
) -> Rewritten:
    """Choose among the candidate edits and return the rewritten text. `Result.rewrite` describes the arguments."""
    check_probability("threshold", threshold)
    candidates = chosen_edits(known, descriptions, annotate, threshold, speakers)
    units = () if per is None else _units(document, known, per)
    if per is not None:
        candidates = _firsts(candidates, known.named, units)
    edits, taken = list[Edit](), set[int]()
    for candidate in candidates:
        start, end, text, entity = candidate[:4]
        if annotate:
            end, text = candidate.mention_end, f"{document.text[start : candidate.mention_end]} {candidate.note}"
        spans = [(start, end, text), *(() if annotate else candidate.also)]
        covered = [at for first, last, _ in spans for at in range(first, last)]
        if text != document.text[start:end] and taken.isdisjoint(covered):
            taken.update(covered)
            edits += (Edit(*span, entity) for span in spans)
    return Rewritten(document.text, tuple(sorted(edits, key=lambda edit: edit.start)), units)


def chosen_edits(
    known: CandidateEdits, descriptions: bool, annotate: bool, threshold: float, speakers: bool = False
) -> list[CandidateEdit]:
    """Return, for each mention, the first candidate edit whose confidence reaches the threshold."""
    chosen: dict[tuple[int, int], CandidateEdit] = {}
    is_wanted = {PRONOUN: True, DESCRIPTION: descriptions, PARTY: speakers}
    for candidate in known.edits:
        if candidate.confidence >= threshold and is_wanted[candidate.kind] and (annotate or candidate.text):
            chosen.setdefault((candidate.start, candidate.mention_end), candidate)
    return list(chosen.values())


def _firsts(
    candidates: list[CandidateEdit], named: Sequence[tuple[int, int]], units: Sequence[Chunk]
) -> list[CandidateEdit]:
    """Keep only each entity's first edit in each unit, and not even that if the unit has already named the entity.

    Every "I" and "you" is replaced, because one that was left would seem to be somebody else.
    """
    events = sorted(
        [*((*own, None) for own in named), *((o.start, o.entity, o) for o in candidates)], key=lambda e: e[0]
    )
    chosen, places = set[CandidateEdit | None](), [event[0] for event in events]
    for start, end, *_ in units:
        inside = events[bisect_left(places, start) : bisect_left(places, end)]
        chosen.update({entity: candidate for _, entity, candidate in reversed(inside)}.values())
    return [candidate for candidate in candidates if candidate in chosen or candidate.kind == PARTY]


def _units(document: Document, known: CandidateEdits, per: Units) -> tuple[Chunk, ...]:
    if not isinstance(per, str):
        return tuple(find_chunks(document.text, per))
    check_choice("per", per, UNITS)
    starts = {"sentence": known.sentences, "paragraph": known.paragraphs, "turn": known.turns}[per]
    return tuple(map(Chunk, starts, [*starts[1:], len(document.text)], strict=False))
