"""A table of entities for people to read."""

from collections.abc import Iterator

from rich.console import Console
from rich.table import Table
from rich.text import Text

from anaphor.merging.table import EntityTable
from anaphor.views.terminal import one_line

_ROWS = 100


def listing(entities: EntityTable) -> Iterator[str]:
    """Yield a table of the entities that occur in the most documents, and a note if others are left out."""
    if not entities:
        yield "No entities.\n"
        return
    table = Table("key", "name", "type", "documents", "mentions", "other names", box=None, pad_edge=False)
    counted = [(len({(repr(own.document), own.digest) for own in entity.mentions}), entity) for entity in entities]
    for documents, entity in sorted(counted, key=lambda item: -item[0])[:_ROWS]:
        cells = entity.key, entity.name, entity.type, documents, len(entity.mentions), "; ".join(entity.other_names)
        table.add_row(*(Text(one_line(str(cell))) for cell in cells))
    # The width is unlimited, so that no key is cut short.
    console = Console(force_terminal=False, width=10_000)
    with console.capture() as captured:
        console.print(table)
    yield from (line.rstrip() + "\n" for line in captured.get().splitlines())
    if len(entities) > _ROWS:
        yield f"… and {len(entities) - _ROWS} more; --to jsonl lists them all.\n"
