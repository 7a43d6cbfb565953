import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from anaphor import InputError
from anaphor.scoring import matching, score, score_documents
from anaphor.scoring.metrics import METRICS

KEY, RESPONSE = ["abc", "defg"], ["ab", "cd", "fghi"]


def clusters_of(entities):
    return [[mention for mention, own in entities.items() if own == entity] for entity in set(entities.values())]


clusters = st.dictionaries(st.integers(0, 25), st.integers(0, 6), min_size=1).map(clusters_of)


def test_by_hand():
    scores = score(KEY, RESPONSE)
    assert scores["muc"][:2] == pytest.approx((2 / 5, 2 / 5))
    assert scores["bcub"][:2] == pytest.approx(((4 / 3 + 1 / 3 + 1 / 4 + 1) / 7, (2 + 1 + 1) / 8))
    assert scores["ceafm"][:2] == pytest.approx((4 / 7, 4 / 8))
    assert scores["ceafe"][:2] == pytest.approx((1.3 / 2, 1.3 / 3))
    assert scores["lea"][:2] == pytest.approx(((3 / 3 + 4 / 6) / 7, (2 + 4 / 6) / 8))
    assert scores["blanc"][:2] == pytest.approx(((2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2))
    assert scores["mentions"][:2] == pytest.approx((6 / 7, 6 / 8))
    assert scores.conll == pytest.approx(np.mean([scores[name].f1 for name in ("muc", "bcub", "ceafe")]))


@given(clusters, st.booleans())
def test_a_key_against_itself_scores_one(key, singletons):
    key = [*key, ["x", "y"]]
    scores = score(key, key, singletons)
    assert [scores[name] for name in METRICS] == [pytest.approx((1, 1, 1))] * len(METRICS)


@given(clusters, clusters, st.randoms(use_true_random=False))
def test_order_does_not_matter(key, response, random):
    shuffled = [random.sample(cluster, len(cluster)) for cluster in random.sample(response, len(response))]
    assert score(key[::-1], shuffled, True).counts == pytest.approx(score(key, response, True).counts)


@given(clusters, clusters, st.booleans())
def test_swapping_sides_swaps_recall_and_precision(key, response, singletons):
    # BLANC leaves out a class of links that the key lacks, so both sides get both classes.
    key, response = [*key, "wx", "yz"], [*response, "wy", "xz"]
    forth, back = score(key, response, singletons), score(response, key, singletons)
    for name in METRICS:
        assert forth[name] == pytest.approx((back[name].precision, back[name].recall, back[name].f1))


@given(st.dictionaries(st.tuples(st.integers(0, 7), st.integers(0, 7)), st.fractions(0.0625, 1, max_denominator=40)))
def test_the_matching_is_as_heavy_as_the_hungarian_methods(weights):
    chosen = matching.best_matching({pair: float(weight) for pair, weight in weights.items()})
    table = np.array([[float(weights.get((row, column), 0)) for column in range(8)] for row in range(8)])
    assert sum(map(weights.get, chosen)) == pytest.approx(table[linear_sum_assignment(table, True)].sum(), abs=1e-5)
    assert len({row for row, _ in chosen}) == len({column for _, column in chosen}) == len(chosen)


def test_singletons_are_dropped_on_each_side_alone():
    assert score(["ab", "c"], ["abc"])["mentions"][:2] == pytest.approx((1, 2 / 3))
    assert score(["ab", "c"], ["abc"], singletons=True)["mentions"][:2] == (1, 1)


def test_a_repeated_mention_stays_in_its_first_cluster():
    assert score(["ab", "cd"], ["aab", "bcd"]).conll == 1


def test_counts_are_summed_before_dividing():
    scores = score_documents([["ab"], ["abcd"]], [["ab"], []])
    assert scores["muc"].recall == 1 / 4
    assert [own["muc"].recall for own in scores.documents()] == [1, 0]


def test_spans_may_be_lists_as_json_gives_them():
    assert score([[[0, 1], [4, 4]]], [[(4, 4), (0, 1)]]).conll == 1


def test_intervals_hold_the_score_and_narrow_with_more_documents():
    few, many = (score_documents([KEY] * 2 * n, [KEY, RESPONSE] * n) for n in (3, 60))
    (low, high), (lower, higher) = many.intervals()["conll"], few.intervals()["conll"]
    assert lower < low < many.conll < high < higher
    assert many.intervals() == many.intervals()


def test_significance():
    def scores(responses):
        return score_documents([KEY] * 12, responses)

    good = scores([KEY] * 12)
    assert good.p_values(scores([RESPONSE] * 12))["conll"] < 0.002
    assert good.p_values(scores([RESPONSE] * 3 + [KEY] * 9))["conll"] == pytest.approx(2 / 8, abs=0.02)
    assert good.p_values(good)["conll"] == 1
    with pytest.raises(InputError, match="same documents"):
        good.p_values(score(KEY, KEY))
