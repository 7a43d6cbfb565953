"""The model-labelled corpus's size, and a model's score on each genre: `python benchmarks/labelled.py CORPORA`."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import anaphor
from anaphor import scoring
from anaphor.corpora import labelled
from anaphor.formats.offsets import annotated_from


def share_right(resolver: anaphor.Resolver, items: list[labelled.Passage]) -> float:
    """For WinoGrande: how often the pronoun's entity holds the right one of its two candidates, and not the other."""
    right = 0
    for (key, *_), result in zip(items, resolver.pipe(item.document.text for item in items), strict=True):
        meant, other = ([key.offsets(span.start, span.end) for span in chain] for chain in key.chains)
        pronoun = meant.pop()
        entity = next((e.mentions for e in result.entities if pronoun in [m.head for m in e.mentions]), ())
        holds = [any(start <= m.head[0] < end for m in entity for start, end in side) for side in (meant, other)]
        right += holds == [True, False]
    return right / len(items)


def main() -> None:
    """Print a row of a table for each genre, and one for each language."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="default")
    arguments = parser.parse_args()
    folder, resolver = arguments.corpora / "labelled", anaphor.load(arguments.model)
    texts, words, dev = Counter(), Counter(), defaultdict(list)
    for row, _ in labelled.rows(folder):
        texts[row["lang"], row["genre"]] += 1
        words[row["lang"], row["genre"]] += row["words"]
    for passage in labelled.read_passages(folder, arguments.corpora, "dev"):
        dev[passage.lang, passage.genre].append(passage)
    whole = defaultdict(list)
    for (lang, genre), passages in sorted(dev.items()):
        if passages[0].is_partial:
            score = f"{100 * share_right(resolver, passages):.1f}% right"
        else:
            keys = [passage.document for passage in passages]
            response = [annotated_from(resolver(key.text, id=key.id)) for key in keys]
            whole[lang] += zip(keys, response, strict=True)
            score = f"{100 * scoring.compare(keys, response, 'head').scores().conll:.1f}"
        print(f"| {lang} | {genre} | {texts[lang, genre]:,} | {words[lang, genre]:,} | {len(passages)} | {score} |")
    for lang, pairs in whole.items():
        print(f"{lang}, all genres: {100 * scoring.compare(*zip(*pairs, strict=True), 'head').scores().conll:.1f}")


if __name__ == "__main__":
    main()
