"""Distillation: a teacher model gives soft labels to running text that has no annotation."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import SCHEMES, WORD_LABELS
from anaphor.analysis.trees import changes
from anaphor.linking.clustering import chains_of
from anaphor.linking.decoding import decode
from anaphor.linking.linker import find_mentions, scored_shortlists
from anaphor.linking.ranker import Ranker
from anaphor.mentions.detection import slot_odds
from anaphor.mentions.tree import Tree
from anaphor.models.folder import ModelFolder, Rankers, open_model
from anaphor.models.pretrained import quantised
from anaphor.training.averaging import in_forks
from anaphor.training.examples import Example, SoftLabels, TaughtWords
from anaphor.training.export import restore
from anaphor.training.loop import Run
from anaphor.training.network import IMITATED_WIDTH
from anaphor.training.targets import UNKNOWN

_WORDS = "words"


def taught(examples: Sequence[tuple[Example, Sequence[str]]], model: str, kept: Path, run: Run) -> list[Example]:
    """Return the examples with the labels that the teacher `model` gives them.

    Each example comes with the schemes under which it is to be labelled. The labels are cached in the folder `kept`.
    """
    files = [kept / f"{hashlib.sha1(repr((own.words.forms, s)).encode()).hexdigest()}.npz" for own, s in examples]
    missing = [(file, *own) for file, own in dict(zip(files, examples, strict=True)).items() if not file.exists()]

    def label_share(copy: int) -> None:
        folder, share = open_model(model), missing[copy :: run.processes]
        teacher = _analyser(folder, run)
        for done, (file, example, schemes) in enumerate(share, 1):
            _save(_labels(teacher, folder.rankers, example, schemes), file)
            if copy == 0:
                run.report("labelling", done, len(share), {})

    if missing:
        kept.mkdir(parents=True, exist_ok=True)
        in_forks(label_share, run.processes)
    return [_with_labels(example, file) for (example, _), file in zip(examples, files, strict=True)]


def _analyser(teacher: ModelFolder, run: Run) -> Analyser:
    """Return the teacher's analyser, which runs in ONNX Runtime on a CPU, and in torch on a GPU."""
    if run.chosen_device == "cpu":
        return teacher.analyser(1 if run.processes > 1 else None)
    network = restore(teacher, run.work).move(run.chosen_device)
    return Analyser(network, network.subwords, network.frozen and network.frozen.compute)


def _save(labels: Mapping[str, SoftLabels | TaughtWords], file: Path) -> None:
    arrays = {f"{part}.{name}": array for part, own in labels.items() for name, array in own._asdict().items()}
    np.savez(file.with_suffix(".part.npz"), allow_pickle=False, **arrays)
    file.with_suffix(".part.npz").replace(file)


def _with_labels(example: Example, file: Path) -> Example:
    parts = defaultdict[str, dict[str, np.ndarray]](dict)
    with np.load(file) as stored:
        for key, array in stored.items():
            part, name = key.split(".")
            parts[part][name] = array
    words = TaughtWords(**parts.pop(_WORDS))
    return replace(example, taught_words=words, soft_labels={key: SoftLabels(**own) for key, own in parts.items()})


def _labels(
    teacher: Analyser, rankers: Rankers, example: Example, schemes: Sequence[str]
) -> dict[str, SoftLabels | TaughtWords]:
    tree = Tree(teacher(example.words, example.language), example.language)
    return {_WORDS: _taught_words(tree.analysis), **dict(_soft_labels(teacher, rankers, tree, schemes))}


def _taught_words(analysis: Analysis) -> TaughtWords:
    # Only the head of a mention has a type that the teacher was trained on.
    heads_mention = analysis.heads_mention[:, SCHEMES.index("gum"), 0] > 0
    labels = {name: column.codes for name, column in analysis.morphology.items()} | {
        "tag": analysis.tags.codes,
        "type": np.where(heads_mention, analysis.types.codes, UNKNOWN),
        "sentence": changes(analysis.sentences),
    }
    vectors, _ = quantised(analysis.vectors @ _projection(analysis.vectors.shape[1]), 1, 127)
    table = np.stack([labels[name] for name in WORD_LABELS], axis=1).astype(np.int8)
    return TaughtWords(table, analysis.parents, analysis.relations.codes, vectors)


@cache
def _projection(width: int) -> np.ndarray:
    """Return a fixed random matrix that changes the number of dimensions, and roughly keeps the angles of vectors."""
    size = max(width, IMITATED_WIDTH)
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(size, size))).Q
    return rotation[:width, :IMITATED_WIDTH].astype(np.float32)


def _soft_labels(
    teacher: Analyser, rankers: Rankers, tree: Tree, schemes: Sequence[str]
) -> Iterator[tuple[str, SoftLabels]]:
    """Yield each scheme with the teacher's soft labels under it.

    The teacher considers only earlier mentions as antecedents. It uses no must-link constraints, because a forced link
    would have no probabilities to learn from.
    """
    for scheme in schemes:
        ranker = rankers[scheme][tree.language.code]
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
