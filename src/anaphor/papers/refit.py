"""Refit the shipped models `versley`, `soon` and `uryupina` on the default model's analyser, and calibrate them.

Run `python -m anaphor.papers.refit CORPORA` whenever the default model's networks have changed.
"""

import sys
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.words import Words
from anaphor.lang.language import Language
from anaphor.models.folder import SHIPPED, open_model, system_of, write_rankers
from anaphor.papers.uryupina.fitting import fit_pair_models
from anaphor.papers.uryupina.system import SOON, URYUPINA
from anaphor.papers.versley.fitting import fit_versley
from anaphor.training.calibration_fit import calibration_of, with_calibration
from anaphor.training.cases import cases_of
from anaphor.training.fitting import dev_examples
from anaphor.training.sources import SOURCES


@dataclass(frozen=True)
class _Remembering(Analyser):
    """An analyser that caches its results, so that each text is analysed only once for all the systems."""

    known: dict[tuple[str, ...], Analysis] = field(default_factory=dict)

    def __call__(self, words: Words, language: Language) -> Analysis:
        if (key := tuple(words.forms)) not in self.known:
            self.known[key] = super().__call__(words, language)
        return self.known[key]


def refit(corpora: Path, models: Path = SHIPPED) -> None:
    """Train the three models on GUM, OntoGUM and LitBank, calibrate them on the dev splits, and write them out."""
    default, dev = open_model(models / "default"), dev_examples(corpora)
    analyser = _Remembering(default.analyser().backend, default.subwords)
    examples = [example for name in ("gum", "litbank") for example in SOURCES[name].read(corpora)]
    unseen = list(chain(dev["gum"], dev["litbank"]))
    for rankers in (
        fit_versley(analyser, examples),
        *(fit_pair_models(analyser, own, examples) for own in (SOON, URYUPINA)),
    ):
        system, calibrated = system_of(rankers), {}
        cases = list(cases_of(analyser, system, unseen))
        for scheme, own in rankers.items():
            calibration = calibration_of(own["en"], [case for case in cases if case.scheme == scheme])
            calibrated[scheme] = {lang: with_calibration(linker, calibration) for lang, linker in own.items()}
        (models / system.name).mkdir(exist_ok=True)
        write_rankers(models / system.name, calibrated, {"networks": "default"})


if __name__ == "__main__":
    refit(Path(sys.argv[1]))
