"""Refit the shipped models `versley`, `soon` and `uryupina` on the default model's analyser, and calibrate them.

Run `python -m anaphor.papers.refit CORPORA` whenever the default model's networks have changed.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.words import Words
from anaphor.lang.language import Language
from anaphor.linking.ranker import Linker
from anaphor.models.folder import SHIPPED, Rankers, open_model, system_of, write_rankers
from anaphor.papers.uryupina.fitting import fit_pair_model, marked
from anaphor.papers.uryupina.system import SOON, URYUPINA
from anaphor.papers.versley.fitting import fit_versley
from anaphor.papers.versley.system import VERSLEY
from anaphor.training.calibration_fit import calibration_of, with_calibration
from anaphor.training.cases import Case, cases_of
from anaphor.training.examples import Example
from anaphor.training.fitting import dev_examples
from anaphor.training.sources import SOURCES, labelled_examples

_GENRES = {"en": ("wikipedia", "wikinews"), "de": ("commentary", "report", "business", "klexikon")}
"""The genres of the model-labelled corpus that the models learn from, which are those closest to the papers' news."""


@dataclass(frozen=True)
class _Remembering(Analyser):
    """An analyser that caches its results, so that each text is analysed only once for all the systems."""

    known: dict[tuple[str, ...], Analysis] = field(default_factory=dict)

    def __call__(self, words: Words, language: Language) -> Analysis:
        if (key := tuple(words.forms)) not in self.known:
            self.known[key] = super().__call__(words, language)
        return self.known[key]


def _labelled(corpora: Path, split: str, lang: str) -> Iterator[Example]:
    return labelled_examples(corpora, split, lambda row: row["lang"] == lang and row["genre"] in _GENRES[lang])


def refit(corpora: Path, models: Path = SHIPPED, analyser: Analyser | None = None) -> None:
    """Fit the three models, calibrate them on dev splits, and write them out.

    They learn next to nothing from more than a few dozen documents, so parts of GUM and LitBank are enough.
    """
    default = open_model(models / "default").analyser()
    analyser, dev = analyser or _Remembering(default.backend, default.subwords, default.frozen), dev_examples(corpora)
    english = [
        *islice(SOURCES["gum"].read(corpora), 0, None, 2),
        *islice(SOURCES["litbank"].read(corpora), 0, None, 4),
        *islice(_labelled(corpora, "train", "en"), 0, None, 2),
    ]
    unseen = [*dev["gum"], *islice(dev["litbank"], 0, None, 2)]

    rankers = fit_versley(analyser, [*english, *_labelled(corpora, "train", "de")])
    _write(models, rankers, list(cases_of(analyser, VERSLEY, [*unseen, *_labelled(corpora, "dev", "de")])))

    documents, cases = list(marked(analyser, english)), list(cases_of(analyser, URYUPINA, unseen))
    for system in (SOON, URYUPINA):
        of_scheme = {scheme: [case for case in cases if case.scheme == scheme] for scheme in SCHEMES}
        fitted = {scheme: {"en": fit_pair_model(system, scheme, documents, own)} for scheme, own in of_scheme.items()}
        _write(models, fitted, cases)


def _write(models: Path, rankers: Rankers, dev: Sequence[Case]) -> None:
    """Calibrate each linker on the cases of its language and, if there are any, of its scheme. Then write the model."""

    def calibrated(scheme: str, lang: str) -> Linker:
        cases = [case for case in dev if case.lang == lang]
        cases = [case for case in cases if case.scheme == scheme] or cases
        return with_calibration(rankers[scheme][lang], calibration_of(rankers[scheme][lang], cases))

    (folder := models / system_of(rankers).name).mkdir(exist_ok=True)
    finished = {scheme: {lang: calibrated(scheme, lang) for lang in own} for scheme, own in rankers.items()}
    write_rankers(folder, finished, {"networks": "default"})


if __name__ == "__main__":
    refit(Path(sys.argv[1]))
