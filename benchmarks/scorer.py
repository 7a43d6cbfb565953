"""The scorer's time beside udapi's, and its memory on a huge document: `python benchmarks/scorer.py CORPORA`."""

import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import measure

from anaphor import corpora, formats

SCORE = [sys.executable, "-m", "anaphor", "score", "--json"]
LOAD = "import logging, sys, udapi; logging.disable(); [udapi.Document(file).coref_entities for file in sys.argv[1:]]"
MENTIONS = 50_000


def beside_udapi(folder: Path, scratch: Path) -> None:
    """Whole commands, as the median of seven. The response is the default model's, under the gum scheme."""
    key, response = scratch / "key.conllu", scratch / "response.conllu"
    formats.write(corpora.read("gum", folder / "gum", "test"), key)
    measure([sys.executable, "-m", "anaphor", "resolve", key, "--scheme", "gum", "-o", response])
    runs = [(measure([*SCORE, key, response]), measure([sys.executable, "-c", LOAD, key, response])) for _ in range(7)]
    ours, theirs = (statistics.median(seconds for seconds, _ in side) for side in zip(*runs, strict=True))
    print(f"GUM test: all metrics {ours:.2f} s, udapi's loading {theirs:.2f} s, ratio {ours / theirs:.2f}")


def huge_document(scratch: Path) -> None:
    """The worst case: entities drawn at random on each side, so that nearly all lie in one connected component."""
    draw = random.Random(0)
    for side in ("key", "response"):
        clusters: list[list[tuple[int, int]]] = [[] for _ in range(MENTIONS // 5)]
        for mention in range(MENTIONS):
            draw.choice(clusters).append((4 * mention, 4 * mention + 1))
        row = {"doc_key": "huge", "sentences": [["word"] * 20] * (MENTIONS // 5), "clusters": clusters}
        (scratch / side).write_text(json.dumps(row), encoding="utf-8")
    seconds, peak = measure([*SCORE, scratch / "key", scratch / "response"])
    print(f"one document of {MENTIONS} mentions: {seconds:.1f} s, {peak:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        huge_document(Path(name))
        beside_udapi(Path(sys.argv[1]), Path(name))
