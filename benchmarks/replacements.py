"""Random replacements, to be judged by reading: `python benchmarks/replacements.py CORPORA [--split dev]`.

There are ten genres, and no shipped model has trained on their texts. Documents are `dev` and `test` in turn.
"""

import argparse
import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import anaphor
from anaphor import corpora
from anaphor.formats import Annotated

GENRES = {
    "en news": ("labelled", "en-news", "en-wikinews"),
    "en novels": ("labelled", "en-novel"),
    "en biographies": ("gum", "GUM_bio"),
    "en speech": ("gum", "GUM_interview", "GUM_speech", "GUM_vlog", "GUM_conversation"),
    "en guides and textbooks": ("gum", "GUM_whow", "GUM_textbook", "GUM_voyage", "GUM_academic"),
    "en mail and web": ("labelled", "en-mail", "en-answers", "en-reviews", "en-thread", "en-business", "en-manual"),
    "de commentary": ("pcc", ""),
    "de encyclopedias": ("labelled", "de-wikipedia", "de-klexikon"),
    "de novels": ("labelled", "de-novel"),
    "de talks": ("parcorfull", ""),
}
CORPORA = {
    "labelled": ("labelled", "dev"),
    "gum": ("gum", "dev", "test"),
    "pcc": ("de-pcc", "dev", "test"),
    "parcorfull": ("de-parcorfull-ted", "test"),
}
LONGEST = 7000


@cache
def documents(folder: Path, corpus: str) -> list[Annotated]:
    """The held-out documents of a corpus."""
    name, *splits = CORPORA[corpus]
    return list(corpora.read(corpus, folder / name, *splits))


def shown(resolver: anaphor.Resolver, texts: list[str], before: int) -> Iterator[str]:
    """Each replacement in its context."""
    for result in resolver.pipe(texts):
        for edit in result.rewrite().edits:
            text, start, end = result.text, edit.start, edit.end
            context = f"{text[max(start - before, 0) : start]}⟦{text[start:end]} → {edit.text}⟧{text[end : end + 45]}"
            yield " ".join(context.split())


def main() -> None:
    """Print the sample."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", default="default")
    parser.add_argument("--each", type=int, default=30, help="replacements for each genre")
    parser.add_argument("--before", type=int, default=300, help="characters of context")
    arguments = parser.parse_args()
    resolver = anaphor.load(arguments.model, threads=1, rewrite=True)
    for genre, (corpus, *prefixes) in GENRES.items():
        texts = [
            own.text[:LONGEST] for own in documents(arguments.corpora, corpus) if own.id.startswith(tuple(prefixes))
        ]
        found = list(shown(resolver, texts[arguments.split == "test" :: 2], arguments.before))
        print(f"# {genre}: of {len(found)}")
        for number, line in enumerate(random.Random(0).sample(found, min(arguments.each, len(found))), 1):
            print(number, line)


if __name__ == "__main__":
    main()
