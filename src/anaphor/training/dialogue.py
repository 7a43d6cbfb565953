"""Fits the weights of the second pass: `python -m anaphor.training.dialogue CORPORA MODEL`.

The pass corrects a model's errors, so it must learn from texts on which the model still makes them. MODEL must
therefore not have been trained on the model-labelled corpus.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from anaphor.corpora import labelled
from anaphor.formats.annotated import Annotated, Span
from anaphor.lang import ENGLISH, LANGUAGES
from anaphor.linking.clustering import chains_of
from anaphor.linking.default import DEFAULT
from anaphor.linking.dialogue.attribution import addressee_cues, attribute
from anaphor.linking.dialogue.characters import Figures
from anaphor.linking.dialogue.choosing import FILE, NOBODY, UNKNOWN, Cues, Weights
from anaphor.linking.dialogue.cues import Parties, cues_of
from anaphor.linking.dialogue.scene import Scene
from anaphor.linking.dialogue.second_pass import LONG_TEXT
from anaphor.linking.links import Links
from anaphor.mentions.table import Mentions
from anaphor.models.folder import open_model
from anaphor.training import log_linear
from anaphor.training.cases import cases_of
from anaphor.training.examples import whole_example
from anaphor.training.sources import shippable_novels

_FEWEST_DOCUMENTS = 4
"""A cue gets a weight only if it occurs in this many documents."""
_VARIANCE = 1.0


class Dialogue(NamedTuple):
    """A text as a model has linked it, with the true parties of its quotations."""

    scene: Scene
    joins: list[tuple[Cues, set[int]]]
    """For each chain of a person, the earlier figures that it might join, and the right ones."""
    speakers: list[set[int]]
    """For each quotation, the choices that are right. The set is empty if the annotation does not say."""
    addressees: list[set[int]]
    is_unseen: bool
    """Whether the model's networks were not trained on this text."""


def dialogue_of(m: Mentions, links: Sequence[Links], gold: np.ndarray, document: Annotated, scheme: str) -> Dialogue:
    """Align a linked text with its annotation. `gold` holds the true chain of each mention.

    Every model has been trained on LitBank, whose scheme is the only one here besides that of the labelled corpus.
    """
    chains, is_unseen = chains_of(m, links), scheme != "litbank"
    scene, figures, joins = Scene(m, chains), Figures(m, chains), []
    # A predicted chain stands for the true chain to which most of its anchors belong.
    votes = {chain: Counter(gold[own or chains.members[chain]].tolist()) for chain, own in scene.anchors.items()}
    stands_for = {chain: own.most_common(1)[0][0] for chain, own in votes.items()}
    for chain, cues in figures.offers() if is_unseen and len(m.analysis.words) >= LONG_TEXT else ():
        joins.append((cues, right := {other for other in cues if stands_for.get(other) == stands_for[chain]}))
        if right:
            figures.join(chain, min(right))
    return Dialogue(scene, joins, *_truths(scene, document, gold, stands_for, is_unseen), is_unseen)


def _truths(
    scene: Scene, document: Annotated, gold: np.ndarray, stands_for: dict[int, int], marks_addressees: bool
) -> tuple[list[set[int]], list[set[int]]]:
    """Return the right speakers and the right addressees of each quotation.

    Addressees are not marked in LitBank, and not always elsewhere. A quotation's "you" shows who it is.
    """
    numbers = {span: number for number, chain in enumerate(document.chains) for span in chain}

    def chains(number: int | None) -> set[int]:
        return {UNKNOWN, *(chain for chain, own in stands_for.items() if own == number)}

    def marked(person: Span | None) -> set[int]:
        return chains(numbers[person] if person else None)

    annotated = {document.offsets(own.start, own.end): own for own in document.quotations}
    speakers, addressees = [], []
    for quote in scene.quotes:
        middle = scene.m.analysis.words.starts[sum(quote.span) // 2]
        true = next((own for (start, end), own in annotated.items() if start <= middle < end), None)
        speakers.append(marked(true.speaker) if true else {NOBODY})
        if true and quote.you and not true.addressee:
            addressees.append(chains(gold[quote.you[0]]))
        else:
            addressees.append(marked(true.addressee) if true and marks_addressees else set())
    return speakers, addressees


def fit(texts: Sequence[Dialogue]) -> Weights:
    """Fit the weights twice: first with the true parties of the earlier quotations, and then with predicted ones."""
    weights: Weights | None = None
    for _ in range(2):
        of_speakers, of_addressees = [], []
        for text in texts:
            found = list(zip(_cues(text, weights), text.speakers, text.addressees, strict=True))
            of_speakers.append([(cues, right) for cues, right, _ in found])
            of_addressees.append(
                [(addressee_cues(cues, _best(speakers, cues)), right) for cues, speakers, right in found if right]
            )
        weights = {"speaker": _fitted(of_speakers), "addressee": _fitted(of_addressees)}
    assert weights
    return {**weights, "character": _fitted([text.joins for text in texts])}


def _cues(text: Dialogue, weights: Weights | None) -> Iterator[Cues]:
    """Yield the cues of each quotation.

    The networks link "I" and "you" almost perfectly in their training texts, so those links count only in other texts.
    """
    if weights:
        yield from (own.cues for own in attribute(text.scene, weights, text.is_unseen))
        return
    earlier: list[Parties] = []
    for number, (speakers, addressees) in enumerate(zip(text.speakers, text.addressees, strict=True)):
        yield (cues := cues_of(text.scene, number, earlier, text.is_unseen))
        earlier.append(Parties(_best(speakers, cues), _best(addressees, cues)))


def _best(right: set[int], cues: Cues) -> int:
    """Return the right candidate that has the most cues, or `UNKNOWN` if no candidate is right."""
    return max(sorted(right & cues.keys() - {UNKNOWN}), key=lambda chain: len(cues[chain]), default=UNKNOWN)


def _fitted(texts: Sequence[Sequence[tuple[Cues, set[int]]]]) -> dict[str, float]:
    counts = Counter(cue for text in texts for cue in {c for cues, _ in text for own in cues.values() for c in own})
    columns = {cue: k for k, cue in enumerate(sorted(cue for cue in counts if counts[cue] >= _FEWEST_DOCUMENTS))}
    decisions = [(cues, right & cues.keys() - {UNKNOWN} or {UNKNOWN}) for text in texts for cues, right in text]
    rows = [[columns[cue] for cue in own if cue in columns] for cues, _ in decisions for own in cues.values()]
    indices, ends = np.array([k for row in rows for k in row], dtype=np.int64), np.cumsum([0, *map(len, rows)])
    choices = log_linear.Choices(
        sparse.csr_array((np.ones(len(indices)), indices, ends), (len(rows), len(columns))),
        np.zeros(len(rows)),
        np.array([chain in right for cues, right in decisions for chain in cues]),
        np.array([len(cues) for cues, _ in decisions]),
    )
    weights = log_linear.fit(choices, sparse.eye_array(len(columns)), _VARIANCE, log_linear.summed_probability)
    return dict(zip(columns, weights.round(2).tolist(), strict=True))


def training_dialogues(corpora: Path, model: str) -> Iterator[Dialogue]:
    """Yield the texts of LitBank and of the model-labelled corpus that have quotations, as the model links them."""
    passages = labelled.read_passages(corpora / "labelled", corpora, "train", lambda row: bool(row.get("quotations")))
    documents = [(own.document, LANGUAGES[own.lang], "ontonotes") for own in passages]
    documents += [(novel, ENGLISH, "litbank") for novel in shippable_novels(corpora) if novel.quotations]
    folder = open_model(model)
    analyser = folder.analyser()
    for document, language, scheme in documents:
        for case in cases_of(analyser, DEFAULT, [whole_example(document, language, {scheme: document.chains})]):
            yield dialogue_of(case.m, case.links(folder.rankers[scheme][case.lang]), case.chains, document, scheme)


if __name__ == "__main__":
    fitted = fit(list(training_dialogues(Path(sys.argv[1]), sys.argv[2])))
    FILE.write_text(json.dumps(fitted, ensure_ascii=False) + "\n", encoding="utf-8")
