"""The data that a shipped model may be trained on.

To add a corpus, write one function here, and add one row to the table `SOURCES` at the end.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anaphor.analysis.words import PARAGRAPH, split_words
from anaphor.corpora import gap, gerdracor, gum, labelled, litbank, source_texts, tne, treebanks
from anaphor.formats.annotated import Annotated
from anaphor.lang import ENGLISH, GERMAN, LANGUAGES
from anaphor.lang.language import Language
from anaphor.training.examples import PARTIAL, Example, examples_of, excerpt, whole_example

_GSD_RUN = 10
_LITBANK_OPENING = 20_000
"""LitBank's annotation of a book ends within this many characters of the book's start."""
_PASSAGE = 600


class DataSource(NamedTuple):
    """A source of training examples whose licence allows commercial use."""

    read: Callable[[Path], Iterable[Example]]
    """A function that reads the examples, given the folder that holds all the corpora."""
    teach_as: tuple[str, ...] = ()
    """For text without annotation, the schemes under which a teacher labels it."""


@cache
def _dev_passages(corpora: Path, corpus: str) -> dict[str, int]:
    """Find the documents of a public corpus that contain passages of the model-labelled dev split.

    The result maps each of these documents to the offset at which its first such passage starts.
    """
    dev = (row["source"] for row, _ in labelled.rows(corpora / "labelled") if row["split"] == "dev" and "source" in row)
    places = sorted((own for own in dev if own["corpus"] == corpus), key=lambda own: -own["start"])
    return {own["document"]: own["start"] for own in places}


def _gum(corpora: Path) -> Iterator[Example]:
    for own, onto in zip(
        gum.read_gum(corpora / "gum", "train"), gum.read_ontogum(corpora / "gum", "train"), strict=True
    ):
        if gum.genre(own.id) not in gum.NON_COMMERCIAL:
            yield from examples_of(own, ENGLISH, {"gum": own.chains, "ontonotes": onto.chains})


def shippable_novels(corpora: Path) -> Iterator[Annotated]:
    """Yield the documents of LitBank's training split that overlap with nothing on which models are tuned or scored."""
    dev = _dev_passages(corpora, "litbank")
    for novel in litbank.read_litbank(corpora / "litbank", "train"):
        if novel.id != litbank.KEPT_UNSEEN and dev.get(novel.id, _LITBANK_OPENING) >= _LITBANK_OPENING:
            yield novel


def _litbank(corpora: Path) -> Iterator[Example]:
    for novel in shippable_novels(corpora):
        yield from examples_of(novel, ENGLISH, {"litbank": novel.chains})


def _tne(corpora: Path) -> Iterator[Example]:
    texts = (own for own in tne.read_tne(corpora / "tne", "train") if own.id[1:] not in _dev_passages(corpora, "tne"))
    return (whole_example(text, ENGLISH, {PARTIAL: text.chains}) for text in texts)


def _gap_texts(corpora: Path) -> Iterator[Example]:
    texts = gap.read_gap(corpora / "gap", "development")
    return (whole_example(text, ENGLISH, {PARTIAL: text.chains}) for text in texts)


def _gap(corpora: Path) -> Iterator[Example]:
    """Yield the texts of GAP whose pronoun refers to one of the two names."""
    return (example for example in _gap_texts(corpora) if len(example.layers[PARTIAL][0]) > 1)


def _ewt(corpora: Path) -> Iterator[Example]:
    for text in treebanks.read_ewt_train(corpora / "ewt", without=_dev_passages(corpora, "ewt")):
        yield from examples_of(text, ENGLISH, {})


def _german_trees(corpora: Path) -> Iterator[Example]:
    """Yield the PUD treebank, and runs of nine sentences from GSD's dev file.

    Every tenth sentence of that file is left out, to be used for tuning.
    """
    for text in treebanks.read_pud(corpora / "de-ud-pud"):
        yield from examples_of(text, GERMAN, {})
    [text] = treebanks.read_gsd(corpora / "de-ud-gsd", "dev")
    whole, starts = whole_example(text, GERMAN, {}), text.tokens.sentence_starts or ()
    for start, end in zip(starts[::_GSD_RUN], starts[_GSD_RUN - 1 :: _GSD_RUN], strict=False):
        yield excerpt(whole, start, end)


def _drama(corpora: Path) -> Iterator[Example]:
    """Yield the plays of GerDraCor without sentence breaks, since only their coreference was annotated manually."""
    for act in map(gerdracor.as_transcript, gerdracor.read_gerdracor(corpora / "de-gerdracor-coref", "train")):
        for example in examples_of(act, GERMAN, {"ontonotes": act.chains}, longest=900):
            yield replace(example, words=replace(example.words, opens_sentence=None))


def labelled_examples(corpora: Path, split: str, wanted: Callable[[dict], bool]) -> Iterator[Example]:
    """Yield the passages of the model-labelled corpus for whose stored rows `wanted` returns True."""
    for document, lang, _, is_partial in labelled.read_passages(corpora / "labelled", corpora, split, wanted):
        yield whole_example(document, LANGUAGES[lang], {PARTIAL if is_partial else "ontonotes": document.chains})


def _labelled(lang: str, *origins: str) -> DataSource:
    """Return a source of the model-labelled passages in `lang` that have one of these origins.

    An origin is the name of a public corpus. The texts that were written for the model-labelled corpus have the origin
    "written", or "written news" if they are news that is rich in quotations.
    """

    def wanted(row: dict) -> bool:
        written = "written news" if row["genre"] == "news" else "written"
        return row["lang"] == lang and (row["source"]["corpus"] if "source" in row else written) in origins

    return DataSource(partial(labelled_examples, split="train", wanted=wanted))


def _without_annotation(read: Callable[[Path], Iterable[Example]], corpora: Path) -> Iterator[Example]:
    return (replace(example, syntax=None, layers={}) for example in read(corpora))


def _running_text(corpus: str, language: Language, count: int, corpora: Path) -> Iterator[Example]:
    """Yield up to `count` passages from each document that is not part of the model-labelled dev split."""
    for name in source_texts.shippable(corpora, corpus):
        if name not in _dev_passages(corpora, corpus):
            yield from _passages(name, source_texts.source_text(corpora, corpus, name), language, count)


def _passages(name: str, text: str, language: Language, count: int) -> Iterator[Example]:
    """Yield up to `count` passages of a text, each of which starts at the beginning of a paragraph.

    If several passages are taken, the first and last pages of the text are left out.
    """
    for place in np.linspace(0, len(text), count + 2)[1:-1].astype(int) if count > 1 else [0]:
        words = split_words(own := text[place : place + 12 * _PASSAGE], language.spelling)
        starts = [*np.flatnonzero(words.gaps == PARAGRAPH).tolist()[bool(place) :], len(words)]
        end = min(next((at for at in starts if at >= starts[0] + _PASSAGE), len(words)), starts[0] + 2 * _PASSAGE)
        if end > starts[0]:
            yield excerpt(Example(name, own, language, words, None, {}), starts[0], end)


SOURCES = {
    "gum": DataSource(_gum),
    "litbank": DataSource(_litbank),
    "tne": DataSource(_tne),
    "gap": DataSource(_gap),
    "ewt": DataSource(_ewt),
    "german-trees": DataSource(_german_trees),
    "drama": DataSource(_drama),
    "labelled-en-written": _labelled("en", "written"),
    "labelled-en-web": _labelled("en", "onestop", "tne", "ewt"),
    "labelled-en-wikipedia": _labelled("en", "redocred", "canard"),
    "labelled-en-novels": _labelled("en", "litbank"),
    "labelled-de-written": _labelled("de", "written"),
    "labelled-de-news": _labelled("de", "written news"),
    "labelled-de-wikipedia": _labelled("de", "de-klexikon"),
    "labelled-de-novels": _labelled("de", "de-eltec"),
    "winogrande": _labelled("en", "winogrande"),
    "unlabelled-en-news": DataSource(partial(_running_text, "tne", ENGLISH, 1), ("ontonotes", "gum")),
    "unlabelled-en-articles": DataSource(partial(_running_text, "onestop", ENGLISH, 1), ("ontonotes", "gum")),
    "unlabelled-en-web": DataSource(partial(_without_annotation, _ewt), ("ontonotes", "gum")),
    "unlabelled-en-wikipedia": DataSource(partial(_without_annotation, _gap_texts), ("ontonotes", "gum")),
    "unlabelled-en-novels": DataSource(partial(_running_text, "litbank", ENGLISH, 30), ("ontonotes", "litbank")),
    "unlabelled-de-wikipedia": DataSource(partial(_running_text, "de-klexikon", GERMAN, 1), ("ontonotes", "gum")),
    "unlabelled-de-novels": DataSource(partial(_running_text, "de-eltec", GERMAN, 30), ("ontonotes", "litbank")),
}
