"""A text with names in the place of its pronouns."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from operator import index
from typing import Any, NamedTuple

from anaphor.document import Document
from anaphor.errors import InputError, check_choice, check_probability

Units = str | Iterable[tuple[int, int]] | Iterable[str]


class CandidateEdit(NamedTuple):
    """A way to replace a mention. Of several for one mention, the better comes first."""

    start: int
    end: int
    """Of all that the text would replace, which may be more than the mention: "he's"."""
    text: str
    """Empty where no replacement would be grammatical."""
    entity: int
    confidence: float
    is_pronoun: bool
    mention_end: int
    """Where a name in brackets would go."""
    label: str
    """And that name."""
    source: tuple[int, int]
    """The offsets of the mention that lends its words."""


class CandidateEdits(NamedTuple):
    """All that `rewrite` chooses from."""

    edits: tuple[CandidateEdit, ...] = ()
    named: tuple[tuple[int, int], ...] = ()
    """The offset and the entity of each mention that tells which entity it is."""
    sentences: tuple[int, ...] = ()
    """The offset at which each begins."""
    paragraphs: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Edit:
    """The input from `start` to `end` became `text`, which names this entity."""

    start: int
    end: int
    text: str
    entity: int


@dataclass(frozen=True)
class Rewritten:
    """A text and its changes, which are in order and do not overlap."""

    source: str
    edits: tuple[Edit, ...]

    @cached_property
    def text(self) -> str:
        """The input with the edits made."""
        ends = [0, *(edit.end for edit in self.edits)]
        pieces = (self.source[done : edit.start] + edit.text for done, edit in zip(ends, self.edits, strict=False))
        return "".join(pieces) + self.source[ends[-1] :]

    def between(self, start: int, end: int) -> str:
        """What became of a stretch of the input, such as a chunk. An edit belongs where it begins."""
        return self.text[self._moved(start) : self._moved(end)]

    def _moved(self, offset: int) -> int:
        done = bisect_left(self.edits, offset, key=lambda edit: edit.start)
        return max(offset, self.edits[done - 1].end if done else 0) + self._shifts[done]

    @cached_property
    def _shifts(self) -> list[int]:
        return list(accumulate((len(edit.text) - edit.end + edit.start for edit in self.edits), initial=0))

    def to_dict(self) -> dict[str, Any]:
        """What `anaphor rewrite --to jsonl` prints, but for the id."""
        edits = [{"start": e.start, "end": e.end, "text": e.text, "entity": e.entity} for e in self.edits]
        return {"rewritten": self.text, "edits": edits}


def rewrite(
    document: Document, known: CandidateEdits, descriptions: bool, per: Units | None, annotate: bool, threshold: float
) -> Rewritten:
    """`Result.rewrite` describes the arguments."""
    check_probability("threshold", threshold)
    candidates = chosen_edits(known, descriptions, annotate, threshold)
    if per is not None:
        candidates = _firsts(candidates, known.named, _units(document, known, per))
    edits: list[Edit] = []
    for candidate in candidates:
        start, end, text, entity = candidate[:4]
        if annotate:
            end, text = candidate.mention_end, f"{document.text[start : candidate.mention_end]} [{candidate.label}]"
        if text != document.text[start:end] and (not edits or edits[-1].end <= start):
            edits.append(Edit(start, end, text, entity))
    return Rewritten(document.text, tuple(edits))


def chosen_edits(known: CandidateEdits, descriptions: bool, annotate: bool, threshold: float) -> list[CandidateEdit]:
    """For each mention, the first candidate edit that is sure enough."""
    chosen: dict[tuple[int, int], CandidateEdit] = {}
    for candidate in known.edits:
        if (
            candidate.confidence >= threshold
            and (candidate.is_pronoun or descriptions)
            and (annotate or candidate.text)
        ):
            chosen.setdefault((candidate.start, candidate.mention_end), candidate)
    return list(chosen.values())


def _firsts(
    candidates: list[CandidateEdit], named: Sequence[tuple[int, int]], units: list[tuple[int, int]]
) -> list[CandidateEdit]:
    """In each unit, an entity's first edit, unless the entity is named there before it."""
    events = sorted(
        [*((*own, None) for own in named), *((o.start, o.entity, o) for o in candidates)], key=lambda e: e[0]
    )
    chosen, places = set[CandidateEdit | None](), [event[0] for event in events]
    for start, end in units:
        inside = events[bisect_left(places, start) : bisect_left(places, end)]
        chosen.update({entity: candidate for _, entity, candidate in reversed(inside)}.values())
    return [candidate for candidate in candidates if candidate in chosen]


def _units(document: Document, known: CandidateEdits, per: Units) -> list[tuple[int, int]]:
    if not isinstance(per, str):
        return list(chunk_offsets(document.text, per))
    check_choice("per", per, ("sentence", "paragraph"))
    starts = known.sentences if per == "sentence" else known.paragraphs
    return list(zip(starts, [*starts[1:], len(document.text)], strict=False))


def chunk_offsets(text: str, chunks: Iterable[Any]) -> Iterator[tuple[int, int]]:
    """Of chunks that are given by offsets, or as strings of the text in their order. They may overlap."""
    start, end = -1, 0
    for number, chunk in enumerate(chunks):
        if isinstance(chunk, str):
            start = text.find(chunk, max(start + 1, end - len(chunk) + 1))
            if start < 0:
                raise InputError(f"per: chunk {number} is not in the text after the one before it")
            end = start + len(chunk)
        else:
            try:
                start, end = map(index, chunk)
            except TypeError, ValueError:
                raise InputError(f"per: chunk {number} is neither a string nor a pair of offsets") from None
            if not 0 <= start <= end <= len(text):
                raise InputError(f"per: chunk {number}, at {start}-{end}, does not lie in the text")
        yield start, end
