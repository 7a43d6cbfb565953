from dataclasses import replace

import numpy as np
import pytest
from written_out import mentions_of, parse, value

import anaphor
from anaphor.features import history
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker, System
from anaphor.linking.shortlist import all_candidates
from anaphor.mentions.detection import given
from anaphor.mentions.table import KINDS
from anaphor.papers.versley import bridging, same_head
from anaphor.papers.versley.beam import beam_search
from anaphor.papers.versley.meanings import meanings
from anaphor.papers.versley.noun_phrases import noun_phrases, with_appositions_joined
from anaphor.papers.versley.system import TABLE, VERSLEY


def phrase(words, *extras):
    """A phrase whose last word is its head: "the red car"."""
    *before, head = words.split()
    tagged = [
        f"{word}/DET/{len(before) + 1}/det"
        if word in ("the", "a", "der", "ein")
        else f"{word}/ADJ/{len(before) + 1}/amod"
        for word in before
    ]
    return "[" + " ".join([*tagged, "/".join([head, "NOUN", "0", "root", *extras])]) + "]"


def boss(name):
    return f"[{name}/PROPN/0/root/person ,/PUNCT/4/punct the/DET/4/det boss/NOUN/1/appos/person]"


def decide(system, m, weights=None, **options):
    everything = np.arange(len(m))
    [decided] = decode(m, [all_candidates(everything, everything)], Ranker.from_dict(system, weights or {}), **options)
    return decided


def each(weight):
    return [weight] * len(KINDS)


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("ein Bunker", "der Bunker", {"four_gram", "head_identity", "same_head"}),
        ("ein Nazibunker", "der Bunker", {"four_gram", "same_head"}),
        ("ein Bunker", "der Bunkers", {"four_gram", "same_head"}),
        ("ein Kunstpreis", "der Preis", {"four_gram", "same_head"}),
        ("ein Eltern-Stammtisch", "der Elternstammtisch", {"four_gram", "same_head"}),
        ("ein Abfall", "der Fall", {"four_gram"}),
        ("ein Kreistag", "der Kreisrat", {"four_gram"}),
        ("ein Kreistag", "der Landtag", set()),
    ],
)
def test_the_three_head_matches(first, second, kept):
    m = mentions_of(phrase(first), phrase(second), lang="de")
    rules = same_head.four_gram, same_head.head_identity, same_head.same_head
    assert {rule.name for rule in rules if value(rule, m, 1, 0) == "kept"} == kept


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("a red car", "the car", "kept"),
        ("a red car", "the red car", "kept"),
        ("a car", "the red car", "kept"),
        ("a car", "the other car", "broken"),
        ("a blue car", "the red car", "broken"),
    ],
)
def test_compatible_modifiers(first, second, expected):
    assert value(same_head.compatible_modifiers, mentions_of(phrase(first), phrase(second)), 1, 0) == expected


def test_only_adjectives_are_excused():
    m = mentions_of(phrase("a car"), "[the/DET/3/det police/NOUN/3/compound car/NOUN/0/root]")
    assert value(same_head.compatible_modifiers, m, 1, 0) == "broken"


def test_names_match_only_on_the_name():
    m = mentions_of(boss("Miller"), boss("Smith"), "[Smith/PROPN/0/root/person]", phrase("the boss"))
    assert value(same_head.same_head, m, 1, 0) == "kept"
    assert [value(same_head.unique_names, m, *pair) for pair in ((1, 0), (2, 1), (3, 1))] == ["broken", "kept", "kept"]


def test_a_name_needs_no_compatible_modifiers():
    m = mentions_of(*(f"[{word}/ADJ/2/amod Smith/PROPN/0/root/person]" for word in ("young", "old")))
    assert value(same_head.compatible_modifiers, m, 1, 0) == "broken"
    assert value(same_head.description_modifiers, m, 1, 0) == "kept"


def test_pronouns_indefinites_and_predicates_are_not_resolved():
    predicate = "[It/PRON/4/nsubj] is/AUX/4/cop [the/DET/4/det car/NOUN/0/root]"
    m = mentions_of(phrase("a car"), phrase("a car"), predicate, phrase("the car"))
    decided = decide(VERSLEY, m)
    assert decided.antecedents.tolist() == [-1, -1, -1, -1, 3]
    assert VERSLEY.constraints[decided.removed[4, 2] - 1].name == "nominal_only"


def test_the_loose_window_spares_what_was_mentioned_twice():
    def last_link(row, *cars, **options):
        m = mentions_of(*cars, *["Rain/NOUN/0/root"] * 8, phrase("the car"))
        return decide(TABLE["force resolution"][row], m, **options).antecedents[-1]

    once, twice = [phrase("a car")], [phrase("a car"), phrase("the car")]
    assert [last_link(row, *once) for row in ("uniq_name", "+hard_seg(8)", "+loose_seg(8)")] == [0, -1, -1]
    assert [last_link(row, *twice) for row in ("uniq_name", "+hard_seg(8)", "+loose_seg(8)")] == [1, -1, 1]
    assert last_link("+loose_seg(8)", *twice, true_entities=np.arange(3)) == -1


def test_only_what_is_left_over_goes_to_the_ranker():
    m = mentions_of(
        phrase("a car"), phrase("a sedan"), phrase("the car"), phrase("the vehicle"), phrase("the first idea")
    )
    weights = {"new": {"new_entity": {"always": each(-9)}}, "link": {"sentences_between": {"per unit": each(-1)}}}
    decided = decide(VERSLEY, m, weights)
    assert decided.antecedents.tolist() == [-1, -1, 0, 2, -1]
    assert decided.forced.tolist() == [False, False, True, False, False]
    assert decided.probabilities[3, 3] / decided.probabilities[3, 4] == pytest.approx(np.e)
    assert VERSLEY.constraints[decided.removed[4, 1] - 1].name == "unique_description"


def amount(feature, m, anaphor, candidate):
    return feature.function(m, np.array([[anaphor]]), np.array([[candidate]])).item()


def test_wordnet_distances():
    m = mentions_of(
        *map(phrase, ["a poodle", "the dog", "the wolf"]), "[Zork/PROPN/0/root/person]", phrase("the adult")
    )
    split = bridging.hypernym_distance, bridging.wordnet_distance, bridging.name_distance
    assert [amount(feature, m, 1, 0) for feature in split] == [1, 1, 6]
    assert [amount(feature, m, 0, 1) for feature in split] == [6, 1, 6]
    assert [amount(feature, m, 2, 1) for feature in split] == [6, 2, 6]
    assert [amount(feature, m, 4, 3) for feature in split[1:]] == [6, 1]


@pytest.mark.parametrize(
    ("candidate", "anaphor", "steps"),
    [("Fußgängerin", "Frau", 1), ("Fußgängerin", "Mann", 6), ("Zollboot", "Boot", 1), ("Pkw", "Auto", 0)],
)
def test_german_nouns_that_the_wordnet_lacks_are_placed_by_their_form(candidate, anaphor, steps):
    type = "person" if candidate.endswith("in") else "object"
    m = mentions_of(phrase(candidate, type), phrase(anaphor, type), lang="de")
    assert amount(bridging.hypernym_distance, m, 1, 0) == steps


def test_the_wordnet_and_other_mentions_of_a_name_correct_the_analysers_type():
    town = "[Zossow/PROPN/0/root/person]"
    m = mentions_of(phrase("Stadt", "person"), town, f"in/ADP/2/case {town}", "[Orrow/PROPN/0/root/person]", lang="de")
    assert meanings(m).classes.names() == ["LOC", "LOC", "LOC", "PER"]


@pytest.mark.parametrize(
    ("lang", "first", "second"), [("en", "a blue car", "the red car"), ("de", "der Lohnsteuer", "der Hundesteuer")]
)
def test_a_same_head_candidate_that_fails_on_modifiers_never_reaches_the_ranker(lang, first, second):
    m = mentions_of(phrase(first), phrase(second), lang=lang)
    decided = decide(VERSLEY, m, {"new": {"new_entity": {"always": each(-9)}}})
    assert decided.antecedents.tolist() == [-1, -1]


def test_the_encoders_similarity_is_highest_for_heads_with_like_vectors():
    m = mentions_of(*map(phrase, ["car", "idea", "auto"]))
    m.analysis = replace(m.analysis, vectors=np.array([[1, 0.1], [0, 1], [1, 0]]))
    assert amount(bridging.head_similarity, m, 2, 0) > 4 > 0 > amount(bridging.head_similarity, m, 2, 1)


@pytest.mark.parametrize(
    ("lang", "clauses"),
    [("en", ["woman said", "man asked", "door opened"]), ("de", ["Frau sagte", "Mann fragte", "Fluss fließt"])],
)
def test_q_is_near_zero_for_exchangeable_nouns_and_negative_for_others(lang, clauses):
    m = mentions_of(*("[{}/NOUN/2/nsubj] {}/VERB/0/root".format(*clause.split()) for clause in clauses), lang=lang)
    assert abs(amount(bridging.predicate_argument, m, 1, 0)) < 1
    assert amount(bridging.predicate_argument, m, 2, 0) < -3


def test_q_has_one_half_if_only_one_mention_has_a_verb():
    m = mentions_of("[woman/NOUN/2/nsubj] said/VERB/0/root", phrase("man"), phrase("door"))
    assert amount(bridging.predicate_argument, m, 2, 0) < -1 < amount(bridging.predicate_argument, m, 1, 0)


def test_an_apposition_is_one_mention():
    sentence = "[Ann/PROPN/6/nsubj] ,/PUNCT/4/punct [the/DET/4/det pilot/NOUN/1/appos] ,/PUNCT/4/punct left/VERB/0/root"
    tree, spans = parse(sentence)
    for found in (noun_phrases(tree), with_appositions_joined(tree, given(tree, spans))):
        assert (found.starts.tolist(), found.ends.tolist()) == ([0], [4])


def test_a_beam_gives_up_a_close_choice_for_a_better_whole():
    system = System("test", hard=(), soft=(bridging.sentences_between, history.entity_size))
    weights = {"link": {"sentences_between": {"per unit": each(-0.1)}, "entity_size": {"2": each(5)}}}
    m = mentions_of(*[phrase("the car")] * 3)
    assert decide(system, m, weights).antecedents.tolist() == [-1, -1, -1]
    assert beam_search(m, Ranker.from_dict(system, weights), 1).tolist() == [-1, -1, -1]
    assert beam_search(m, Ranker.from_dict(system, weights), 4).tolist() == [-1, 0, 1]


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        (
            "Ann Orr bought a red car. She drove the car home, and Orr parked it.",
            [["Ann Orr", "Orr"], ["a red car", "the car"]],
        ),
        ("Ein Nazibunker dient als Bühne. Er ist alt. Der Bunker steht am Fluss.", [["Ein Nazibunker", "Der Bunker"]]),
    ],
)
def test_the_shipped_model(text, chains):
    assert [[m.text for m in entity.mentions] for entity in anaphor.load("versley")(text).entities] == chains


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        (
            "Der schwedische Möbelkonzern Norvik will sein Lager schließen. Was hat Norvik gegen den Standort?",
            [["Der schwedische Möbelkonzern Norvik", "Norvik"]],
        ),
        (
            "Ein alter Luftschutzbunker dient einem Theater als Bühne. Für viele war der Bunker lange ein Schandfleck.",
            [["Ein alter Luftschutzbunker", "der Bunker"]],
        ),
        (
            "Eine ältere Fußgängerin wurde gestern von einem Pkw angefahren. Die Frau hatte das Auto nicht gesehen.",
            [["Eine ältere Fußgängerin", "Die Frau"], ["einem Pkw", "das Auto"]],
        ),
        (
            "An elderly pedestrian was hit by a car yesterday. The woman had not seen the automobile.",
            [["An elderly pedestrian", "The woman"], ["a car", "the automobile"]],
        ),
        ("Jens Harder leitet weiter den Hafenverein. Der Geschäftsführer der Werft wurde gestern wiedergewählt.", []),
    ],
    ids=["1: a shortened name", "2: a compound", "3: bridging", "3 in English", "4: needs world knowledge"],
)
def test_the_papers_examples_in_other_words(text, chains):
    assert [[m.text for m in entity.mentions] for entity in anaphor.load("versley")(text).entities] == chains
