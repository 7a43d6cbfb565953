import json
from collections import Counter

import numpy as np
import pytest
from samples import conllu
from scipy import optimize, sparse

from anaphor.lexicon.preferences import Preferences
from anaphor.papers.versley import latent_classes, measures
from anaphor.papers.versley.arguments import Argument
from anaphor.papers.versley.measures import Anaphor, Link
from anaphor.training import log_linear

OBJECTIVES = [log_linear.summed_probability, log_linear.binary_classifier, log_linear.binary_ranking]


def test_bounds():
    anaphors = [
        Anaphor(candidates=2, correct=2, forced=True),  # cannot go wrong
        Anaphor(candidates=3, correct=1, forced=True),  # may go either way
        Anaphor(candidates=1, correct=0, forced=True),  # must go wrong
        Anaphor(candidates=1, correct=1, forced=False),  # right, or left alone
        Anaphor(candidates=2, correct=0, forced=False),  # wrong, or left alone
        Anaphor(candidates=0, correct=0, forced=False),  # its antecedent was filtered out
    ]
    # At best the first, second and fourth are right and the third wrong. At worst only the first is
    # right, and the second, third and fifth are wrong. Five have an antecedent.
    assert measures.bounds(anaphors, 5) == {"Pmax": 3 / 4, "Rmax": 3 / 5, "Pmin": 1 / 4, "Rmin": 1 / 5}


def test_perplexity_without_weights_is_the_geometric_mean_of_the_candidates():
    anaphors = [Anaphor(2, 1, True), Anaphor(8, 1, True), Anaphor(5, 0, True)]
    assert measures.perplexity(measures.even_chances(anaphors)) == pytest.approx(4)
    assert measures.perplexity([0.8, 0.2]) == pytest.approx(1 / 0.4)


def test_precision_recall_and_f():
    # Names: 2 of 2 right, of 3 to be resolved. Descriptions: 1 of 3 right, of 5; two of them by bridging.
    links = [Link(True, True, False)] * 2 + [
        Link(False, False, False),
        Link(False, True, True),
        Link(False, False, True),
    ]
    assert measures.scores(measures.tally(links, anaphoric=(5, 3))) == pytest.approx(
        {
            "Prec": 3 / 5,
            "Recl": 3 / 8,
            "F": 6 / 13,
            "F names": 4 / 5,
            "F descriptions": 2 / 8,
            "bridging precision": 1 / 2,
        }
    )


def choices(features, correct, sizes):
    return log_linear.Choices(
        sparse.csr_array(features), np.zeros(len(correct)), np.array(correct, bool), np.array(sizes)
    )


def test_the_probabilities_of_all_correct_candidates_are_summed():
    loss, _ = log_linear.summed_probability(np.log([1, 2, 5.0]), choices(np.eye(3), [0, 1, 1], [3]))
    assert loss == pytest.approx(-np.log(7 / 8))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_gradients(objective):
    given, scores = choices(np.eye(5), [0, 1, 1, 1, 0], [3, 2]), np.random.default_rng(0).normal(size=5)
    assert optimize.check_grad(lambda s: objective(s, given)[0], lambda s: objective(s, given)[1], scores) < 1e-5


def test_a_weight_is_the_log_odds_and_the_prior_shrinks_it():
    three_in_four = choices([[1], [0]] * 4, [1, 0] * 3 + [0, 1], [2] * 4)
    free, held = (log_linear.fit(three_in_four, sparse.eye_array(1), v, OBJECTIVES[0]).item() for v in (1e9, 1))
    assert free == pytest.approx(np.log(3), abs=1e-3)
    assert 0 < held < 0.6


def test_latent_classes_find_which_nouns_go_with_which_verbs():
    random = np.random.default_rng(0)
    draws = zip(
        random.integers(2, size=9000), random.integers(3, size=9000), *random.integers(40, size=(2, 9000)), strict=True
    )
    pairs = Counter(Argument(["subject", "object"][r], f"verb{c}-{v}", f"noun{c}-{n}") for r, c, v, n in draws)
    by_model, by_frequency, trials = latent_classes.pseudo_disambiguation(pairs)
    assert trials > 300
    assert by_model > 0.8 > 0.6 > by_frequency
    model = Preferences(latent_classes.fit(pairs, classes=6))
    assert (model.of_nouns.sum(axis=1) * model.of_verbs.sum(axis=1)).sum(axis=1) == pytest.approx([1, 1], abs=0.01)


def test_the_experiment_runs_on_any_annotated_file(run, file):
    sentences = [
        ["1 A _ DET _ _ 2 det _ Entity=(e1", "2 car _ NOUN _ _ 3 nsubj _ Entity=e1)", "3 came _ VERB _ _ 0 root _ _"],
        ["1 The _ DET _ _ 2 det _ Entity=(e1", "2 car _ NOUN _ _ 3 nsubj _ Entity=e1)", "3 left _ VERB _ _ 0 root _ _"],
        [
            "1 The _ DET _ _ 2 det _ Entity=(e2",
            "2 dog _ NOUN _ _ 3 nsubj _ Entity=e2)",
            "3 barked _ VERB _ _ 0 root _ _",
        ],
    ]
    file("a.conllu", "".join(f"# newdoc id = {k}\n" + "".join(conllu(*lines) for lines in sentences) for k in range(4)))
    report = json.loads(run("experiment", "versley", "a.conllu", "--json").stdout)
    rows = {(row["block"], row["row"]): row["ours"] for row in report["table 1"]}
    assert (len(rows), report["anaphoric"]) == (23, 4)
    assert [rows["force resolution", name]["Prec"] for name in ("all", "same_head")] == [0.5, 1]
    assert rows["always allow non-resolution", "same head"]["Rmin"] == 0
    assert "true trees" in {finding["change"] for finding in report["findings"]}
    table = run("experiment", "versley", "a.conllu").stdout
    assert "100.0 (61.9)" in table
    assert "PER→PER" in table
