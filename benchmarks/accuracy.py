"""The accuracy figures of docs/figures.md: `python benchmarks/accuracy.py CORPORA [--split dev] [--model FOLDER]`."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import anaphor
from anaphor import corpora, scoring
from anaphor.analysis.analyser import Analyser, Analysis
from anaphor.analysis.words import adopt_words
from anaphor.corpora.treebanks import read_gsd
from anaphor.formats.annotated import Annotated, Syntax
from anaphor.formats.offsets import annotated_from
from anaphor.lang import ENGLISH
from anaphor.systems.folder import open_model


def respond(resolver: anaphor.Resolver, key: Sequence[Annotated]) -> list[Annotated]:
    """The results on the key's raw texts: no tokens, sentences or language are given."""
    return [annotated_from(result) for result in resolver.pipe(anaphor.Document(d.id, "und", d.text) for d in key)]


def show(
    name: str, key: Sequence[Annotated], response: Sequence[Annotated], match: str, singletons: bool = False
) -> None:
    """One line of CoNLL F1 and its parts."""
    scores = scoring.compare(key, response, match, singletons).scores()
    low, high = scores.intervals()["conll"]
    parts = ", ".join(f"{metric} {100 * scores[metric].f1:.1f}" for metric in ("muc", "bcub", "ceafe"))
    setting = f"{match} match" + ", with singletons" * singletons
    print(
        f"{name}, {setting}: CoNLL F1 {100 * scores.conll:.1f} ({100 * low:.1f} to {100 * high:.1f}); {parts}",
        flush=True,
    )


def attached(analysis: Analysis, gold: Syntax) -> np.ndarray:
    """Whether each word has its parent and relation. Subtypes are ignored and punctuation counts, as in CoNLL 2018."""
    pairs = zip(analysis.relations.names(), gold.relations, strict=True)
    return (analysis.parents == gold.parents) & [ours.split(":")[0] == theirs.split(":")[0] for ours, theirs in pairs]


def show_attachment(name: str, analyser: Analyser, key: Sequence[Annotated], every: int = 1) -> None:
    """Labelled attachment on the last sentence of every so many, with words given and sentences given or not."""
    figures = []
    for with_sentences in (True, False):
        right = []
        for document in key:
            assert document.syntax
            words = adopt_words(document.text, document.tokens)
            counted = np.cumsum(words.opens_sentence if words.opens_sentence is not None else []) % every == 0
            analysis = analyser(words if with_sentences else replace(words, opens_sentence=None))
            right.append(attached(analysis, document.syntax)[counted])
        figures.append(100 * np.concatenate(right).mean())
    print(
        f"{name}, labelled attachment: {figures[0]:.1f} given words and sentences, {figures[1]:.1f} given words alone"
    )


def english(folder: Path, split: str, model: str, analyser: Analyser) -> None:
    """GUM, OntoGUM, LitBank and GAP."""
    default = anaphor.load(model)
    gum = list(corpora.read("gum", folder / "gum", split))
    show(f"GUM {split}", gum, respond(anaphor.load(model, scheme="gum"), gum), "head")
    onto = list(corpora.read("ontogum", folder / "gum", split))
    response = respond(default, onto)
    for match in ("exact", "head"):
        show(f"OntoGUM {split}", onto, response, match)
    show_attachment(f"GUM {split}", analyser, gum)
    novels = list(corpora.read("litbank", folder / "litbank", split))
    show(
        f"LitBank {split}",
        novels,
        respond(anaphor.load(model, scheme="litbank", singletons=True), novels),
        "exact",
        True,
    )
    if split == "test":
        gap = list(corpora.read("gap", folder / "gap", "validation"))
        scores = scoring.score_gap(gap, respond(default, gap), {form: p.gender for form, p in ENGLISH.pronouns.items()})
        print("GAP validation, F1:", ", ".join(f"{name} {100 * score.f1:.1f}" for name, score in scores.items()))


def german(folder: Path, split: str, model: str, analyser: Analyser) -> None:
    """PCC, GSD and ParCorFull."""
    default = anaphor.load(model)
    pcc = list(corpora.read("pcc", folder / "de-pcc", split))
    show(f"PCC {split}", pcc, respond(default, pcc), "head")
    show_attachment(f"GSD {split}", analyser, list(read_gsd(folder / "de-ud-gsd", split)), 10 if split == "dev" else 1)
    if split == "test":
        pcc += corpora.read("pcc", folder / "de-pcc", "train")
        show("PCC outside dev", pcc, respond(default, pcc), "head")
        talks = list(corpora.read("parcorfull", folder / "de-parcorfull-ted", "test"))
        response = respond(default, talks)
        show("ParCorFull", talks, response, "exact")
        show("ParCorFull with model-labelled trees", [parsed(analyser, talk) for talk in talks], response, "head")


def parsed(analyser: Analyser, document: Annotated) -> Annotated:
    """A document with the analyser's trees, so that its mentions have heads."""
    analysis = analyser(adopt_words(document.text, document.tokens))
    tags, relations = tuple(analysis.tags.names()), tuple(analysis.relations.names())
    return replace(document, syntax=Syntax(tags, ("_",) * len(tags), tuple(analysis.parents.tolist()), relations))


def main() -> None:
    """Print every figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", default="default")
    arguments = parser.parse_args()
    analyser = open_model(arguments.model).analyser()
    for language in (english, german):
        language(arguments.corpora, arguments.split, arguments.model, analyser)


if __name__ == "__main__":
    main()
