"""Whether rewriting helps a search, on Re-DocRED: `python benchmarks/retrieval.py CORPORA [--model default large]`.

It needs `pip install bm25s huggingface_hub`, and downloads all-MiniLM-L6-v2.
"""

import argparse
import json
import os
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import bm25s
import numpy as np
from tokenizers import Tokenizer

import anaphor
from anaphor.analysis.backend import open_session
from anaphor.corpora.source_texts import SHIPPED_REDOCRED
from anaphor.formats.spacing import as_typed, flatten

TOP = 5
type Search = Callable[[list[str]], np.ndarray]
"""Takes the chunks, and returns the indices of the best few for each query."""


class Article(NamedTuple):
    """A document, with the offsets of its sentences."""

    title: str
    text: str
    sentences: list[tuple[int, int]]


class Query(NamedTuple):
    """A fact's two names, and its evidence sentences as indices among the sentences of all documents."""

    text: str
    article: int
    answers: set[int]


def read(rows: Sequence[dict]) -> tuple[list[Article], list[Query]]:
    """The documents, and a query for each fact that has evidence. A name is that of its entity's first mention."""
    articles, queries, before = [], [], 0
    for number, row in enumerate(rows):
        text, tokens = as_typed(*flatten(row["sents"]))
        edges = pairwise([*tokens.sentence_starts, len(tokens)])
        articles.append(Article(row["title"], text, [(tokens.starts[a], tokens.ends[b - 1]) for a, b in edges]))
        assert len(articles[-1].sentences) == len(row["sents"])
        names = [min(own, key=lambda mention: (mention["sent_id"], mention["pos"]))["name"] for own in row["vertexSet"]]
        queries += [
            Query(f"{names[fact['h']]} {names[fact['t']]}", number, {before + own for own in fact["evidence"]})
            for fact in row["labels"]
            if fact["evidence"]
        ]
        before += len(row["sents"])
    return articles, queries


def bm25(queries: list[str]) -> Search:
    """Lucene's BM25, without stop words."""
    asked = bm25s.tokenize(queries, return_ids=False, show_progress=False)

    def search(chunks: list[str]) -> np.ndarray:
        index = bm25s.BM25()
        index.index(bm25s.tokenize(chunks, show_progress=False), show_progress=False)
        return index.retrieve(asked, k=TOP, show_progress=False).documents

    return search


def minilm(queries: list[str]) -> Search:
    """The cosine of mean-pooled embeddings, from the ONNX export of all-MiniLM-L6-v2 in single precision."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    session = open_session(Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")))
    description = Tokenizer.from_file(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json"))
    description.padding = description.truncation = None
    tokenizer, known = description.compile(), {}

    def embed(texts: list[str]) -> np.ndarray:
        for text in set(texts) - known.keys():
            ids = np.array([tokenizer.encode(text).ids[:256]], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vector = session.run(None, inputs)[0][0].mean(axis=0)
            known[text] = vector / np.linalg.norm(vector)
        return np.stack([known[text] for text in texts])

    return lambda chunks: np.argpartition(-embed(queries) @ embed(chunks).T, TOP)[:, :TOP]


SEARCHES = {"BM25": bm25, "MiniLM": minilm}


def variants(articles: list[Article], models: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The chunks before and after rewriting, and the same with the document's title before each, as is often done."""
    titles = [article.title for article in articles for _ in article.sentences]

    def titled(chunks: list[str]) -> list[str]:
        return [f"{title}: {chunk}" for title, chunk in zip(titles, chunks, strict=True)]

    original = [article.text[start:end] for article in articles for start, end in article.sentences]
    yield "original", original
    yield "title before each chunk", titled(original)
    for model in models:
        pairs = list(zip(anaphor.load(model, "en").pipe(own.text for own in articles), articles, strict=True))
        for descriptions in (False, True):
            rewritten = (result.rewrite(per=own.sentences, descriptions=descriptions) for result, own in pairs)
            chunks = [chunk for own in rewritten for chunk in own.chunks]
            yield f"{model}, rewritten{' with descriptions' * descriptions}", chunks
        yield f"{model}, with descriptions and title", titled(chunks)


def interval(values: np.ndarray, articles: np.ndarray, sign: str = "") -> str:
    """The mean in per cent, with its 95% interval from resampling the documents."""
    sums, counts = np.bincount(articles, values), np.bincount(articles)
    drawn = np.random.default_rng(0).integers(len(sums), size=(2000, len(sums)))
    low, high = 100 * np.quantile(sums[drawn].sum(axis=1) / counts[drawn].sum(axis=1), [0.025, 0.975])
    return f"{100 * values.mean():{sign}.1f} ({low:.1f} to {high:.1f})"


def main() -> None:
    """Print recall at 5, its gain over the original chunks, and where the gain comes from."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", nargs="+", default=["default"])
    parser.add_argument("--search", nargs="+", choices=SEARCHES, default=list(SEARCHES))
    arguments = parser.parse_args()
    rows = json.loads((arguments.corpora / "redocred" / "dev_revised.json").read_bytes())
    articles, queries = read(rows[SHIPPED_REDOCRED:])
    print(f"{len(articles)} documents, {sum(len(own.sentences) for own in articles)} chunks, {len(queries)} queries")
    texts, sources = [query.text for query in queries], np.array([query.article for query in queries])
    searches, before, original = {name: SEARCHES[name](texts) for name in arguments.search}, {}, []
    # There is one item for each answer of each query.
    asked, answers = np.array([(number, own) for number, query in enumerate(queries) for own in query.answers]).T
    for label, chunks in variants(articles, arguments.model):
        original = original or chunks
        is_changed = np.array([chunks[answer] != original[answer] for answer in answers])
        for name, search in searches.items():
            is_found = (search(chunks)[asked] == answers[:, None]).any(axis=1)
            recall, old_recall = (
                np.bincount(asked, own) / np.bincount(asked) for own in (is_found, before.setdefault(name, is_found))
            )
            print(
                f"{label:<40}{name:<8}{interval(recall, sources)}, gain {interval(recall - old_recall, sources, '+')}"
            )
            if is_changed.any() and not is_changed.all():
                for kind, mask in (("changed", is_changed), ("other", ~is_changed)):
                    old, new = before[name][mask].mean(), is_found[mask].mean()
                    print(f"  of the {mask.sum()} {kind} answers, {old:.1%} were found before, and {new:.1%} now")


if __name__ == "__main__":
    main()
