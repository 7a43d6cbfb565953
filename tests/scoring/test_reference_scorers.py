"""The scorer against what the CoNLL reference scorer and the CorefUD scorer print for their own test pairs."""

import json

import pytest

from anaphor.scoring import compare, metrics

REPEATED_MENTIONS = {"TC-A-8", "TC-A-9"}


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "corpora" / "scorer-cases-expected.json").read_text(encoding="utf-8"))


def differences(case, scores, printed):
    return [
        (case["id"], scores.signature, name, scores[name], printed[name])
        for name in metrics.METRICS
        if name in printed
        and scores[name] != pytest.approx([printed[name][k] for k in ("recall", "precision", "f1")], abs=5e-5)
    ]


def test_equals_the_conll_scorer(expected, unpack):
    folder, found = unpack("scorer-cases"), []
    for case in expected["reference"]:
        scores = compare(folder / case["key"], folder / case["response"], "exact", singletons=True).scores()
        found += differences(case, scores, case["scores"])
    assert len(expected["reference"]) == 36
    assert found == []


@pytest.mark.parametrize(("part", "runs"), [("corefud", 666), ("corefud_on_conll", 68)])
def test_equals_the_corefud_scorer_where_the_two_agree(expected, unpack, part, runs):
    folder, found, compared = unpack("scorer-cases"), [], 0
    for case in expected[part]:
        for run in case["runs"]:
            options = run["match"], run["keep_singletons"], run.get("zero_match_method", "dependent")
            scores = compare(folder / case["key"], folder / case["response"], *options).scores()
            if "error" in run or case["id"] in REPEATED_MENTIONS:
                continue
            printed = dict(run["scores"])
            if any(in_key == 0 < in_response for _, in_key, _, in_response in scores.counts[0, -2:]):
                # That scorer averages in a zero for a class of links that only the response has.
                printed["blanc"] = {name: 2 * value for name, value in printed["blanc"].items()}
            found += differences(case, scores, printed)
            compared += 1
    assert found == []
    assert compared == runs
