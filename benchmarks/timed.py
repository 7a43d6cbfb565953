"""One cell of `speed.py`: it reads texts as JSON, and prints the seconds and the peak memory in MB."""

import json
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measuring import measure

import anaphor
from anaphor.analysis.words import split_words
from anaphor.lang import LANGUAGES
from anaphor.models.folder import open_model

FIRST = {"en": "Ilsa Verhoeven sold her boats. She regrets it.", "de": "Ute verkaufte ihr Boot. Sie bereut es."}
INTERFACES = ("call", "pipe", "pipe on threads", "command line", "spaCy")
MODELS = ("default", "versley", "soon", "uryupina")


def _explain(result: anaphor.Result) -> object:
    return [result.explain(mention) for entity in result.entities for mention in entity.mentions]


FEATURES: dict[str, tuple[dict, Callable[[anaphor.Result], object], list[str]]] = {
    # The resolver's settings, what is done with each result, and the command.
    **{name: ({"model": name}, id, ["resolve", "--model", name, "--to", "jsonl"]) for name in MODELS},
    "rewrite": ({"rewrite": True}, lambda result: result.rewrite().text, ["rewrite", "--to", "jsonl"]),
    "explain": ({"explain": True}, _explain, ["explain", "--to", "jsonl"]),
    "html": ({"explain": True}, anaphor.Result.to_html, ["resolve", "--to", "html"]),
}


def work_of(lang: str, feature: str, interface: str) -> Callable[[list[str]], object]:
    """A function of the texts, with all loaded that it needs."""
    settings, use, _ = FEATURES[feature]
    if interface == "spaCy":
        import spacy

        nlp = spacy.blank(lang)
        nlp.add_pipe("anaphor")
        return lambda texts: sum(1 for _ in nlp.pipe(texts))
    if interface == "encoder":
        analyser = open_model("default").analyser()

        def encode(texts: list[str]) -> object:
            windows = (
                w for text in texts for w in analyser.subwords.windows(split_words(text, LANGUAGES[lang].spelling))
            )
            return sum(
                1 for _ in analyser.backend.map(lambda window: analyser.backend.run("encoder", **window), windows)
            )

        return encode
    resolver = anaphor.load(lang=lang, **settings)
    if interface == "call":
        return lambda texts: sum(use(resolver(text)) is None for text in texts)
    return lambda texts: sum(
        use(own) is None for own in resolver.pipe(texts, processes=None if interface == "pipe" else False)
    )


def main(lang: str, feature: str, interface: str, cores: str) -> tuple[float, float]:
    """The command line's time includes its start."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores)])
    texts = json.load(sys.stdin)
    if interface == "command line":
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
            print(*(json.dumps({"text": text}) for text in texts), sep="\n", file=file, flush=True)
            return measure([sys.executable, "-m", "anaphor", *FEATURES[feature][2], file.name, "--lang", lang])
    work = work_of(lang, feature, interface)
    work([FIRST[lang]])
    start = time.perf_counter()
    work(texts)
    seconds = time.perf_counter() - start
    return seconds, int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
