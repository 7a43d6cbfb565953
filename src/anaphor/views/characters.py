"""The characters of a book: what they are called, how often they appear and speak, and to whom."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from anaphor.document import Document, Entity, json_line
from anaphor.lang.language import Language
from anaphor.mentions.written_names import WrittenNames, language_for, name_key
from anaphor.views.chapters import Chapter, chapters_of
from anaphor.views.places import Places
from anaphor.views.spreadsheets import csv_row

_PRONOUN_SHARE = 0.2
"""A pronoun is listed if it makes up this share of a character's pronouns. Rarer ones mostly come from wrong links."""
_COLUMNS = (
    "id",
    "name",
    "other_names",
    "pronouns",
    "mentions",
    "quotations",
    "first_start",
    "first_line",
    "first_chapter",
)


@dataclass(frozen=True, slots=True)
class Character:
    """A person in a text, or anything else that speaks."""

    id: int
    """The id of the entity."""
    name: str
    other_names: tuple[str, ...]
    """The other names in the entity's mentions, the commonest first."""
    pronouns: tuple[str, ...]
    mentions: int
    quotations: int
    first_start: int
    """The offset of the first mention. The next two fields give its line, counted from 1, and its chapter's title."""
    first_line: int
    first_chapter: str
    by_chapter: tuple[int, ...]
    """The number of mentions in each chapter."""

    @property
    def first_appearance(self) -> str:
        """Where the first mention is, in words."""
        return f"{self.first_chapter}, " * bool(self.first_chapter) + f"line {self.first_line}"


@dataclass(frozen=True, slots=True)
class Conversation:
    """The number of quotations that one character addresses to another. Both are given by their ids."""

    speaker: int
    addressee: int
    quotations: int


@dataclass(frozen=True)
class Characters:
    """The characters of one document, the most often mentioned first. It can be indexed and iterated like a list."""

    id: str | int
    """The id of the document."""
    characters: tuple[Character, ...]
    conversations: tuple[Conversation, ...] = field(repr=False)
    chapters: tuple[Chapter, ...] = field(repr=False)

    @classmethod
    def of(cls, document: Document) -> Self:
        """Read the characters from the entities and quotations of a document, just as they are."""
        reader = _Reader(document)
        found = sorted(filter(None, map(reader.character, document.entities)), key=lambda own: -own.mentions)
        pairs = Counter((own.speaker, own.addressee) for own in document.quotations)
        ids: dict[int | None, int] = {own.id: own.id for own in found}
        conversations = (
            Conversation(ids[speaker], ids[addressee], count)
            for (speaker, addressee), count in pairs.most_common()
            if speaker in ids and addressee in ids and speaker != addressee
        )
        return cls(document.id, tuple(found), tuple(conversations), reader.chapters)

    def __len__(self) -> int:
        return len(self.characters)

    def __iter__(self) -> Iterator[Character]:
        return iter(self.characters)

    def __getitem__(self, index: Any) -> Any:
        return self.characters[index]

    def __str__(self) -> str:
        from anaphor.views.terminal import character_table, rendered

        return rendered(character_table(self), coloured=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the characters, conversations and chapters as plain lists and dictionaries."""

        def plain(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            return {name: list(value) if isinstance(value, tuple) else value for name, value in pairs}

        return asdict(self, dict_factory=plain)

    def to_json(self) -> str:
        """Return the result of `to_dict` as one line of JSON."""
        return json_line(self.to_dict())

    def to_csv(self) -> str:
        """Return CSV with a row for each character."""
        return "".join(character_rows([self]))

    def to_graphml(self) -> str:
        """Return the network of who speaks to whom as GraphML, which Gephi opens."""
        from anaphor.views.graphml import graphml

        return "".join(graphml([self]))

    def to_html(self) -> str:
        """Return a self-contained page with the characters, the network and a timeline by chapter."""
        from anaphor.views.cast_page import cast_page

        return "".join(cast_page([self]))

    def _repr_html_(self) -> str:
        from anaphor.views.frame import framed

        return framed(self.to_html(), "Characters")


def character_rows(books: Iterable[Characters]) -> Iterator[str]:
    """Yield the lines of a CSV file: a header, and a row for each character of each document."""
    yield csv_row(("document", *_COLUMNS))
    for book in books:
        for character in book:
            cells = (getattr(character, column) for column in _COLUMNS)
            yield csv_row((str(book.id), *(", ".join(own) if isinstance(own, tuple) else own for own in cells)))


class _Reader:
    """Describes the entities of one document as characters."""

    def __init__(self, document: Document) -> None:
        self.chapters = chapters_of(document.text)
        self._language: Language = language_for(document)
        self._written, self._places = WrittenNames(document), Places(document)
        self._spoken = Counter(own.speaker for own in document.quotations)

    def character(self, entity: Entity) -> Character | None:
        """Describe an entity, or return None if it is no character.

        Whatever speaks is a character. So is a person, unless it is a group, or is known only by a pronoun and does not
        tell the story. An entity without a type, as a converted file has them, may be a person.
        """
        language, spoken = self._language, self._spoken[entity.id]
        if not entity.mentions or not (spoken or entity.type in ("person", None)):
            return None
        names = Counter(filter(None, map(self._written.__getitem__, entity.mentions)))
        pronouns, narrator = self._pronouns(entity), self._narrator(entity)
        is_plural = bool(pronouns) and language.pronouns[pronouns[0]].number == "plural" and not names
        is_group = is_plural or entity.parts or language.grammar.conjunction in entity.name.split()
        is_nameless = entity.name.lower() in language.pronouns and not narrator
        if not spoken and (is_group or is_nameless):
            return None
        others: dict[str, str] = {}
        for name, _ in names.most_common():
            others.setdefault(name_key(name), name)
        others.pop(name_key(entity.name), None)
        first = min(mention.start for mention in entity.mentions)
        counts = Counter(self._chapter(mention.start) for mention in entity.mentions)
        return Character(
            id=entity.id,
            name=entity.name,
            other_names=tuple(others.values()),
            pronouns=(*narrator, *pronouns),
            mentions=len(entity.mentions),
            quotations=spoken,
            first_start=first,
            first_line=self._places.line(first),
            first_chapter=self.chapters[self._chapter(first)].title,
            by_chapter=tuple(counts[place] for place in range(len(self.chapters))),
        )

    def _chapter(self, offset: int) -> int:
        return bisect_right(self.chapters, offset, key=lambda chapter: chapter.start) - 1

    def _pronouns(self, entity: Entity) -> list[str]:
        """Return the usual third-person pronouns for an entity, each as its lemma.

        Capitalised forms count only if there are no others, because the German "Sie" addresses anyone.
        """
        known = self._language.pronouns
        forms = [own.text for own in entity.mentions if own.text.lower() in known]
        readings = (known[form.lower()] for form in [form for form in forms if form.islower()] or forms)
        lemmas = Counter(own.lemma for own in readings if own.person == "3" and own.kind in ("personal", "possessive"))
        usual = (lemma for lemma, count in lemmas.most_common() if count >= _PRONOUN_SHARE * lemmas.total())
        return [lemma for lemma in usual if lemma in known]

    def _narrator(self, entity: Entity) -> list[str]:
        """Return ["I"], or the like, if most of an entity's mentions outside quotations are in the first person."""
        known = self._language.pronouns
        told = [own.text for own in entity.mentions if not self._places.quotation(own.start)]
        forms = [
            form for form in told if (own := known.get(form.lower())) and (own.person, own.number) == ("1", "singular")
        ]
        lemmas = Counter(form for form in forms if form.lower() == known[form.lower()].lemma)
        return [form for form, _ in lemmas.most_common(1)] if 2 * len(forms) > len(told) else []
