"""A teacher's probabilities for running text."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from anaphor.analysis.labels import SCHEMES
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import shortlists
from anaphor.markables.detection import slot_odds
from anaphor.systems.default import DEFAULT, WIRING
from anaphor.training.examples import Beliefs, Example
from anaphor.training.teacher import Teacher
from anaphor.views.chains import chains_of

TRUST = 0.75
"""The factor on the teacher's scores, which are too sure of themselves."""


def labelled(teacher: Teacher, example: Example, schemes: Sequence[str], kept: Path, phrases: bool = False) -> Example:
    """The example with the teacher's beliefs on links, and perhaps on `phrases`. A folder keeps them."""
    file = kept / f"{hashlib.sha1(repr((example.words.forms, schemes)).encode()).hexdigest()}.npz"
    if not file.exists():
        arrays = {
            f"{scheme}.{name}": own
            for scheme, found in _beliefs(teacher, example, schemes, phrases)
            for name, own in found._asdict().items()
        }
        kept.mkdir(parents=True, exist_ok=True)
        np.savez(file.with_suffix(".part.npz"), allow_pickle=False, **arrays)
        file.with_suffix(".part.npz").replace(file)
    with np.load(file) as stored:
        found = {s: {key.partition(".")[2]: stored[key] for key in stored if key.startswith(s)} for s in schemes}
    return replace(example, beliefs={scheme: Beliefs(**own) for scheme, own in found.items() if own})


def _beliefs(
    teacher: Teacher, example: Example, schemes: Sequence[str], phrases: bool
) -> Iterator[tuple[str, Beliefs]]:
    """Under the hard constraints, but without the bonds, which would leave no probabilities."""
    ranker = Ranker.from_dict(replace(DEFAULT, bonds=()), {})
    ranker = replace(ranker, trust=TRUST * ranker.trust)
    for scheme, m in teacher.markables(example, schemes, phrases):
        decided = list(decode(m, shortlists(teacher, m, WIRING, SCHEMES.index(scheme)), ranker))
        beliefs = Beliefs(
            slots=2 * m.heads + m.coordinated,
            spans=np.stack([m.starts, m.ends]),
            chains=np.array(chains_of(m, decided).of),
            candidates=np.vstack([own.block.candidates for own in decided]),
            probabilities=np.vstack([own.probabilities for own in decided]).astype(np.float32),
        )
        yield scheme, beliefs._replace(odds=slot_odds(m.tree, SCHEMES.index(scheme))) if phrases else beliefs
