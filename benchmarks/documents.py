"""Documents: `python benchmarks/documents.py edits FOLDER...` and `python benchmarks/documents.py speed CORPORA`.

`edits` rewrites real Markdown and HTML files with every replacement allowed, and checks each against a rendering of
the file before and after: all tags, attributes, comments and code must be the same. `speed` gives the CPU time for
the same prose in each format, as a ratio to plain text.
"""

import argparse
import csv
import html
import json
import random
import tempfile
import time
from collections.abc import Callable
from html.parser import HTMLParser
from io import StringIO
from pathlib import Path

from markdown_it import MarkdownIt

import anaphor
from anaphor import corpora
from anaphor.formats.inputs import read_inputs

CODE = ("code", "pre", "script", "style", "kbd", "samp", "tt", "var")


class Skeleton(HTMLParser):
    """Everything in a page but its prose. Inline code is listed apart, because a replacement may repeat it."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.parts: list[object] = []
        self.inline: list[str] = []
        self._open: list[str] = []
        self.feed(page)
        self.close()

    def handle_starttag(self, tag: str, attrs: list) -> None:
        if tag in CODE:
            self._open.append(tag)
        if not self._is_inline():
            self.parts.append((tag, attrs))

    def handle_endtag(self, tag: str) -> None:
        if not self._is_inline():
            self.parts.append(f"/{tag}")
        if tag in self._open:
            del self._open[self._open.index(tag) :]

    def handle_data(self, data: str) -> None:
        if self._open:
            (self.inline if self._is_inline() else self.parts).append(data)

    def handle_comment(self, data: str) -> None:
        self.parts.append(data)

    def _is_inline(self) -> bool:
        return bool(self._open) and self._open[0] not in ("pre", "script", "style")


def is_intact(before: str, after: str, format: str) -> bool:
    """Whether only the prose has changed."""
    render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render if format == "markdown" else str
    old, new = Skeleton(render(before)), Skeleton(render(after))
    rest = iter(new.inline)
    return old.parts == new.parts and all(code in rest for code in old.inline) and set(old.inline) == set(new.inline)


def edits(resolver: anaphor.Resolver, folders: list[Path], count: int) -> None:
    """Rewrite a random sample of the files of 2 to 20 kB."""
    for format, pattern in (("markdown", "*.md"), ("html", "*.html")):
        files = sorted(file for folder in folders for file in folder.rglob(pattern) if file.is_file())
        unique = {file.read_bytes(): file for file in files if 2000 < file.stat().st_size < 20_000}
        sample = random.Random(0).sample(list(unique.values()), min(count // 2, len(unique)))
        made, damaged = 0, []
        for file, result in zip(sample, resolver.pipe(item.document for item in read_inputs(sample)), strict=True):
            rewritten = result.rewrite(threshold=0, descriptions=True)
            made += len(rewritten.edits)
            damaged += [] if is_intact(result.text, rewritten.text, format) else [str(file)]
        print(f"{format}: {len(sample)} files, {made} edits, {len(damaged)} files changed outside the prose", *damaged)


def table(texts: list[str]) -> str:
    """The texts as CSV."""
    csv.writer(out := StringIO()).writerows([("id", "text"), *enumerate(texts)])
    return out.getvalue()


def cues(text: str) -> str:
    """A text as subtitles of eight words each, whose speaker changes with each paragraph."""
    lines = (
        f"<v {('Ann', 'Tom')[place % 2]}>{html.escape(' '.join(words[at : at + 8]))}"
        for place, words in enumerate(map(str.split, text.split("\n\n")))
        for at in range(0, len(words), 8)
    )
    return "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{line}\n\n" for line in lines)


def marked_up(text: str, emphasis: str, paragraph: str) -> str:
    """A text with markup around each paragraph and every twentieth word."""
    paragraphs = (
        " ".join(emphasis.format(word) if place % 20 == 5 else word for place, word in enumerate(own.split()))
        for own in text.split("\n\n")
    )
    return "".join(map(paragraph.format, paragraphs))


DOCUMENTS: dict[str, Callable[[str], str]] = {
    "txt": str,
    "md": lambda text: marked_up(text, "[{}](a/b.md)", "{}\n\n"),
    "html": lambda text: marked_up(html.escape(text), '<a href="a/b">{}</a>', "<p>{}</p>\n"),
    "xml": lambda text: f"<TEI>{marked_up(html.escape(text), '<hi>{}</hi>', '<p>{}</p>')}</TEI>",
    "vtt": cues,
    "times.txt": lambda text: "".join(
        f"{('Ann', 'Tom')[k % 2]} (00:10): {own}\n" for k, own in enumerate(text.split("\n\n"))
    ),
    "eml": lambda text: f"From: Ann Orr <a@example.org>\nTo: Tom Lind <t@example.org>\n\n{text}",
    "csv": lambda text: table([text]),
    "json": lambda text: json.dumps([{"text": text}], indent=1),
}


def speed(resolver: anaphor.Resolver, folder: Path, rounds: int) -> None:
    """Time reading, resolving and rewriting six documents of GUM. The best round counts for each document."""
    texts = [own.text for own in corpora.read("gum", folder / "gum", "dev")][::5]
    best: dict[tuple[str, int], float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(rounds):
            for number, text in enumerate(texts):
                for suffix, make in DOCUMENTS.items():
                    (file := Path(scratch, f"a.{suffix}")).write_text(make(text), encoding="utf-8")
                    start = time.process_time()
                    for result in resolver.pipe(item.document for item in read_inputs([file])):
                        assert result.entities and result.rewrite().text
                    best[suffix, number] = min(best.get((suffix, number), 1e9), time.process_time() - start)
    totals = {suffix: sum(best[suffix, number] for number in range(len(texts))) for suffix in DOCUMENTS}
    print(", ".join(f"{suffix} {total / totals['txt']:.2f}" for suffix, total in totals.items()))


def main() -> None:
    """Print one of the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=["edits", "speed"])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--model", default="default")
    parser.add_argument("--files", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    resolver = anaphor.load(arguments.model, threads=1, rewrite=True)
    if arguments.figure == "edits":
        edits(resolver, arguments.folders, arguments.files)
    else:
        speed(resolver, arguments.folders[0], arguments.rounds)


if __name__ == "__main__":
    main()
