"""Whole books: `python benchmarks/books.py CORPORA [--book NAME...] [--growth]`.

For each character it prints the share of the occurrences of their names that their entity holds.
"""

import argparse
import json
import re
import sys
import tempfile
from bisect import bisect_left
from collections import Counter
from pathlib import Path

from measuring import measure

from anaphor.corpora.running_text import read_eltec_novel
from anaphor.formats.source import Source

_OTHERS = r"(?<!Miss )(?<!Mrs\. )(?<!Lady )"
CASTS = {
    "Pride and Prejudice": {
        "Elizabeth": "Elizabeth|Lizzy|Eliza",
        "Jane": "Jane",
        "Darcy": _OTHERS + "(?<!Georgiana )(?<!Anne )Darcy",
        "Bingley": _OTHERS + "(?<!Caroline )Bingley",
        "Mr. Bennet": r"Mr\. Bennet",
        "Mrs. Bennet": r"Mrs\. Bennet",
    },
    "Oliver Twist": {
        "Oliver": "Oliver",
        "Fagin": "Fagin",
        "Sikes": "Sikes",
        "Nancy": "Nancy",
        "Mr. Brownlow": "Brownlow",
        "Mr. Bumble": _OTHERS + "Bumble",
        "Mrs. Bumble": r"Mrs\. Bumble",
        "Rose": "Rose",
        "Mrs. Maylie": r"Mrs\. Maylie",
    },
    "Der Weg ins Freie": {name: f"{name}(?:s|ns)?" for name in ("Georg", "Anna", "Heinrich", "Else", "Therese", "Leo")},
}


def book(folder: Path, name: str) -> str:
    """A book's text."""
    if name == "Der Weg ins Freie":
        return read_eltec_novel(folder / "de-eltec" / "level1" / "DEU094.xml")
    [file] = (folder / "litbank" / "original").glob(f"*_{name.lower().replace(' ', '_')}.txt")
    return Source.open(file).text


def holders(text: str, entities: list[dict], pattern: str) -> Counter[int | None]:
    """For each occurrence of the names, the entity of the shortest mention around it that has a head in the name."""
    mentions = sorted((m["head"][0], m["start"], m["end"], e["id"]) for e in entities for m in e["mentions"])
    found: Counter[int | None] = Counter()
    for name in re.finditer(rf"\b(?:{pattern})\b", re.sub(r"\s", " ", text)):
        near = mentions[bisect_left(mentions, (name.start() - 16,)) : bisect_left(mentions, (name.end() + 12,))]
        around = [(end - start, id) for _, start, end, id in near if start <= name.start() and name.end() <= end]
        found[min(around)[1] if around else None] += 1
    return found


def leading_characters(name: str, text: str, entities: list[dict]) -> tuple[int, dict[str, float]]:
    """How many entities a book's leading characters are, and the share of each one's names that their entity holds."""
    counts = {character: holders(text, entities, pattern) for character, pattern in CASTS[name].items()}
    own = {character: max(filter(lambda id: id is not None, c), key=c.get) for character, c in counts.items()}
    return len(set(own.values())), {character: c[own[character]] / c.total() for character, c in counts.items()}


def resolved(text: str, model: str, scratch: Path) -> tuple[list[dict], float, float]:
    """The entities, the seconds and the peak memory of the command line."""
    file, output = scratch / "book.txt", scratch / "book.jsonl"
    file.write_text(text, encoding="utf-8", newline="")
    seconds, peak = measure([sys.executable, "-m", "anaphor", "resolve", file, "--model", model, "-o", output])
    return json.loads(output.read_bytes())["entities"], seconds, peak


def main() -> None:
    """Print each book's figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--book", nargs="+", choices=CASTS, default=list(CASTS))
    parser.add_argument("--model", default="default")
    parser.add_argument("--growth", action="store_true", help="also resolve the first book ten times over")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for place, name in enumerate(arguments.book):
            text = book(arguments.corpora, name)
            entities, seconds, peak = resolved(text, arguments.model, Path(scratch))
            count, held = leading_characters(name, text, entities)
            shares = ", ".join(f"{character} {100 * share:.0f}%" for character, share in held.items())
            print(f"{name}: {seconds:.0f} s, {peak:.0f} MB; {count} entities for {shares}", flush=True)
            if arguments.growth and not place:
                _, longer, peak = resolved("\n\n".join([text] * 10), arguments.model, Path(scratch))
                print(f"ten times over: {longer / seconds:.1f} times as long, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
