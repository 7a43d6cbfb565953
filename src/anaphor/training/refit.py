"""After the default's networks change: `python -m anaphor.training.refit CORPORA`.

It fits the package's three other models on the new analyser, and calibrates all four.
"""

import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from anaphor.analysis.analyser import Analyser, Analysis
from anaphor.analysis.words import Words
from anaphor.systems.folder import SHIPPED, open_model, write_rankers
from anaphor.systems.uryupina import SOON, URYUPINA
from anaphor.training.calibration_fit import calibrated, dev_sets
from anaphor.training.material import read_material
from anaphor.training.pair_fit import fit_pair_models
from anaphor.training.versley_fit import fit_versley


@dataclass(frozen=True)
class _Remembering(Analyser):
    """Analyses each text once for all systems."""

    known: dict[tuple[str, ...], Analysis] = field(default_factory=dict)

    def __call__(self, words: Words) -> Analysis:
        if (key := tuple(words.forms)) not in self.known:
            self.known[key] = super().__call__(words)
        return self.known[key]


def refit(corpora: Path, models: Path = SHIPPED) -> None:
    """The three are trained on GUM, OntoGUM and LitBank."""
    default, material = open_model(models / "default"), read_material(corpora)
    analyser = _Remembering(default.analyser().graphs, default.subwords)
    dev, examples = dev_sets(analyser, corpora), material.gum + material.litbank
    replace(default, rankers=calibrated(analyser, default.rankers, dev)).write()
    fitted = {"versley": fit_versley(analyser, examples)}
    fitted |= {system.name: fit_pair_models(analyser, system, examples) for system in (SOON, URYUPINA)}
    for name, rankers in fitted.items():
        (models / name).mkdir(exist_ok=True)
        write_rankers(models / name, calibrated(analyser, rankers, dev), {"networks": "default"})


if __name__ == "__main__":
    refit(Path(sys.argv[1]))
