"""Fit the weights of `--model versley`."""

from collections.abc import Iterable

from anaphor.analysis.analyser import Analyser
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker
from anaphor.models.folder import Rankers
from anaphor.papers.versley.samples import nominal_blocks
from anaphor.papers.versley.system import VERSLEY
from anaphor.training.cases import cases_of
from anaphor.training.examples import Example
from anaphor.training.log_linear import Choices, choices_of, fit_plain


def fit_versley(analyser: Analyser, examples: Iterable[Example]) -> Rankers:
    """Fit a ranker for each annotation scheme and language.

    A language that has no examples under some scheme takes the weights that were fitted on it under `ontonotes`.
    """
    blank, choices = Ranker.from_dict(VERSLEY, {}), dict[tuple[str, str], list[Choices]]()
    for case in cases_of(analyser, VERSLEY, examples):
        if decisions := list(decode(case.m, nominal_blocks(case.m), blank)):
            choices.setdefault((case.scheme, case.lang), []).append(choices_of(decisions, blank, case.chains))
    fitted = {group: fit_plain(blank, Choices.joined(own)) for group, own in choices.items()}
    return {
        scheme: {lang: fitted.get((scheme, lang)) or fitted["ontonotes", lang] for lang in VERSLEY.languages}
        for scheme, _ in fitted
    }
