"""Fit the weights of `--model versley`."""

from collections.abc import Iterable

from anaphor.analysis.analyser import Analyser
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker
from anaphor.models.folder import Rankers
from anaphor.papers.versley.system import VERSLEY
from anaphor.training.cases import cases_of
from anaphor.training.examples import Example
from anaphor.training.log_linear import Choices, choices_of, fit_plain


def fit_versley(analyser: Analyser, examples: Iterable[Example]) -> Rankers:
    """Fit a ranker for each annotation scheme in the examples. German uses the same weights as English."""
    blank, choices = Ranker.from_dict(VERSLEY, {}), dict[str, list[Choices]]()
    for case in cases_of(analyser, VERSLEY, examples):
        choices.setdefault(case.scheme, []).append(choices_of(decode(case.m, case.blocks, blank), blank, case.chains))
    fitted = {scheme: fit_plain(blank, Choices.joined(own)) for scheme, own in choices.items()}
    return {scheme: dict.fromkeys(VERSLEY.languages, ranker) for scheme, ranker in fitted.items()}
