"""The speed of `anaphor serve` beside `pipe`: `python benchmarks/serving.py CORPORA [--seconds 60] [--clients 8]`."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import cycle, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

import anaphor
from anaphor import corpora
from anaphor.corpora.source_texts import dialogues


class Answered(NamedTuple):
    """One request: the index of its body, its latency in seconds, and whether it succeeded."""

    body: int
    seconds: float
    is_ok: bool


def load(port: int, path: str, bodies: Sequence[dict], clients: int, seconds: float) -> tuple[list[Answered], float]:
    """Let each client send one request after another. Return them all, and the time until the last answer."""
    work, start = cycle(enumerate(json.dumps(body) for body in bodies)), time.perf_counter()

    def client(_: int) -> list[Answered]:
        answered = []
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            while (sent := time.perf_counter()) < start + seconds:
                number, body = next(work)
                try:
                    connection.request("POST", path, body.encode(), {"Content-Type": "application/json"})
                    response = connection.getresponse()
                    is_ok = bool(response.read()) and response.status == 200
                except OSError, HTTPException:
                    is_ok = False
                    connection.close()
                answered.append(Answered(number, time.perf_counter() - sent, is_ok))
        return answered

    with ThreadPoolExecutor(clients) as pool:
        answered = [own for found in pool.map(client, range(clients)) for own in found]
    return answered, time.perf_counter() - start


def pipe_rate(model: str, texts: list[str], words: list[int], seconds: float) -> float:
    """The words a second of `pipe` on all cores, with the model loaded."""
    resolver = anaphor.load(model)
    resolver(texts[0])
    start = time.perf_counter()
    results = resolver.pipe(takewhile(lambda _: time.perf_counter() < start + seconds, cycle(texts)))
    return sum(words[int(result.id) % len(texts)] for result in results) / (time.perf_counter() - start)


def main() -> None:
    """Print words a second on GUM's test documents, the latency for CANARD's chats, and the errors."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="default")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=8)
    arguments = parser.parse_args()
    documents = list(corpora.read("gum", arguments.corpora / "gum", "test"))
    texts, words = [own.text for own in documents], [len(own.tokens) for own in documents]
    turns = ([*row["History"][2:], row["Question"]] for row in dialogues(arguments.corpora / "canard").values())
    chats = [{"messages": list(zip(cycle(("user", "assistant")), own, strict=False))} for own in turns]
    alone = pipe_rate(arguments.model, texts, words, arguments.seconds)

    line = [sys.executable, "-m", "anaphor", "serve", "--port=0", "--model", arguments.model]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as service:
        try:
            port, bodies = int(service.stderr.readline().rpartition(":")[2]), [{"text": text} for text in texts]
            load(port, "/resolve", bodies, arguments.clients, 0.5)  # This waits until the workers have started.
            answered, seconds = load(port, "/resolve", bodies, arguments.clients, arguments.seconds)
            rate = sum(words[own.body] for own in answered if own.is_ok) / seconds
            print(f"words a second: pipe {alone:.0f}, serve {rate:.0f}, which is {rate / alone:.0%}")
            for clients, share in ((arguments.clients, 1), (1, 6)):
                answered += (asked := load(port, "/stand-alone", chats, clients, arguments.seconds / share)[0])
                median, slow = 1000 * np.quantile([own.seconds for own in asked], [0.5, 0.95])
                print(f"a chat, {clients} at a time: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
            print(f"errors: {sum(not own.is_ok for own in answered)} in {len(answered)} requests")
        finally:
            service.terminate()


if __name__ == "__main__":
    main()
