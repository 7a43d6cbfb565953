"""Choose the public passages of the model-labelled corpus: `python scripts/labelling/choose.py CORPORA > rows.jsonl`.

Each row has its text, so that `anaphor resolve rows.jsonl --to sheet --blank` makes the sheets.
"""

import itertools
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from anaphor import corpora as public
from anaphor.corpora import labelled, source_texts
from anaphor.document import json_line
from anaphor.lang import LANGUAGES

_SHORTEST = 300
_SHINGLE = 12
_PUBLIC_LIFE = re.compile(
    r"regierung|minister|präsident|partei|kanzler|parlament|unternehmen|konzern|verein|organisation|politik|könig"
    r"|kaiser|gericht|behörde|verband|gewerkschaft|wahl|firma|armee|kirche|bürgermeister"
)


class Genre(NamedTuple):
    """How much to take from some documents of one corpus."""

    lang: str
    name: str
    corpus: str
    prefix: str
    """That of the names of its documents."""
    words: int
    length: int = 700
    """A passage ends with the paragraph in which it reaches so many words."""
    most: int = 1
    """The most passages of one document."""
    shortest: int = _SHORTEST
    """Lower for corpora whose whole documents are shorter."""


GENRES = (
    Genre("de", "wikipedia", "de-klexikon", "wiki/", 168_000, 600, 2),
    Genre("de", "klexikon", "de-klexikon", "klexikon/", 74_000),
    Genre("de", "novel", "de-eltec", "", 61_000, 850, 4),
    Genre("en", "news", "onestop", "", 120_000, 1200),
    Genre("en", "wikinews", "tne", "", 72_000, shortest=150),
    Genre("en", "mail", "ewt", "email", 26_000, 500, 9),
    Genre("en", "reviews", "ewt", "reviews", 20_000, shortest=100),
    Genre("en", "answers", "ewt", "answers", 26_000, 1200, shortest=200),
    Genre("en", "wikipedia", "redocred", "", 43_000, shortest=100),
    Genre("en", "dialogue", "canard", "", 18_000, shortest=30),
    Genre("en", "novel", "litbank", "", 81_000, 950, 2),
)


def passages(text: str, genre: Genre) -> Iterator[tuple[int, int]]:
    """Runs of whole paragraphs. The opening and the end of a novel's file are left out, as they may be no prose."""
    margin = len(text) // 10 if genre.name == "novel" else 0
    start, count = None, 0
    for paragraph in re.finditer(r"[^\n]+", text):
        if margin <= paragraph.start() and paragraph.end() <= len(text) - margin:
            start, count = paragraph.start() if start is None else start, count + len(paragraph[0].split())
            if (count >= genre.length and len(paragraph[0]) > 60) or paragraph.end() >= len(text.rstrip()):
                if genre.shortest <= count <= 1.5 * genre.length:
                    yield start, paragraph.end()
                start, count = None, 0


def richness(text: str, genre: Genre, is_opening: bool) -> float:
    """Third-person pronouns and different definite descriptions, for each word. Too many pronouns earn no more."""
    language, words = LANGUAGES[genre.lang], re.findall(r"\w+", text.lower())
    known = (language.pronouns.get(word) for word in words)
    pronouns = sum(1 for own in known if own and own.person == "3" and own.kind in ("personal", "possessive"))
    pairs = itertools.pairwise(words)
    described = len({noun for article, noun in pairs if language.determiners.get(article) == "definite"})
    score = min(pronouns / len(words), 0.07 if genre.name == "novel" else 0.035) + 0.15 * described / len(words)
    if genre.corpus == "de-klexikon":
        score += min(sum(bool(_PUBLIC_LIFE.search(word)) for word in words) / len(words), 0.02) + 0.008 * is_opening
    if genre.name == "novel":
        score += min(len(re.findall('[“»"]', text)) / len(words), 0.015)
    return score


def shingles(text: str) -> set[str]:
    """Each run of twelve words."""
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[start : start + _SHINGLE]) for start in range(len(words) - _SHINGLE + 1)}


def evaluation_shingles(corpora: Path) -> set[str]:
    """Those of the evaluation texts that come from Wikipedia or Wikinews, as some of ours do."""
    texts = [document.text for document in public.read("gum", corpora / "gum", "dev", "test")]
    texts += (document.text for document in public.read("gap", corpora / "gap", "validation"))
    texts += (document.text for document in public.read("tne", corpora / "tne", "dev", "test"))
    kept = list(source_texts.dialogues(corpora / "canard"))[source_texts.SHIPPED_DIALOGUES :]
    texts += (source_texts.source_text(corpora, "canard", name) for name in kept)
    places = range(source_texts.SHIPPED_REDOCRED, 2 * source_texts.SHIPPED_REDOCRED)
    texts += (source_texts.source_text(corpora, "redocred", str(place)) for place in places)
    return set().union(*map(shingles, texts))


def chosen(corpora: Path, genre: Genre, taken: set[str]) -> Iterator[dict[str, Any]]:
    """The richest passages that share no run of words with those `taken`, to which they are added."""
    found = []
    for document in (name for name in source_texts.shippable(corpora, genre.corpus) if name.startswith(genre.prefix)):
        text = source_texts.source_text(corpora, genre.corpus, document)
        for start, end in passages(text, genre):
            found.append((richness(text[start:end], genre, start == 0), document, start, text[start:end]))
    kept, counts, words = [], Counter[str](), 0
    for _, document, start, text in sorted(found, reverse=True):
        if words < genre.words and counts[document] < genre.most and taken.isdisjoint(own := shingles(text)):
            kept.append((document, start, text))
            counts[document] += 1
            words += len(text.split())
            taken |= own
    # Splitting by the last part of the name mostly keeps both encyclopedias' articles on a subject together.
    by_chance = sorted(counts, key=lambda document: labelled.checksum(document.rpartition("/")[2]))
    dev, dev_words = set(), 0
    for document in by_chance:
        if dev_words < 0.095 * words:
            dev.add(document)
            dev_words += sum(len(text.split()) for own, _, text in kept if own == document)
    for number, (document, start, text) in enumerate(sorted(kept), 1):
        place = {"corpus": genre.corpus, "document": document, "start": start, "end": start + len(text)}
        yield {
            "id": f"{genre.lang}-{genre.name}-{number:03}",
            "lang": genre.lang,
            "genre": genre.name,
            "split": "dev" if document in dev else "train",
            "source": place | {"checksum": labelled.checksum(text)},
            "text": text,
        }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    used = evaluation_shingles(folder)
    for one in GENRES:
        print(*map(json_line, chosen(folder, one, used)), sep="\n")
