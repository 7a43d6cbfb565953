"""Tables that show scores for people to read, as percentages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from anaphor.views.terminal import one_line

_NAMES = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "mentions",
    "conll": "CoNLL",
}
_OTHER = {"wrong spans": "given as", "split entities": "split from", "fused entities": "fused with"}


Report = Mapping[str, Any]


def show_report(report: Report, examples: int) -> None:
    """Print a report as tables. `report` is the data that `anaphor score --json` would print."""
    console = Console()
    for part in _parts(report, examples):
        console.print(part, soft_wrap=isinstance(part, Text))


def _parts(report: Report, examples: int) -> Iterator[RenderableType]:
    if "conll" not in report:
        groups = ((name, own["recall"], own["precision"], own["f1"]) for name, own in report.items())
        yield _table(["", "recall", "precision", "F1"], groups)
        if (bias := report["overall"]["bias"]) is not None:
            yield Text(f"bias (feminine F1 / masculine F1): {bias:.2f}")
        return
    if "documents" in report:
        shown = ("muc", "bcub", "ceafe", "lea", "conll")
        rows = ([own["id"], *(_f1(own, name) for name in shown)] for own in report["documents"])
        yield from (_table(["document", *map(_NAMES.__getitem__, shown)], rows), "")
    yield from (_metric_table(report), Text(report["signature"], "dim"))
    if "errors" in report:
        yield from ("", *_errors(report["errors"], examples))


def _table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    table = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="right" if column else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(one_line(cell) if isinstance(cell, str) else f"{100 * cell:.2f}") for cell in row))
    return table


def _f1(report: Report, metric: str) -> float:
    return report[metric] if metric == "conll" else report[metric]["f1"]


def _metric_table(report: Report) -> Table:
    columns: dict[str, list[Any]] = {"": list(_NAMES.values())}
    for part in ("recall", "precision"):
        columns[part] = ["" if name == "conll" else report[name][part] for name in _NAMES]
    columns["F1"] = [_f1(report, name) for name in _NAMES]
    if "intervals" in report:
        columns["95% interval"] = [
            " – ".join(f"{100 * end:.2f}" for end in report["intervals"][name]) for name in _NAMES
        ]
    if "against" in report:
        columns["other's F1"] = [_f1(report["against"], name) for name in _NAMES]
        columns["p"] = [f"{report['p'][name]:.4f}" for name in _NAMES]
    return _table(list(columns), zip(*columns.values(), strict=True))


def _errors(sorts: Sequence[Report], examples: int) -> Iterator[RenderableType]:
    """Yield a table of what each sort of error costs, then examples of each sort, spread evenly over the documents."""
    types = sorted({name for sort in sorts for name in sort["by_type"]})
    counts = ([len(sort["examples"]), *(sort["by_type"].get(name, 0) for name in types)] for sort in sorts)
    rows = ([sort["name"], sort["points"], *map(str, own)] for sort, own in zip(sorts, counts, strict=True))
    yield _table(["error", "points", "count", *types], rows)
    for sort in (sort for sort in sorts if sort["examples"] and examples):
        yield Text(f"\n{sort['name']}", "bold")
        for example in sort["examples"][:: max(len(sort["examples"]) // examples, 1)][:examples]:
            line = Text(one_line("{document}: …{before}[{mention}]{after}…".format_map(example)))
            if example["other"]:
                line.append(f"  {_OTHER.get(sort['name'], 'with')} [{one_line(example['other'])}]", "dim")
            yield line
