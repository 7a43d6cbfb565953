import json

import numpy as np
import pytest

import anaphor

TEXT = 'Mr. Tolliver met Nerys Callowell at the shop. She thanked him. "I like the shop," she said.'


def chains(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]


@pytest.mark.parametrize("model", ["default", "versley", "soon", "uryupina"])
def test_the_terms_add_up_to_the_score_and_the_chosen_candidate_is_the_antecedent(model):
    result = anaphor.load(model)(TEXT)
    assert len(result.explanations) > 3
    for explanation in result.explanations.values():
        assert sum(candidate.chosen for candidate in explanation.candidates) == 1
        for candidate in explanation.candidates:
            assert sum(candidate.terms.values()) == pytest.approx(candidate.score, abs=1e-4)
    [shop] = (entity for entity in result.entities if entity.name == "the shop")
    assert [c.start for c in result.explain(shop.mentions[1]).candidates if c.chosen] == [shop.mentions[0].start]


def test_the_probabilities_are_the_softmax_of_the_scores(resolver):
    for explanation in resolver(TEXT).explanations.values():
        odds = np.exp([candidate.score for candidate in explanation.candidates])
        assert [c.probability for c in explanation.candidates] == pytest.approx(odds / odds.sum(), abs=1e-4)


def test_a_removed_candidate_names_its_constraint(resolver):
    she = resolver(TEXT).explain((46, 49))
    assert ("Mr. Tolliver", "natural_gender") in [(own.text, own.constraint) for own in she.removed]
    assert '× "Mr. Tolliver" at 0: natural_gender' in str(she)
    with pytest.raises(anaphor.InputError, match="no mention was found at 1-2"):
        resolver(TEXT).explain((1, 2))


def test_the_command_line(run):
    [row] = map(json.loads, run("explain", "--to", "jsonl", stdin=TEXT).stdout.splitlines())
    she = next(mention for mention in row["mentions"] if mention["start"] == 46)
    assert list(she["candidates"][0]) == ["start", "end", "score", "probability", "terms"]
    assert [(c["start"], c["end"]) for c in she["candidates"]].count((None, None)) == 1
    assert {"start": 0, "end": 12, "constraint": "natural_gender"} in she["removed"]
    assert '"She" at 46\n→' in run("explain", stdin=TEXT).stdout


def same_sentence(anaphor, candidate):
    return anaphor.sentence != candidate.sentence


def test_a_users_function_is_a_hard_constraint_and_holds_against_must_links():
    result = anaphor.load(constraints=[same_sentence])("Ben Orr lost his keys. He swore. Ben Orr left.")
    assert chains(result) == [["Ben Orr", "his"]]
    assert {own.constraint for own in result.explain((23, 25)).removed} == {"same_sentence"}


def test_with_a_weight_it_is_a_term():
    text = "Ben lost his keys. He swore."
    soft = anaphor.load(constraints=[anaphor.Constraint(same_sentence, weight=-1.5)])(text).explain((19, 21))
    plain = {candidate.start: candidate.score for candidate in anaphor.resolve(text).explain((19, 21)).candidates}
    for candidate in (own for own in soft.candidates if own.text):
        assert candidate.terms["same_sentence"] == -1.5
        assert candidate.score == pytest.approx(plain[candidate.start] - 1.5, abs=1e-3)


def test_with_entity_scope_it_removes_the_whole_entity():
    def not_ben(anaphor, candidate):
        return anaphor.text == "He" and candidate.text == "Ben"

    text = "Ben lost his keys. He swore."
    assert chains(anaphor.load(constraints=[not_ben])(text)) == [["Ben", "his", "He"]]
    assert chains(anaphor.load(constraints=[anaphor.Constraint(not_ben, scope="entity")])(text)) == [["Ben", "his"]]


def test_aliases_and_names_apart(resolver):
    text = "Sam Clemens was a pilot. Mark Twain wrote books. Later Mark Twain went west."
    assert chains(resolver(text)) == [["Mark Twain"] * 2]
    assert chains(anaphor.load(aliases=[["Mark Twain", "sam clemens"]])(text)) == [["Sam Clemens", *["Mark Twain"] * 2]]
    text = "Velmora Group makes ovens. Velmora grew fast."
    assert chains(resolver(text)) == [["Velmora Group", "Velmora"]]
    apart = anaphor.load(apart=[["Velmora", "Velmora Group"]])(text)
    assert chains(apart) == []
    assert "apart" in {own.constraint for own in apart.explain((27, 34)).removed}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"aliases": ["Sam", "Mark"]}, "aliases: expected a list of groups"),
        ({"apart": [["Sam", ""]]}, "apart: each name"),
        ({"constraints": ["gender"]}, "expected a function"),
        ({"constraints": [same_sentence], "model": "soon"}, "need a ranker"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(anaphor.InputError, match=message):
        anaphor.load(**settings)
