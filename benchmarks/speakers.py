"""Who speaks: `python benchmarks/speakers.py CORPORA [--split dev|test] [--model NAME] [--parts PART...]`.

docs/books.md explains each figure.
"""

import argparse
import json
from bisect import bisect
from collections import Counter
from pathlib import Path

from books import holders

import anaphor
from anaphor import scoring
from anaphor.corpora import litbank
from anaphor.corpora.labelled import checksum
from anaphor.corpora.source_texts import source_text
from anaphor.formats.source import Source
from anaphor.lang import LANGUAGES

LABELS = Path(__file__).parents[1] / "data" / "book-speakers.jsonl"


def speaker_at(result: anaphor.Result, start: int, end: int) -> int | None:
    """Return the speaker of our quotation that holds the middle of a true one."""
    middle = (start + end) // 2
    place = bisect(result.quotations, middle, key=lambda own: own.start) - 1
    return result.quotations[place].speaker if place >= 0 and middle < result.quotations[place].end else None


def on_litbank(corpora: Path, split: str, model: str) -> str:
    """Score the grouping of the true quotations by speaker. A quotation without a speaker is a group of its own."""
    resolver, keys, responses = anaphor.load(model, scheme="litbank"), [], []
    for novel in litbank.read_litbank(corpora / "litbank", split):
        result, key, response = resolver(novel.text), {}, {}
        for number, quotation in enumerate(own for own in novel.quotations if own.speaker):
            speaker = speaker_at(result, *novel.offsets(quotation.start, quotation.end))
            key.setdefault(quotation.speaker, []).append(number)
            response.setdefault(-1 - number if speaker is None else speaker, []).append(number)
        keys.append(list(key.values()))
        responses.append(list(response.values()))
    return f"LitBank {split}: B³ {100 * scoring.score_documents(keys, responses, True)['bcub'].f1:.1f}"


def on_books(corpora: Path, split: str, model: str) -> str:
    """Score speakers and their "I" in whole novels. A character is the entity that holds most uses of their name."""
    resolver, lines, total = anaphor.load(model), [], Counter[str]()
    for _, book in Source.open(LABELS).json_rows():
        if book["split"] != split:
            continue
        text, counts = source_text(corpora, book["corpus"], book["document"]), Counter[str]()
        if checksum(text) != book["checksum"]:
            raise SystemExit(f"{book['title']} is not the text that was labelled")
        result, pronouns = resolver(text), LANGUAGES[book["lang"]].pronouns
        entities = result.to_dict()["entities"]
        held = {name: holders(text, entities, pattern) for name, pattern in book["names"].items()}
        right = {name: max(own.keys() - {None}, key=own.get, default=-1) for name, own in held.items()}
        owners, tokens = {(own.start, own.end): entity.id for own, entity in result.mentions()}, result.tokens
        for start, end, name in book["quotations"]:
            counts.update({"quotations": 1, "speakers": speaker_at(result, start, end) == right[name]})
            for word in range(bisect(tokens.starts, start), bisect(tokens.starts, end - 1)):
                if (own := pronouns.get(tokens.forms[word].lower())) and (own.person, own.number) == ("1", "singular"):
                    counts.update(
                        {"I": 1, "joined": owners.get((tokens.starts[word], tokens.ends[word])) == right[name]}
                    )
        people = sorted((own for own in result.entities if own.type == "person"), key=lambda own: -len(own.mentions))
        lines += [_shares(book["title"], counts), "  " + "; ".join(own.name for own in people[:20])]
        total += counts
    return "\n".join([*lines, _shares("All books", total)])


def _shares(title: str, counts: Counter[str]) -> str:
    speakers = f"{counts['speakers'] / counts['quotations']:.1%} of {counts['quotations']} speakers"
    return f"{title}: {speakers}; {counts['joined'] / counts['I']:.1%} of {counts['I']} forms of I"


def on_wikinews(corpora: Path, split: str, model: str) -> str:
    """Score the speakers of direct quotations. One is right if its entity has a mention in the annotated phrase."""
    resolver, right = anaphor.load(model, lang="de"), []
    for file in sorted((corpora / "de-wikinews-quotes" / "data" / split).glob("*.json")):
        article = json.loads(file.read_bytes())
        direct = [own for own in article["annotations"] if own["type"] == "Direct" and own["speaker"]["spans"]]
        result = resolver(article["originalText"]) if direct else None
        for quotation in direct:
            said, phrases = quotation["quote"]["spans"][0], quotation["speaker"]["spans"]
            speaker = speaker_at(result, said["charBegin"], said["charEnd"])
            heads = [own.head[0] for own in result.entities[speaker].mentions] if speaker is not None else []
            right.append(any(own["charBegin"] <= head < own["charEnd"] for own in phrases for head in heads))
    return f"German Wikinews {split}: {sum(right) / len(right):.1%} of {len(right)} speakers"


PARTS = {"litbank": on_litbank, "books": on_books, "wikinews": on_wikinews}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--model", default="default")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    for part in arguments.parts:
        print(PARTS[part](arguments.corpora, arguments.split, arguments.model), flush=True)
