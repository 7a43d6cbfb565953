"""The last step of making a model: fitting its rankers, biases, confidences and rewriting thresholds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from anaphor.corpora import gum, litbank
from anaphor.lang import ENGLISH
from anaphor.linking.calibration import Calibration
from anaphor.linking.ranker import Ranker
from anaphor.models.folder import Rankers
from anaphor.training.calibration_fit import calibration_of, rewriting_threshold
from anaphor.training.cases import Case
from anaphor.training.examples import Example, whole_example
from anaphor.training.ranker_fit import Group, best_bias, best_ranker, fit_rankers, with_bias
from anaphor.training.recipe import FittingChoice
from anaphor.training.sources import labelled_examples

LABELLED = "labelled"


def dev_examples(corpora: Path) -> dict[str, Iterator[Example]]:
    """Return the examples of the dev splits, keyed by corpus."""
    versions = zip(gum.read_gum(corpora / "gum", "dev"), gum.read_ontogum(corpora / "gum", "dev"), strict=True)
    novels = litbank.read_litbank(corpora / "litbank", "dev")
    return {
        "gum": (whole_example(own, ENGLISH, {"gum": own.chains, "ontonotes": onto.chains}) for own, onto in versions),
        "litbank": (whole_example(novel, ENGLISH, {"litbank": novel.chains}) for novel in novels),
        LABELLED: labelled_examples(corpora, "dev", lambda row: "pronoun" not in row),
    }


def fitted(
    start: Rankers, held_out: Sequence[Case], dev: Mapping[str, Sequence[Case]], choice: FittingChoice
) -> Rankers:
    """Return a fitted ranker for each scheme and language.

    The weights are fitted on `held_out`, and everything else on the dev sets. A language that has no dev set under a
    scheme takes the prior, the bias and the confidences of a language that has one. The rewriting threshold is fitted
    on the dev set called "labelled", and applies to every scheme.
    """
    rankers = {
        (scheme, lang): own for scheme in start for lang, own in start[scheme].items() if isinstance(own, Ranker)
    }
    options, chosen = (
        list(fit_rankers(rankers, held_out, choice.prior_variances)),
        dict[Group, tuple[int, float, Calibration]](),
    )
    for group in rankers:
        if sets := [own for cases in dev.values() if (own := _of_group(cases, group))]:
            prior = best_ranker([option[group] for option in options], sets)
            bias = best_bias(options[prior][group], sets)
            calibration = calibration_of(with_bias(options[prior][group], bias), [case for own in sets for case in own])
            chosen[group] = prior, bias, calibration
    for group in rankers:
        if like := next((own for own in (group, *chosen) if own in chosen and own[0] == group[0]), None):
            prior, bias, calibration = chosen[like]
            rankers[group] = replace(with_bias(options[prior][group], bias), calibration=calibration)
    thresholds = {
        group[1]: rewriting_threshold(ranker, cases, choice.rewriting_precision)
        for group, ranker in rankers.items()
        if (cases := _of_group(dev.get(LABELLED, ()), group))
    }
    for (scheme, lang), ranker in rankers.items():
        threshold = thresholds.get(lang, ranker.calibration.rewriting_threshold)
        rankers[scheme, lang] = replace(ranker, calibration=replace(ranker.calibration, rewriting_threshold=threshold))
    return {scheme: {lang: rankers[scheme, lang] for lang in own} for scheme, own in start.items()}


def _of_group(cases: Sequence[Case], group: Group) -> list[Case]:
    return [case for case in cases if (case.scheme, case.lang) == group]
