"""Format the results of the Versley experiment as text tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from anaphor.papers.versley.published import COLUMNS


def lines(report: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines of the report.

    Scores are in per cent. The paper's values are in round brackets, and 95% intervals are in square brackets.
    """
    yield f"{report['documents']} documents, {report['anaphoric']} anaphoric names and definite descriptions"
    yield "\nTable 1: ours (the paper's)"
    yield " " * 21 + "".join(f"{name:>14}" for name in COLUMNS)
    for block, rows in groupby(report["table 1"], lambda row: row["block"]):
        yield block
        for row in rows:
            cells = (f"{_cell(name, row['ours'][name])} ({_cell(name, row['paper'][name])})" for name in COLUMNS)
            yield f"  {row['row']:<19}" + "".join(f"{cell:>14}" for cell in cells)
    yield "\nTable 2: weights for coreferent bridging"
    for row in report["table 2"]:
        yield f"  {row['weight']:<22}{row['ours']:>6.2f}" + ("" if row["paper"] is None else f" ({row['paper']:.2f})")
    yield f"\nThe final system, with {report['bridging links']} bridging links"
    for row in report["final"]:
        ours = f"{100 * row['ours']:>5.1f} {_range(row['interval'], '')}"
        yield f"  {row['measure']:<22}{ours} ({100 * row['paper']:.1f})"
    yield "\nBridging links that are right, of those made (the paper has 17 of 32)"
    yield from (f"  {row['name']:<48}{row['right']} of {row['made']}" for row in report["bridging"])
    yield "\nWhat each change does"
    for row in report["findings"]:
        before, after = 100 * row["before"], 100 * row["after"]
        published = "" if row["paper"] is None else f" ({100 * row['paper']:+.1f})"
        change = f"{before:>5.1f} to {after:>5.1f}: {after - before:+5.1f} {_range(row['interval'], '+')}{published}"
        yield f"  {row['change']:<48}{row['measure']:<5}{change}"


def _cell(column: str, value: float) -> str:
    return f"{value:.2f}" if column == "Perp" else f"{100 * value:.1f}"


def _range(ends: Sequence[float], sign: str) -> str:
    return "[" + ", ".join(f"{100 * end:{sign}.1f}" for end in ends) + "]"
