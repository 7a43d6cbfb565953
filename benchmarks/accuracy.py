"""The accuracy figures of docs/figures.md: `python benchmarks/accuracy.py CORPORA [--split dev] [--model FOLDER]`."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import anaphor
from anaphor import corpora, scoring
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.words import adopt_words
from anaphor.corpora.gum import genre
from anaphor.corpora.treebanks import read_gsd
from anaphor.formats.annotated import Annotated, Span, Syntax, in_text_order
from anaphor.formats.offsets import annotated_from, words_between
from anaphor.lang import ENGLISH, GERMAN, language_of
from anaphor.models.folder import open_model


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
            analysis = analyser(
                words if with_sentences else replace(words, opens_sentence=None), language_of(document.text)
            )
            right.append(attached(analysis, document.syntax)[counted])
        figures.append(100 * np.concatenate(right).mean())
    print(
        f"{name}, labelled attachment: {figures[0]:.1f} given words and sentences, {figures[1]:.1f} given words alone"
    )


def english(folder: Path, split: str, model: str) -> None:
    """GUM, OntoGUM, LitBank and GAP."""
    default, analyser = anaphor.load(model), open_model(model).analyser()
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


def winobias(folder: Path, split: str, model: str) -> None:
    """Type 2: how often the pronoun's entity holds the right occupation and not the other."""
    keys = [key for key in corpora.read("winobias", folder / "winobias", split) if "type2" in key.id]
    right = defaultdict(list)
    for key, result in zip(keys, anaphor.load(model).pipe(key.text for key in keys), strict=True):
        meant, *_, pronoun = (key.offsets(span.start, span.end) for span in in_text_order(key.chains[0]))
        entity = next((e.mentions for e in result.entities if pronoun in [(m.start, m.end) for m in e.mentions]), ())
        nouns = [m for m in entity if m.text.lower() not in ENGLISH.pronouns]
        is_right = bool(nouns) and all(meant[0] <= m.head[0] < meant[1] for m in nouns)
        right["anti-stereotyped" if "not_" in key.id else "stereotyped"].append(is_right)
    print(f"WinoBias {split}, type 2:", ", ".join(f"{name} {100 * np.mean(own):.1f}" for name, own in right.items()))


def breakdown(folder: Path, split: str, model: str) -> None:
    """OntoGUM by genre and by the type of mention, and in one letter case; and CRAFT's articles, each whole."""
    default, onto = anaphor.load(model), list(corpora.read("ontogum", folder / "gum", split))
    response = respond(default, onto)
    for name in sorted({genre(key.id) for key in onto}):
        keys, own = zip(*((k, r) for k, r in zip(onto, response, strict=True) if genre(k.id) == name), strict=True)
        print(f"OntoGUM {split}, {name}, head match: {100 * scoring.compare(keys, own).scores().conll:.1f}")
    found = defaultdict(list)
    for key, own in zip(onto, response, strict=True):
        for type, is_linked in anaphors(key, own):
            found[type].append(is_linked)
    print(
        "anaphors with a true antecedent in their entity:",
        ", ".join(f"{t} {100 * np.mean(v):.1f} of {len(v)}" for t, v in found.items()),
    )
    dev = list(corpora.read("ontogum", folder / "gum", "dev"))
    for name, change in (("as written", str), ("in lower case", str.lower), ("in capitals", str.upper)):
        texts = ("".join(change(c) if len(change(c)) == 1 else c for c in key.text) for key in dev)
        results = (
            replace(r, id=key.id, text=key.text, tokens=None) for key, r in zip(dev, default.pipe(texts), strict=True)
        )
        show(f"OntoGUM dev {name}", dev, list(map(annotated_from, results)), "exact")
    craft = list(corpora.read("craft", folder / "craft", split))
    show(f"CRAFT {split}", craft, respond(default, craft), "head")


def anaphors(key: Annotated, response: Annotated) -> Iterator[tuple[str, bool]]:
    """For each of the key's mentions but a chain's first: its type, and whether an earlier one shares its entity."""
    assert key.syntax
    entity_of = {}
    for number, chain in enumerate(response.chains):
        spans = (words_between(key.tokens.starts, key.tokens.ends, *response.offsets(s.start, s.end)) for s in chain)
        entity_of |= {key.head_word(Span(*span)): number for span in spans if span[0] < span[1]}
    for chain in key.chains:
        heads = [key.head_word(span) for span in in_text_order(chain)]
        for place, head in list(enumerate(heads))[1:]:
            pronoun = ENGLISH.pronouns.get(key.tokens.forms[head].lower())
            type = {"PROPN": "names", "NOUN": "nouns"}.get(key.syntax.tags[head], "others")
            if pronoun and type == "others":
                type = "demonstratives" if pronoun.kind == "demonstrative" else f"pronouns of person {pronoun.person}"
            yield type, head in entity_of and entity_of[head] in map(entity_of.get, heads[:place])


def german(folder: Path, split: str, model: str) -> None:
    """PCC, GSD and ParCorFull."""
    default, analyser = anaphor.load(model), open_model(model).analyser()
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
    analysis = analyser(adopt_words(document.text, document.tokens), GERMAN)
    tags, relations = tuple(analysis.tags.names()), tuple(analysis.relations.names())
    return replace(document, syntax=Syntax(tags, ("_",) * len(tags), tuple(analysis.parents.tolist()), relations))


def main() -> None:
    """Print every figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", default="default")
    parts = {part.__name__: part for part in (english, german, winobias, breakdown)}
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments.corpora, arguments.split, arguments.model)


if __name__ == "__main__":
    main()
