"""Distillation: a teacher model gives soft labels to running text that has no annotation."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.labels import SCHEMES
from anaphor.linking.clustering import chains_of
from anaphor.linking.decoding import decode
from anaphor.linking.linker import find_mentions, scored_shortlists
from anaphor.linking.ranker import Ranker
from anaphor.mentions.detection import slot_odds
from anaphor.mentions.tree import Tree
from anaphor.models.folder import Rankers
from anaphor.training.examples import Example, SoftLabels


def with_soft_labels(
    teacher: Analyser, rankers: Rankers, example: Example, schemes: Sequence[str], kept: Path
) -> Example:
    """Return the example with the teacher's probabilities for its mentions and links.

    The probabilities are cached in the folder `kept`.
    """
    file = kept / f"{hashlib.sha1(repr((example.words.forms, schemes)).encode()).hexdigest()}.npz"
    if not file.exists():
        labels = _soft_labels(teacher, rankers, example, schemes)
        arrays = {f"{scheme}.{name}": own for scheme, found in labels for name, own in found._asdict().items()}
        kept.mkdir(parents=True, exist_ok=True)
        np.savez(file.with_suffix(".part.npz"), allow_pickle=False, **arrays)
        file.with_suffix(".part.npz").replace(file)
    with np.load(file) as stored:
        found = {s: {key.partition(".")[2]: stored[key] for key in stored if key.startswith(s)} for s in schemes}
    return replace(example, soft_labels={scheme: SoftLabels(**own) for scheme, own in found.items() if own})


def _soft_labels(
    teacher: Analyser, rankers: Rankers, example: Example, schemes: Sequence[str]
) -> Iterator[tuple[str, SoftLabels]]:
    """Yield each scheme with the teacher's soft labels under it.

    The teacher considers only earlier mentions as antecedents. It uses no must-link constraints, because a forced link
    would have no probabilities to learn from.
    """
    tree = Tree(teacher(example.words, example.language), example.language)
    for scheme in schemes:
        ranker = rankers[scheme][example.language.code]
        assert isinstance(ranker, Ranker)
        system = replace(ranker.system, must_links=(), candidate_rules=())
        if (m := find_mentions(teacher.backend, tree, system, scheme)) and len(m) > 1:
            decided = list(
                decode(m, scored_shortlists(teacher.backend, m, system, scheme), replace(ranker, system=system))
            )
            labels = SoftLabels(
                slots=2 * m.heads + m.coordinated,
                spans=np.stack([m.starts, m.ends]),
                chains=np.array(chains_of(m, decided).of),
                candidates=np.vstack([own.block.candidates for own in decided]),
                probabilities=np.vstack([own.probabilities for own in decided]).astype(np.float32),
                odds=slot_odds(tree, SCHEMES.index(scheme)),
            )
            yield scheme, labels
