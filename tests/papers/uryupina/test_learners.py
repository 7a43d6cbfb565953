"""Each learner on data whose right answer is known."""

import json
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from anaphor.features.feature import Feature
from anaphor.papers.uryupina.classifiers import Condition, classifier_from_dict

pytest.importorskip("sklearn", reason="needs the train extra")

from anaphor.papers.uryupina.learner_variants import selecting_svm, svm_ensemble, tuned_c45
from anaphor.papers.uryupina.learners import LEARNERS, Instances
from anaphor.papers.uryupina.learners.c45 import _expected_errors, c45, grow


def nominal(name, values, ordered=False):
    return Feature(name, "surface", "", tuple(values.split()), "pair", None, ordered=ordered)


FEATURES = (
    nominal("match", "no yes"),
    nominal("type", "name noun pronoun"),
    nominal("distance", "0 1 2 3 4", ordered=True),
    nominal("noise", "a b c d"),
)
EVERYTHING = np.array(list(product(*(range(len(f.values)) for f in FEATURES))), dtype=np.uint8).T


def near_pronoun_or_match(values):
    return (values[1] == 2) & (values[2] <= 1) | (values[0] == 1) & (values[1] == 0)


def near_match(values):
    return (values[0] == 1) & (values[2] <= 2)


def drawn(concept, flipped=0.0, count=4000):
    random = np.random.default_rng(1)
    values = EVERYTHING[:, random.integers(EVERYTHING.shape[1], size=count)]
    return Instances(FEATURES, values, concept(values) ^ (random.random(count) < flipped))


def accepted(classifier):
    return classifier.scores(list(EVERYTHING), EVERYTHING.shape[1]) > 0


@pytest.mark.parametrize("name", LEARNERS)
def test_a_conjunction_is_found_through_noise(name):
    assert (accepted(LEARNERS[name](drawn(near_match, 0.03))) == near_match(EVERYTHING)).all()


@pytest.mark.parametrize("name", ["Ripper", "Slipper", "C4.5"])
def test_a_disjunction_is_found_through_noise(name):
    assert (accepted(LEARNERS[name](drawn(near_pronoun_or_match, 0.03))) == near_pronoun_or_match(EVERYTHING)).all()


def test_rules_and_trees_print_readably():
    rules = list(LEARNERS["Ripper"](drawn(near_pronoun_or_match, 0.03)).lines(FEATURES))
    assert {frozenset(line.removeprefix("+2.00 if ").split(" and ")) for line in rules[:-1]} == {
        frozenset({"type = pronoun", "distance in [0 … 1]"}),
        frozenset({"type = name", "match = yes"}),
    }
    assert list(c45(drawn(near_match, 0.03)).lines(FEATURES)) == [
        "match = no: no link",
        "match = yes",
        "|  distance in [0 … 2]: link",
        "|  distance in [3 … 4]: no link",
    ]


def test_c45_grows_the_textbook_tree():
    """Quinlan's fourteen days: by gain ratio the outlook comes first, with a branch for each value."""
    features = nominal("outlook", "sunny overcast rain"), nominal("humid", "no yes"), nominal("windy", "no yes")
    days = "0100 0110 1101 2101 2001 2010 1011 0100 0001 2001 0011 1111 1001 2110"
    *values, labels = np.array([list(map(int, day)) for day in days.split()], dtype=np.uint8).T
    assert list(c45(Instances(features, np.array(values), labels > 0)).lines(features)) == [
        "outlook = sunny",
        "|  humid = no: link",
        "|  humid = yes: no link",
        "outlook = overcast: link",
        "outlook = rain",
        "|  windy = no: link",
        "|  windy = yes: no link",
    ]


def test_gain_ratio_is_not_lured_by_many_values():
    index = np.arange(64)
    features = nominal("label", " ".join(map(str, range(32)))), nominal("good", "a b"), nominal("weak", "a b")
    labels = index >= 32
    values = np.array([index // 2, labels ^ (index == 0), labels ^ (index % 3 == 0)], dtype=np.uint8)
    assert grow(Instances(features, values, labels)).branches[0][0] == Condition(1, (0,))


def test_pruning_expects_the_errors_of_quinlans_book():
    assert [round(_expected_errors(0, count, 0.25) / count, 3) for count in (6, 9, 1)] == [0.206, 0.143, 0.75]


def test_maxent_learns_the_true_probabilities():
    random = np.random.default_rng(2)
    data = drawn(lambda values: random.random(values.shape[1]) < np.where(values[0], 0.8, 0.1), count=20_000)
    chances = 1 / (1 + np.exp(-LEARNERS["Maxent"](data).scores(list(EVERYTHING), EVERYTHING.shape[1])))
    np.testing.assert_allclose(chances, np.where(EVERYTHING[0], 0.8, 0.1), atol=0.03)


@pytest.mark.parametrize("name", LEARNERS)
def test_what_is_learnt_is_saved_as_json_and_scores_alike_in_every_way(name):
    learnt = LEARNERS[name](drawn(near_pronoun_or_match, 0.1, 1000))
    restored = classifier_from_dict(FEATURES, json.loads(json.dumps(learnt.to_dict(FEATURES))))
    scores = learnt.scores(list(EVERYTHING), EVERYTHING.shape[1])
    np.testing.assert_allclose(restored.scores(list(EVERYTHING), len(scores)), scores, atol=1e-3)
    np.testing.assert_allclose(restored.row_scores(EVERYTHING.T), scores, atol=1e-3)
    assert (learnt.scores([EVERYTHING[0], None, None, EVERYTHING[3]], len(scores)) >= scores - 1e-5).all()


def test_learners_made_of_others():
    data = drawn(near_match, 0.03, 1500)
    selected = selecting_svm(data, 2)
    assert [f.name for f, own in zip(FEATURES, selected.weights, strict=True) if own.any()] == ["match", "distance"]
    for learnt in (selected, tuned_c45(data), svm_ensemble(data, [FEATURES[:3], FEATURES[::2]])):
        assert (accepted(learnt) == near_match(EVERYTHING)).all()


def test_predicting_needs_no_scikit_learn():
    code = "import sys, anaphor; anaphor.load('uryupina')('Ann lost her key.'); print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
