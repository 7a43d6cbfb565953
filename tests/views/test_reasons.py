"""What the page says about a mention, from explanations that are written out."""

import pytest
from hand_built import hand_built

import anaphor
from anaphor.explanation import Candidate, Explanation, Removed
from anaphor.linking.default import DEFAULT
from anaphor.views.plain_words import AGAINST, FOR
from anaphor.views.reasons import NEW, reasons_of

STORY = hand_built("[Ann]0 saw [her]0 friend [Bea]1 and [Tom]2 and Cat. [She]0 waved.")


def candidate(text, probability, chosen=False, terms=None, values=None):
    start = text and STORY.text.index(text)
    terms = terms or {"encoder": 1.0}
    return Candidate(
        start, text and start + len(text), text, sum(terms.values()), probability, terms, values or {}, chosen
    )


def for_she(*candidates, removed=()):
    she = STORY.entities[0].mentions[-1]
    explanation = Explanation(she.start, she.end, she.text, candidates, removed)
    return list(reasons_of(STORY, {(she.start, she.end): explanation}))[-1]


def chances(reasons):
    return [(own.who, own.probability) for own in reasons.choices]


def test_the_candidates_of_one_entity_are_added_up():
    found = for_she(candidate("Bea", 0.4), candidate("her", 0.3, True), candidate("Ann", 0.2), candidate(None, 0.1))
    assert chances(found) == [(0, 0.5), (1, 0.4), (NEW, 0.1)]
    assert (found.choices[0].phrase, found.note) == ("her", "")


def test_a_link_that_was_changed_later_claims_no_probability():
    found = for_she(candidate("Bea", 0.7, True), candidate("Cat", 0.29), candidate(None, 0.01))
    assert chances(found) == [(0, None), (1, None), ((35, 38), None)]
    assert "correction" in found.note


def test_a_link_by_rule_gives_the_rule_and_the_confidence():
    [choice] = for_she(candidate("Ann", 1.0, True, {"my_rule": 0.0})).choices
    assert (choice.probability, choice.terms[0].words) == (0.9, "the rule “my rule”")


def test_a_rule_can_also_start_an_entity():
    explanation = Explanation(0, 3, "Ann", (candidate(None, 1.0, True, {"same_entity": 0.0}),), ())
    [choice] = next(reasons_of(STORY, {(0, 3): explanation})).choices
    assert (choice.who, "rest of its entity" in choice.terms[0].words) == (NEW, True)


def test_words_are_given_only_to_terms_that_point_their_way():
    terms = {"tree_relation": 2.0, "gender_agreement": 1.0, "sentence_distance": -0.8, "number_agreement": -0.5}
    values = dict(zip(terms, ["other", "agree", "5 to 7", "agree"], strict=True))
    removed = Removed(27, 30, "Tom", "natural_gender"), Removed(8, 11, "her", "binding")
    found = for_she(candidate("Ann", 1.0, True, terms, values), candidate(None, 0.0), removed=removed)
    assert [own.words for own in found.choices[0].terms] == ["", "the same gender", "it is some way back", ""]
    assert found.removed == [(2, "Tom", "one is a man and the other a woman")]


def test_a_stored_result_gives_its_confidences():
    first, second, *_ = reasons_of(STORY, {})
    assert (chances(first), chances(second), second.choices[0].phrase) == ([(NEW, 0.9)], [(0, 0.9)], "Ann")


def test_the_words_belong_to_values_that_the_features_have():
    known = {own.name: own.values for own in (*DEFAULT.link_features, *DEFAULT.new_features)} | {"encoder": ("",)}
    used = {(name, value) for table in (FOR, AGAINST) for name in table for values in table[name] for value in values}
    assert {(name, value) for name, value in used if value not in known.get(name, ())} == set()


@pytest.mark.parametrize("model", ["default", "versley", "soon", "uryupina"])
def test_the_winner_leads_with_every_model(model):
    text = "On her return, Ann Orr met Ben Lee at the shop. She told him that the shop was hers. Ben Lee thanked her."
    result = anaphor.load(model, explain=True)(text)
    found = list(reasons_of(result, result.explanations))
    assert len(found) > 3
    for (_, entity), reasons in zip(result.mentions(), found, strict=True):
        winner, *losers = reasons.choices
        assert (winner.who in (entity.id, NEW), reasons.note) == (True, "")
        assert all((own.probability or 0) <= (winner.probability or 0) <= 1.001 for own in losers)
