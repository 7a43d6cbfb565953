"""`anaphor score`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from anaphor.cli import options
from anaphor.cli.messages import notify

if TYPE_CHECKING:
    from rich.console import RenderableType


def score(
    key: Annotated[Path, typer.Argument(metavar="KEY", help="The right answers: a file or a folder, in any format.")],
    response: Annotated[Path, typer.Argument(metavar="RESPONSE", help="A system's answers.")],
    match: Annotated[
        str | None, typer.Option(metavar="head|partial|exact", help="By head if the key has heads or trees.")
    ] = None,
    singletons: Annotated[bool, typer.Option("--singletons", help="Count entities that are mentioned once.")] = False,
    zeros: Annotated[
        str, typer.Option(metavar="dependent|linear", help="Pair zero mentions by dependencies or by place.")
    ] = "dependent",
    per_document: Annotated[bool, typer.Option("--per-document", help="Also score each document alone.")] = False,
    intervals: Annotated[bool, typer.Option("--intervals", help="Add 95% bootstrap intervals over documents.")] = False,
    against: Annotated[
        Path | None, typer.Option(metavar="OTHER", help="Test whether another response differs.")
    ] = None,
    errors: Annotated[bool, typer.Option("--errors", help="Say where the points go.")] = False,
    examples: Annotated[int, typer.Option(metavar="N", min=0, help="How many of each sort of error to show.")] = 5,
    corpus: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read KEY as the folder of this public corpus.")
    ] = None,
    split: Annotated[str, typer.Option(metavar="NAME", help="The split of --corpus.")] = "test",
    as_json: options.Json = False,
) -> None:
    """Score any system's output against a key. GAP's table as the key gives its F1 by gender."""
    from rich.console import Console
    from rich.text import Text

    from anaphor import corpora, formats, scoring
    from anaphor.formats.gap import ROW
    from anaphor.lang import LANGUAGES
    from anaphor.views import score_tables as tables

    pronouns = {form: pronoun for language in LANGUAGES.values() for form, pronoun in language.pronouns.items()}
    wanted = list(corpora.read(corpus, key, split) if corpus else formats.read(key))
    if all(document.source == ROW for document in wanted):
        by_gender = scoring.score_gap(wanted, response, {form: own.gender for form, own in pronouns.items()})
        data: dict[str, Any] = {name: own._asdict() for name, own in by_gender.items()}
        parts: list[RenderableType] = [tables.gap_table(by_gender)]
    else:
        comparison = scoring.compare(wanted, response, match, singletons, zeros)
        scores = comparison.scores()
        data, parts = scores.to_dict(), []
        notices = list(scores.notices)
        columns: dict[str, dict[str, str | float]] = {}
        if intervals:
            data["intervals"] = scores.intervals()
            columns["95% interval"] = {
                name: f"{100 * a:.2f} – {100 * b:.2f}" for name, (a, b) in data["intervals"].items()
            }
        if against:
            other = scoring.compare(wanted, against, match, singletons, zeros).scores()
            data["against"], data["p"] = other.to_dict(), scores.p_values(other)
            columns["other's F1"] = {name: other.conll if name == "conll" else other[name].f1 for name in data["p"]}
            columns["p"] = {name: f"{p:.4f}" for name, p in data["p"].items()}
            notices += other.notices
        if per_document:
            data["documents"] = [{"id": own.ids[0], **own.to_dict()} for own in scores.documents()]
            parts += [tables.document_table(scores), ""]
        parts += [tables.metric_table(scores, columns), Text(scores.signature, "dim")]
        if errors:
            sorts = scoring.diagnose(comparison, pronouns)
            data["errors"] = [asdict(own) | {"by_type": own.by_type} for own in sorts]
            parts += ["", *tables.error_report(sorts, examples)]
        for notice in notices:
            notify(notice)
    if as_json:
        print(json.dumps(data))
    else:
        for part in parts:
            Console().print(part, soft_wrap=isinstance(part, Text))
