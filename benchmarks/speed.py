"""Speed beside F-coref on the same cores: `python benchmarks/speed.py CORPORA --fcoref PYTHON`.

PYTHON is the interpreter of an environment with `fastcoref==2.1.6 'transformers<5' 'datasets>=3,<4'`,
on Python 3.11, since fastcoref fails on 3.14.
Every cell runs in a process of its own, which has loaded the model and met none of the timed texts.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from pathlib import Path

from measuring import measure
from timed import FEATURES, FIRST, INTERFACES

from anaphor import corpora, formats
from anaphor.analysis.threads import available_cores
from anaphor.analysis.words import split_words
from anaphor.corpora.running_text import read_eltec_novel
from anaphor.formats import Annotated
from anaphor.formats.source import Source
from anaphor.lang import LANGUAGES

HERE = Path(__file__).parent
SIZES = ("sentences", "articles", "book")
Inputs = dict[tuple[str, str], list[str]]


def sentences(documents: Sequence[Annotated]) -> Iterator[str]:
    """Each sentence as a text of its own."""
    for document in documents:
        for words in pairwise([*(document.tokens.sentence_starts or ()), len(document.tokens)]):
            yield document.text[slice(*document.offsets(*words))]


def inputs(folder: Path, share: int) -> Inputs:
    """By language and size: GUM test and Oliver Twist; PCC train and Der Weg ins Freie. One in `share` of each."""
    [twist] = (folder / "litbank" / "original").glob("*_oliver_twist.txt")
    sources = {
        "en": (corpora.read("gum", folder / "gum", "test"), Source.open(twist).text),
        "de": (
            corpora.read("pcc", folder / "de-pcc", "train"),
            read_eltec_novel(folder / "de-eltec/level1/DEU094.xml"),
        ),
    }
    found = {}
    for lang, (documents, book) in sources.items():
        own = list(documents)[::share]
        texts = list(sentences(own)), [document.text for document in own], [book[: 300_000 // share]]
        found |= {(lang, size): own for size, own in zip(SIZES, texts, strict=True)}
    return found


def rate(texts: list[str], lang: str, feature: str, interface: str, cores: int) -> tuple[float, float]:
    """Words a second, and peak memory in MB."""
    line = [sys.executable, HERE / "timed.py", lang, feature, interface, str(cores)]
    seconds, peak = json.loads(subprocess.check_output(line, input=json.dumps(texts), text=True))
    return sum(len(split_words(text, LANGUAGES[lang].spelling)) for text in texts) / seconds, peak


def table(given: Inputs, rows: Sequence[tuple[str, str, str]], cores: int, baseline: float) -> None:
    """A row for each language, feature and interface."""
    print(f"{'':<34}" + "".join(f"{size:>24}" for size in SIZES))
    for lang, feature, interface in rows:
        cells = (rate(given[lang, size], lang, feature, interface, cores) for size in SIZES)
        shown = "".join(f"{words:>9.0f} {words / baseline:>5.1f}x {peak:>4.0f} MB" for words, peak in cells)
        print(f"{lang} {feature:<9}{interface:<22}{shown}", flush=True)


def commands(folder: Path) -> None:
    """Cold starts, and the commands that need no model."""
    command, gum = [sys.executable, "-m", "anaphor"], list(corpora.read("gum", folder / "gum", "test"))
    with tempfile.TemporaryDirectory() as scratch:
        file, key = Path(scratch) / "input", Path(scratch) / "key.conllu"
        for lang, text in FIRST.items():
            file.write_text(text, encoding="utf-8")
            runs = (measure([*command, "resolve", file]) for _ in range(3))
            seconds, peak = map(statistics.median, zip(*runs, strict=True))
            print(f"cold start to the first result, {lang}: {seconds:.2f} s, {peak:.0f} MB")
        formats.write(gum, key)
        for name, *arguments in (["score", key, key], ["convert", key, "--to", "jsonl"]):
            seconds, peak = measure([*command, name, *arguments])
            print(
                f"{name}, GUM test: {sum(len(own.tokens) for own in gum) / seconds:.0f} words a second, {peak:.0f} MB"
            )


def main() -> None:
    """Print words a second, the ratio to F-coref's on the English articles, and peak memory."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--fcoref", required=True)
    parser.add_argument("--default-only", action="store_true", help="leave out the other models and features")
    arguments, cores = parser.parse_args(), available_cores()
    whole = inputs(arguments.corpora, 1)
    articles, worker = whole["en", "articles"], [arguments.fcoref, HERE / "fcoref.py", str(cores)]
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # F-coref downloads its encoder through the hub's client.
    printed = subprocess.run(worker, input=json.dumps(articles), capture_output=True, text=True, check=True).stdout
    peer = json.loads(printed.splitlines()[-1])
    baseline = sum(len(split_words(text, LANGUAGES["en"].spelling)) for text in articles) / peer["seconds"]
    print(f"{cores} cores; F-coref with {peer['weights']}: {baseline:.0f} words a second")
    print(f"the bare encoder: {rate(articles, 'en', 'default', 'encoder', cores)[0] / baseline:.1f}x")
    print(f"pipe on one core: {rate(articles, 'en', 'default', 'pipe', 1)[0]:.0f} words a second", flush=True)
    table(whole, list(product(LANGUAGES, ["default"], INTERFACES)), cores, baseline)
    commands(arguments.corpora)
    if not arguments.default_only:
        print("on a sixth of the texts")
        rows = product(LANGUAGES, list(FEATURES)[1:], ("call", "pipe", "command line"))
        table(
            inputs(arguments.corpora, 6),
            [r for r in rows if r[0] == "en" or r[1] not in ("soon", "uryupina")],
            cores,
            baseline,
        )


if __name__ == "__main__":
    main()
