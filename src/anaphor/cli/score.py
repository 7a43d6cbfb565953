"""The `anaphor score` command."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from anaphor.cli import options
from anaphor.cli.messages import notify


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
    """Score any system's output against a key. If the key is a table of the GAP corpus, report GAP's F1 and bias."""
    from anaphor import corpora, formats, scoring
    from anaphor.formats.gap import Names
    from anaphor.scoring.pronouns import gender_bias

    wanted = list(corpora.read(corpus, key, split) if corpus else formats.read(key))
    report: dict[str, Any]
    if all(isinstance(document.source, Names) for document in wanted):
        by_gender = scoring.score_gap(wanted, response, _pronoun_genders())
        report = {name: own._asdict() for name, own in by_gender.items()}
        report["overall"]["bias"] = gender_bias(by_gender)
    else:
        comparison = scoring.compare(wanted, response, match, singletons, zeros)
        scores = comparison.scores()
        report, notices = scores.to_dict(), list(scores.notices)
        if intervals:
            report["intervals"] = scores.intervals()
        if against:
            other = scoring.compare(wanted, against, match, singletons, zeros).scores()
            report["against"], report["p"] = other.to_dict(), scores.p_values(other)
            notices += other.notices
        if per_document:
            report["documents"] = [{"id": own.ids[0], **own.to_dict()} for own in scores.documents()]
        if errors:
            sorts = scoring.diagnose(comparison, _pronoun_genders())
            report["errors"] = [asdict(own) | {"by_type": own.by_type} for own in sorts]
        for notice in notices:
            notify(notice)
    if as_json:
        print(json.dumps(report))
    else:
        from anaphor.views.score_tables import show_report

        show_report(report, examples)


def _pronoun_genders() -> dict[str, str]:
    from anaphor.lang import LANGUAGES

    return {form: pronoun.gender for language in LANGUAGES.values() for form, pronoun in language.pronouns.items()}
