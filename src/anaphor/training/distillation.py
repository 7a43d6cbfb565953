"""A teacher's probabilities for running text, and the stage in which the shipped network learns from them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from anaphor.analysis.words import PARAGRAPH, split_words
from anaphor.corpora import running_text
from anaphor.lang import ENGLISH
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker
from anaphor.systems.default import DEFAULT
from anaphor.systems.pipeline import Pipeline
from anaphor.training.examples import Beliefs, Example, excerpt
from anaphor.training.loop import Stage
from anaphor.training.material import Material
from anaphor.training.teacher import Teacher
from anaphor.views.chains import chains_of

TRUST = 0.75
"""The factor on the teacher's scores, which are too sure of themselves."""
_PASSAGE = 700
_PASSAGES_A_NOVEL = 5
_NEWS = 1200
_GENERAL = ("ontonotes", "gum")

Lessons = list[tuple[Example, tuple[str, ...]]]
"""Texts, each with the schemes under which it is to be labelled."""


def lessons(data: Material, corpora: Path) -> Lessons:
    """The training texts under the schemes that they lack, news, and passages from all through the novels."""
    novels = _passages(running_text.read_novels(corpora / "litbank"), _PASSAGES_A_NOVEL)
    news = (*data.tne[:_NEWS], *_passages(running_text.read_onestop(corpora / "onestop"), 1))
    general: Lessons = [(example, _GENERAL) for example in (*data.gap, *data.litbank, *data.ewt, *news)]
    return general + [(example, ("litbank", _GENERAL[place % 2])) for place, example in enumerate(novels)]


def _passages(texts: Iterable[str], count: int) -> Iterator[Example]:
    """Each starts with a paragraph. A book's first and last pages are left out."""
    for text in texts:
        for place in np.linspace(0, len(text), count + 2)[1:-1].astype(int) if count > 1 else [0]:
            words = split_words(text[place : place + 12 * _PASSAGE], ENGLISH.spelling)
            starts = [*np.flatnonzero(words.gaps == PARAGRAPH).tolist()[bool(place) :], len(words)]
            end = min(
                next((own for own in starts if own >= starts[0] + _PASSAGE), len(words)), starts[0] + 2 * _PASSAGE
            )
            if end > starts[0]:
                yield excerpt(Example("", ENGLISH, words, None, {}), starts[0], end)


def labelled(teacher: Teacher, example: Example, schemes: Sequence[str], kept: Path) -> Example:
    """The example with the teacher's beliefs, which are read from a folder or else put there."""
    file = kept / f"{hashlib.sha1(repr((example.words.forms, schemes)).encode()).hexdigest()}.npz"
    if not file.exists():
        arrays = {
            f"{scheme}.{name}": own
            for scheme, found in _beliefs(teacher, example, schemes)
            for name, own in found._asdict().items()
        }
        kept.mkdir(parents=True, exist_ok=True)
        np.savez(file.with_suffix(".part.npz"), allow_pickle=False, **arrays)
        file.with_suffix(".part.npz").replace(file)
    with np.load(file) as stored:
        known = (scheme for scheme in schemes if f"{scheme}.slots" in stored)
        return replace(
            example, beliefs={s: Beliefs(*(stored[f"{s}.{name}"] for name in Beliefs._fields)) for s in known}
        )


def _beliefs(teacher: Teacher, example: Example, schemes: Sequence[str]) -> Iterator[tuple[str, Beliefs]]:
    """Under the hard constraints, but without the bonds, which would leave no probabilities."""
    ranker = Ranker.from_dict(replace(DEFAULT, bonds=()), {})
    ranker = replace(ranker, trust=TRUST * ranker.trust)
    analysis, vectors = teacher.analyser(example.words), teacher.read(example.words)
    for scheme in schemes:
        m = Pipeline(teacher.analyser, {ENGLISH.code: ranker}, scheme).markables(analysis, ENGLISH)
        if m and len(m) > 1:
            decided = list(decode(m, teacher.shortlists(m, vectors, scheme), ranker))
            yield (
                scheme,
                Beliefs(
                    slots=2 * m.heads + m.coordinated,
                    spans=np.stack([m.starts, m.ends]),
                    chains=np.array(chains_of(m, decided).of),
                    candidates=np.vstack([own.block.candidates for own in decided]),
                    probabilities=np.vstack([own.probabilities for own in decided]).astype(np.float32),
                ),
            )


def student_stage(data: Material, taught: Sequence[Example], scale: float = 1.0) -> Stage:
    """The model-labelled text, with enough of the annotated for spans and for both languages' trees to last."""
    mix = [(taught, 1.6), (data.gum, 3), (data.german, 3)]
    return Stage("student", [(examples, scale * epochs) for examples, epochs in mix], (1.8e-4, 0.0))
