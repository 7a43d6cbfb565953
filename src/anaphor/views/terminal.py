"""A result for people to read: the text with its mentions marked, and a table of its entities."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from anaphor.document import Document, Entity
from anaphor.formats.screen import printable

if TYPE_CHECKING:
    from anaphor.views.characters import Characters

_COLOURS = (
    "cyan",
    "magenta",
    "green",
    "yellow",
    "blue",
    "red",
    "dark_orange",
    "medium_purple",
    "spring_green3",
    "hot_pink",
)
_ROWS = 20
_CHARACTER_ROWS = 40
_WORDINGS = 5
_FILE_WIDTH = 160


def one_line(text: str) -> str:
    """Make the text printable, and collapse each run of white space into a single space."""
    return printable(" ".join(text.split()))


def heading(document: Document | Characters, place: int) -> str:
    """Return the heading that separates a document from the one before. A single text on standard input gets none."""
    return "\n" * bool(place) + one_line(f"# {document.id}") + "\n" if place or document.id != "0" else ""


def marked_text(document: Document) -> Text:
    """Return the text with each mention in brackets, followed by its entity's number and in its entity's colour."""
    opening: dict[int, list[tuple[int, Entity]]] = defaultdict(list)
    for entity in document.entities:
        for mention in entity.mentions:
            opening[mention.start].append((mention.end, entity))
    edges = sorted({0, len(document.text), *opening, *(end for own in opening.values() for end, _ in own)})
    text, inside = Text(), list[tuple[int, Entity]]()
    for at, following in zip(edges, [*edges[1:], len(document.text)], strict=True):
        for _, entity in reversed([item for item in inside if item[0] == at]):
            text.append(f"]{entity.id}", _colour(entity))
        inside = [item for item in inside if item[0] != at]
        for item in sorted(opening.get(at, ()), key=lambda item: -item[0]):
            text.append("[", _colour(item[1]))
            inside.append(item)
        text.append(printable(document.text[at:following]), _colour(inside[-1][1]) if inside else "")
    text.rstrip()
    return text


def entity_table(document: Document) -> Iterator[RenderableType]:
    """Yield a table of the entities that have the most mentions, and a note if others are left out."""
    if not document.entities:
        yield Text("No entities.", "dim")
        return
    table = Table("entity", "name", "type", "mentions", box=None, pad_edge=False)
    shown = sorted(document.entities, key=lambda entity: -len(entity.mentions))[:_ROWS]
    for entity in shown:
        cells = str(entity.id), entity.name, entity.type or "", _wordings(entity)
        table.add_row(*(Text(one_line(cell), _colour(entity) if k < 2 else "") for k, cell in enumerate(cells)))
    yield table
    if len(shown) < len(document.entities):
        yield Text(f"… and {len(document.entities) - len(shown)} more; --to jsonl lists them all.", "dim")


def character_table(characters: Characters) -> Iterator[RenderableType]:
    """Yield a table of the characters that have the most mentions, and a note if others are left out."""
    if not characters:
        yield Text("No characters.", "dim")
        return
    table = Table(box=None, pad_edge=False)
    for column in ("name", "other names", "pronouns", "mentions", "quotations", "first appearance"):
        table.add_column(column, justify="right" if column in ("mentions", "quotations") else "left", overflow="fold")
    for own in characters[:_CHARACTER_ROWS]:
        others = ", ".join([*own.other_names[:_WORDINGS], *["…"] * (len(own.other_names) > _WORDINGS)])
        cells = own.name, others, ", ".join(own.pronouns), str(own.mentions), str(own.quotations), own.first_appearance
        table.add_row(*(Text(one_line(cell)) for cell in cells))
    yield table
    if len(characters) > _CHARACTER_ROWS:
        yield Text(f"… and {len(characters) - _CHARACTER_ROWS} more; --to csv lists them all.", "dim")


def rendered(parts: Iterable[RenderableType], coloured: bool) -> str:
    """Return tables and notes as text. With `coloured`, they take the terminal's width and colours, if any."""
    console = Console()
    if not (coloured and console.is_terminal):
        console = Console(force_terminal=False, force_jupyter=False, width=_FILE_WIDTH)
    with console.capture() as captured:
        console.print(*parts)
    return "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())


def _wordings(entity: Entity) -> str:
    counts = Counter(one_line(mention.text) for mention in entity.mentions)
    listed = [text if count == 1 else f"{text} ×{count}" for text, count in counts.most_common(_WORDINGS)]
    return ", ".join(listed + ["…"] * (len(counts) > _WORDINGS))


def _colour(entity: Entity) -> str:
    return _COLOURS[entity.id % len(_COLOURS)]
