"""Train pair classifiers on some documents and score them on others.

Each result is saved, so that an interrupted run can resume.
"""

import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np

from anaphor import scoring
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.words import split_words
from anaphor.document import Document
from anaphor.features.feature import Feature
from anaphor.formats import Annotated
from anaphor.formats.offsets import annotated_from
from anaphor.formats.output import save
from anaphor.lang import ENGLISH
from anaphor.linking.entities import entities_of, offsets_of
from anaphor.linking.links import Links
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.papers.uryupina import fitting as pair_fit
from anaphor.papers.uryupina.base_phrases import base_phrases
from anaphor.papers.uryupina.closest_first import PairClassifier, Pairs, link_closest, pairs_of
from anaphor.papers.uryupina.learners import Instances, Learner
from anaphor.papers.uryupina.system import URYUPINA
from anaphor.training.examples import whole_example
from anaphor.training.work import claim

_KEY = "key"
_AS_IN_THE_PAPERS = pair_fit.Sampling()
_OF_PAIRS = URYUPINA.reading("pair")


@dataclass(frozen=True)
class Trial:
    """One learner, to be trained with some of Uryupina's features on the first `documents` training documents."""

    name: str
    learner: Learner
    features: Sequence[Feature]
    documents: int
    sampling: pair_fit.Sampling = _AS_IN_THE_PAPERS


class Trials:
    """Runs trials on fixed training and test documents.

    Each test document is resolved from its raw text. A trial's result holds the counts of all the metrics for each test
    document.
    """

    def __init__(self, train: Sequence[Annotated], test: Sequence[Annotated], analyser: Analyser, work: Path) -> None:
        self._train, self._test, self._analyser, self._work = train, test, analyser, work
        self._instances: dict[pair_fit.Sampling, tuple[PairClassifier | None, list[list[Instances]]]] = {}
        """For each sampling, its first pass and a list for each document so far: empty if it has no markables."""
        self._last: tuple[int, pair_fit.Sampling, Instances] | None = None
        data = [(document.text, document.chains) for document in (*train, *test)], [f.name for f in URYUPINA.soft]
        claim(work, {"data": zlib.crc32(repr(data).encode()), "test": len(test)})

    def run(self, trial: Trial) -> np.ndarray:
        """Train and score one trial. The classifier is written as readable text beside the saved result."""

        def links() -> Iterable[Iterable[Links]]:
            system = replace(URYUPINA, soft=tuple(trial.features))
            classifier = trial.learner(self.instances(trial.documents, trial.sampling).only(system.link_features))
            save((f"{line}\n" for line in classifier.lines(system.link_features)), self._work / f"{trial.name}.txt")
            columns = list(map(_OF_PAIRS.index, system.reading("pair")))
            for m, blocks in filter(None, self._pairs):
                own = (replace(block, values=block.values[columns]) for block in blocks)
                yield link_closest(m, own, PairClassifier(system, classifier))

        return self._kept(trial.name, links)

    def one_chain(self) -> np.ndarray:
        """Score the baseline that links every markable to the one before it."""

        def links() -> Iterable[Iterable[Links]]:
            return ([Links(np.arange(len(m)) - 1, np.ones(len(m)))] for m, _ in filter(None, self._pairs))

        return self._kept("one chain", links)

    def instances(self, documents: int, sampling: pair_fit.Sampling = _AS_IN_THE_PAPERS) -> Instances:
        """Return the training pairs of the first `documents` training documents."""
        if sampling not in self._instances:
            first = pair_fit.first_pass(
                list(self._marked(self._train[: pair_fit.FIRST_PASS])), _KEY, URYUPINA, sampling
            )
            self._instances[sampling] = first, []
        first, done = self._instances[sampling]
        for document in self._train[len(done) : documents]:
            done.append(
                [pair_fit.instances_of(own, _KEY, URYUPINA, sampling, first) for own in self._marked([document])]
            )
        if not self._last or self._last[:2] != (documents, sampling):
            self._last = documents, sampling, pair_fit.joined(list(chain(*done[:documents])))
        return self._last[2]

    def _marked(self, documents: Sequence[Annotated]) -> Iterable[pair_fit.Marked]:
        return pair_fit.marked(self._analyser, (whole_example(own, ENGLISH, {_KEY: own.chains}) for own in documents))

    @cached_property
    def _pairs(self) -> list[tuple[Mentions, list[Pairs]] | None]:
        """The markables and the pairs of each test document, or None for a document that has no markables."""
        found: list[tuple[Mentions, list[Pairs]] | None] = []
        for document in self._test:
            words = split_words(document.text, ENGLISH.spelling)
            if len(words) and len(phrases := base_phrases(tree := Tree(self._analyser(words, ENGLISH), ENGLISH))):
                found.append((m := Mentions(tree, phrases), list(pairs_of(m, _OF_PAIRS))))
            else:
                found.append(None)
        return found

    def _kept(self, name: str, links: Callable[[], Iterable[Iterable[Links]]]) -> np.ndarray:
        file = self._work / f"{name}.json"
        if not file.exists():
            decided, response = iter(links()), []
            for key, own in zip(self._test, self._pairs, strict=True):
                entities = entities_of(key.text, own[0], next(decided), offsets_of(own[0])) if own else ()
                response.append(annotated_from(Document(key.id, ENGLISH.code, key.text, entities)))
            save([json.dumps(scoring.compare(self._test, response).scores().counts.tolist())], file)
        return np.array(json.loads(file.read_bytes()))
