"""Turn filled sheets into the corpus: `python scripts/labelling/collect.py ROWS FOLDER SHEET...`.

ROWS is the file from which the sheets were made. Each genre is written to a file of its own in FOLDER.
"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from anaphor import formats
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.given import cut_words
from anaphor.analysis.words import split_words
from anaphor.document import json_line
from anaphor.formats.annotated import Annotated, Span, tree_head
from anaphor.formats.output import save
from anaphor.formats.source import Source
from anaphor.lang import LANGUAGES
from anaphor.models.folder import open_model


def added_heads(sheet: Annotated, lang: str, analyser: Analyser) -> dict[Span, int]:
    """For each mention that was added on the sheet, the offset of its head word in the default model's trees."""
    added = {span: sheet.offsets(span.start, span.end) for chain in sheet.chains for span in chain if span.head is None}
    heads = {span: start for span, (start, _) in added.items()}
    if any(span.end - span.start > 1 for span in added):
        words = cut_words(sheet.text, split_words(sheet.text, LANGUAGES[lang].spelling), list(added.values()))
        analysis = analyser(words, LANGUAGES[lang])
        parents, tags = analysis.parents.tolist(), analysis.tags.names()
        heads = {span: int(words.starts[tree_head(*words.between(*own), parents, tags)]) for span, own in added.items()}
    return heads


def labelled_row(row: dict[str, Any], sheet: Annotated, analyser: Analyser) -> dict[str, Any]:
    """The row with its chains and quotations. One of a public text loses that text."""
    if sheet.text != row["text"]:
        raise SystemExit(f"{sheet.place}: the text has changed since the sheet was made")
    spoken = [own for own in sheet.quotations if own.speaker or own.addressee]
    parties = {party for own in spoken for party in (own.speaker, own.addressee)}
    chains = sorted((own for own in sheet.chains if len(own) > 1 or own[0] in parties), key=lambda own: own[0][:2])
    heads, numbers = added_heads(sheet, row["lang"], analyser), {chain[0]: k for k, chain in enumerate(chains)}

    def stored(span: Span) -> list[int]:
        head = heads[span] if span.head is None else sheet.tokens.starts[int(span.head)]
        return [*sheet.offsets(span.start, span.end), head]

    quotations = [
        dict(zip(("start", "end"), sheet.offsets(own.start, own.end), strict=True))
        | {"speaker": numbers.get(own.speaker), "addressee": numbers.get(own.addressee)}
        for own in spoken
    ]
    kept = {name: row[name] for name in ("id", "lang", "genre", "split")} | {"words": len(row["text"].split())}
    kept |= {"source": row["source"]} if "source" in row else {"text": row["text"]}
    return kept | {"chains": [list(map(stored, chain)) for chain in chains], "quotations": quotations}


def main(rows: Path, folder: Path, *sheets: Path) -> None:
    """Write the files."""
    by_id, analyser = {row["id"]: row for _, row in Source.open(rows).json_rows()}, open_model("default").analyser()
    genres = defaultdict(list)
    for sheet in (document for file in sheets for document in formats.read(file, "sheet")):
        row = labelled_row(by_id[sheet.id], sheet, analyser)
        genres[f"{row['lang']}-{row['genre']}"].append(row)
    folder.mkdir(parents=True, exist_ok=True)
    for name, own in genres.items():
        save((json_line(row) + "\n" for row in sorted(own, key=lambda row: row["id"])), folder / f"{name}.jsonl")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
