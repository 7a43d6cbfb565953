"""Scores for people to read, in per cent."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from anaphor.scoring import Score, Scores
from anaphor.scoring.diagnosis import Errors
from anaphor.views.terminal import one_line

_NAMES = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "mentions",
}
_OTHER = {"wrong spans": "given as", "split entities": "split from", "fused entities": "fused with"}


def _table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    table = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="right" if column else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(one_line(cell) if isinstance(cell, str) else f"{100 * cell:.2f}") for cell in row))
    return table


def metric_table(scores: Scores, extras: Mapping[str, Mapping[str, str | float]]) -> Table:
    """A row a metric. `extras` are further columns, each with a cell for every metric and for "conll"."""
    rows: dict[str, Sequence[str | float]] = {name: [label, *scores[name]] for name, label in _NAMES.items()}
    rows["conll"] = ["CoNLL", "", "", scores.conll]
    cells = ([*row, *(column[name] for column in extras.values())] for name, row in rows.items())
    return _table(["", "recall", "precision", "F1", *extras], cells)


def document_table(scores: Scores) -> Table:
    """The F1 scores of each document."""
    shown = ("muc", "bcub", "ceafe", "lea")
    rows = ((own.ids[0], *(own[name].f1 for name in shown), own.conll) for own in scores.documents())
    return _table(["document", *(_NAMES[name] for name in shown), "CoNLL"], rows)


def gap_table(scores: Mapping[str, Score]) -> Table:
    """GAP's scores by gender."""
    return _table(["", "recall", "precision", "F1"], ((name, *score) for name, score in scores.items()))


def error_report(sorts: Sequence[Errors], examples: int) -> Iterator[RenderableType]:
    """What each sort of error costs, and then examples of each, spread evenly over the documents."""
    types = sorted({name for errors in sorts for name in errors.by_type})
    counts = [[str(len(errors.examples)), *(str(errors.by_type.get(name, 0)) for name in types)] for errors in sorts]
    rows = ((errors.name, errors.points, *own) for errors, own in zip(sorts, counts, strict=True))
    yield _table(["error", "points", "count", *types], rows)
    for errors in (errors for errors in sorts if errors.examples and examples):
        yield Text(f"\n{errors.name}", "bold")
        for example in errors.examples[:: max(len(errors.examples) // examples, 1)][:examples]:
            line = Text(one_line(f"{example.document}: …{example.before}[{example.mention}]{example.after}…"))
            if example.other:
                line.append(f"  {_OTHER.get(errors.name, 'with')} [{one_line(example.other)}]", "dim")
            yield line
