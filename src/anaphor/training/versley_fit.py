"""The weights of `--model versley`."""

from collections.abc import Iterable
from pathlib import Path

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.labels import SCHEMES
from anaphor.lang import LANGUAGES
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker
from anaphor.systems.folder import open_model, write_rankers
from anaphor.systems.versley import VERSLEY
from anaphor.training.examples import Example
from anaphor.training.log_linear import Choices, choices_of, fit_plain
from anaphor.training.material import read_material
from anaphor.training.ranker_fit import cases_of


def fit_versley(analyser: Analyser, examples: Iterable[Example]) -> dict[str, Ranker]:
    """A ranker for each scheme that the examples have."""
    blank, choices = Ranker.from_dict(VERSLEY, {}), dict[str, list[Choices]]()
    for case in cases_of(analyser, VERSLEY, examples):
        choices.setdefault(case.scheme, []).append(choices_of(decode(case.m, case.blocks, blank), blank, case.chains))
    return {scheme: fit_plain(blank, Choices.joined(own)) for scheme, own in choices.items()}


def rebuild_versley(corpora: Path, output: Path) -> None:
    """Fit on GUM, OntoGUM and LitBank. German takes the same weights. The default model lends its networks."""
    material = read_material(corpora)
    fitted = fit_versley(open_model("default").analyser(), material.gum + material.litbank)
    output.mkdir(parents=True, exist_ok=True)
    write_rankers(output, {name: dict.fromkeys(LANGUAGES, fitted[name]) for name in SCHEMES}, {"networks": "default"})
