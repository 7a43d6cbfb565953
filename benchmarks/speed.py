"""Speed beside F-coref on the same cores: `python benchmarks/speed.py CORPORA --fcoref PYTHON [--threads N]`.

PYTHON is the interpreter of an environment with `fastcoref==2.1.6 'transformers<5' 'datasets<4'`.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from measuring import measure

import anaphor
from anaphor import corpora
from anaphor.analysis.threads import available_cores
from anaphor.formats import Annotated

COMMAND = [sys.executable, "-m", "anaphor", "resolve"]
FIRST = {
    "English": "Ilsa Verhoeven sold her boats. She regrets it.",
    "German": "Ute verkaufte ihr Boot. Sie bereut es.",
}


def seconds(work: Callable[[], object]) -> float:
    """Wall time."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def sentences(documents: Sequence[Annotated]) -> Iterator[str]:
    """Each sentence as a text of its own."""
    for document in documents:
        for words in pairwise([*(document.tokens.sentence_starts or ()), len(document.tokens)]):
            yield document.text[slice(*document.offsets(*words))]


def warm(threads: int) -> anaphor.Resolver:
    """A resolver that has loaded everything, and has met none of the timed words."""
    resolver = anaphor.load(threads=threads)
    list(resolver.pipe(FIRST.values()))
    return resolver


def main() -> None:
    """Print words a second, and the ratio to F-coref's."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--fcoref", required=True)
    parser.add_argument("--threads", type=int, default=available_cores())
    arguments = parser.parse_args()
    threads, folder = arguments.threads, arguments.corpora
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])

    gum = list(corpora.read("gum", folder / "gum", "test"))
    pcc = list(corpora.read("pcc", folder / "de-pcc", "train"))
    texts, words = [document.text for document in gum], sum(len(document.tokens) for document in gum)
    worker = [arguments.fcoref, Path(__file__).with_name("fcoref.py"), str(threads)]
    peer = subprocess.run(worker, input=json.dumps(texts), capture_output=True, text=True, check=True)
    baseline = json.loads(peer.stdout.splitlines()[-1])

    def row(name: str, count: int, taken: float, note: str = "") -> None:
        print(
            f"{name:<52}{count / taken:>7.0f} words/s {count / taken * baseline['seconds'] / words:>5.1f}x  {note}",
            flush=True,
        )

    def piped(name: str, given: list[str], count: int) -> None:
        resolver = warm(threads)
        row(name, count, seconds(lambda: list(resolver.pipe(given))))

    print(f"{threads} threads; F-coref with {baseline['weights']}")
    row("F-coref, GUM test", words, baseline["seconds"])
    piped("pipe, GUM test", texts, words)
    resolver = warm(threads)
    row("a call for each text, GUM test", words, seconds(lambda: [resolver(text) for text in texts]))
    piped("pipe, GUM test a sentence at a time", list(sentences(gum)), words)
    piped("pipe, GUM test as one text", ["\n\n".join(texts)], words)
    piped("pipe, German: PCC train", [document.text for document in pcc], sum(len(document.tokens) for document in pcc))
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "input"
        file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
        taken, peak = measure([*COMMAND, file, "--to", "jsonl"])
        row("command line with start-up, GUM test", words, taken, f"{peak:.0f} MB")
        for language, text in FIRST.items():
            file.write_text(text, encoding="utf-8")
            taken, peak = map(statistics.median, zip(*(measure([*COMMAND, file]) for _ in range(5)), strict=True))
            print(f"cold start to first result, {language}: {taken:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    main()
