"""The result of resolving a text: a document, its entities and their mentions.

Offsets count code points in the unmodified input, and end offsets are exclusive.
"""

import json
import re
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from anaphor.errors import InputError

MOST_CHARACTERS = 25_000_000
"""The largest number of characters that one text may have."""
type Offsets = tuple[int, int]
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def json_line(row: Mapping[str, Any]) -> str:
    """Return a row as one line of JSON.

    Characters that a terminal would obey, or that some programs take for the end of a line, are escaped.
    """
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(row, ensure_ascii=False))


@dataclass(frozen=True, slots=True)
class Tokens:
    """The words of a text, with their offsets.

    A word's form may differ from its slice of the text: German "zum" is the two words "zu" and "dem".
    """

    forms: tuple[str, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    sentence_starts: tuple[int, ...] | None = None
    """The index of each sentence's first word; None where sentences are not known."""

    def __len__(self) -> int:
        return len(self.forms)


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase that refers to an entity."""

    start: int
    end: int
    text: str
    head: tuple[int, int]
    """The offsets of the head word."""
    antecedent: int | None = None
    """The index of this mention's antecedent among the mentions of the entity."""
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Entity:
    """One thing that the text speaks of, with its mentions in text order."""

    id: int
    name: str
    type: str | None
    mentions: tuple[Mention, ...]
    parts: tuple[int, ...] = ()
    """For a plural with a split antecedent, the ids of the entities that it stands for."""


@dataclass(frozen=True, slots=True)
class Quotation:
    """A passage of direct speech, with its quotation marks."""

    start: int
    end: int
    speaker: int | None
    """The id of the entity that speaks, or None if that is not known."""
    addressee: int | None
    """The id of the entity that is spoken to, or None if that is not known."""
    confidence: float = 1.0
    """How likely it is that the speaker is the right one."""


@dataclass(frozen=True, eq=False)
class Document:
    """A text and its entities."""

    id: str | int
    lang: str
    text: str
    entities: tuple[Entity, ...] = ()
    tokens: Tokens | None = field(default=None, repr=False)
    """The words and sentences in which the mentions were found. They are not included in the JSON form."""
    error: str | None = None
    """The reason why this text, as part of a stream, could not be resolved."""
    foreign_paragraphs: tuple[tuple[int, int], ...] = ()
    """The offsets of the paragraphs that were not resolved because the model does not cover their language."""
    quotations: tuple[Quotation, ...] = ()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Document) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.id, self.lang, self.text, self.entities, self.error, self.quotations

    def mentions(self) -> list[tuple[Mention, Entity]]:
        """Return all mentions with their entities, in text order. Of two with the same start, the longer is first."""
        found = ((mention, entity) for entity in self.entities for mention in entity.mentions)
        return sorted(found, key=lambda item: (item[0].start, -item[0].end))

    def to_dict(self) -> dict[str, Any]:
        """Return the document as plain lists and dictionaries."""
        entities = [
            {
                "id": entity.id,
                "name": entity.name,
                "type": entity.type,
                "parts": list(entity.parts),
                "mentions": [
                    {
                        "start": mention.start,
                        "end": mention.end,
                        "text": mention.text,
                        "head": list(mention.head),
                        "antecedent": mention.antecedent,
                        "confidence": mention.confidence,
                    }
                    for mention in entity.mentions
                ],
            }
            for entity in self.entities
        ]
        row: dict[str, Any] = {"id": self.id, "lang": self.lang, "text": self.text, "entities": entities}
        row["quotations"] = [asdict(quotation) for quotation in self.quotations]
        if self.foreign_paragraphs:
            row["foreign_paragraphs"] = [list(offsets) for offsets in self.foreign_paragraphs]
        return row if self.error is None else row | {"error": self.error}

    def to_json(self) -> str:
        """Return the document as one line of JSON."""
        return json_line(self.to_dict())

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> Self:
        """Build a document from a dictionary such as `to_dict` returns."""
        try:
            entities = tuple(_entity(entity, row["text"]) for entity in row["entities"])
            foreign = tuple((offsets[0], offsets[1]) for offsets in row.get("foreign_paragraphs", ()))
            ids = {None, *(entity.id for entity in entities)}
            quotations = tuple(_quotation(own, row["text"], ids) for own in row.get("quotations", ()))
            return cls(row["id"], row["lang"], row["text"], entities, None, row.get("error"), foreign, quotations)
        except KeyError as error:
            raise InputError(f"the field {error} is missing") from None
        except (TypeError, IndexError) as error:
            raise InputError(f"not an anaphor result: {error}") from None

    @classmethod
    def from_json(cls, line: str) -> Self:
        """Build a document from a line of JSON such as `to_json` returns."""
        try:
            return cls.from_dict(json.loads(line))
        except json.JSONDecodeError as error:
            raise InputError(f"not JSON: {error.msg} at column {error.colno}") from None


def _entity(row: Mapping[str, Any], text: str) -> Entity:
    mentions = tuple(
        Mention(m["start"], m["end"], m["text"], (m["head"][0], m["head"][1]), m["antecedent"], m["confidence"])
        for m in row["mentions"]
    )
    if not all(isinstance(number, int) for number in (row["id"], *row["parts"])) or not isinstance(row["name"], str):
        raise InputError("an entity's id and parts must be whole numbers, and its name a string")
    if not isinstance(row["type"], str | None):
        raise InputError(f"an entity's type must be a string or null, not {row['type']!r}")
    for mention in mentions:
        if not all(isinstance(offset, int) for offset in (mention.start, mention.end, *mention.head)):
            raise InputError(f"the offsets of {mention.text!r} must be whole numbers")
        if not 0 <= mention.start <= mention.end or text[mention.start : mention.end] != mention.text:
            raise InputError(f"the text does not read {mention.text!r} at {mention.start}-{mention.end}")
    return Entity(row["id"], row["name"], row["type"], mentions, tuple(row["parts"]))


def _quotation(row: Mapping[str, Any], text: str, ids: Container[int | None]) -> Quotation:
    own = Quotation(row["start"], row["end"], row["speaker"], row["addressee"], row["confidence"])
    if not (isinstance(own.start, int) and isinstance(own.end, int) and 0 <= own.start <= own.end <= len(text)):
        raise InputError(f"the quotation at {own.start}-{own.end} does not lie in the text")
    for id in (own.speaker, own.addressee):
        if id not in ids:
            raise InputError(f"the quotation at {own.start}-{own.end} names the entity {id!r}, which does not exist")
    return own
