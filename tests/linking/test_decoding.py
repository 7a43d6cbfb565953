from dataclasses import replace

import numpy as np
import pytest
from written_out import mentions_of, person

from anaphor.features.feature import constraint
from anaphor.linking.clustering import chains_of
from anaphor.linking.decoding import decode
from anaphor.linking.default import DEFAULT
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist, values_of
from anaphor.linking.weighing import link_terms, new_terms
from anaphor.mentions.table import KINDS

FOLLOWS_NETWORK = Ranker.from_dict(DEFAULT, {})


def decide(m, scores, ranker=FOLLOWS_NETWORK, threshold=0.0, block=None):
    """Decode with the encoder's scores given by pair; other pairs have -9, and a new entity 0."""
    blocks, pool = [], np.arange(len(m))
    for anaphors in np.split(pool, range(block or len(m), len(m), block or len(m))):
        i, j = anaphors[:, None], np.tile(pool[: anaphors[-1] + 1], (len(anaphors), 1))
        terms = np.zeros((*j.shape, 1 + len(DEFAULT.feature_set.links)))
        terms[..., 0] = [[scores.get((a, b), -9) for b in j[0]] for a in anaphors]
        values = values_of(DEFAULT.feature_set.links, j.shape, m, i, j)
        blocks.append(Shortlist(anaphors, j, j < i, values, terms, np.zeros(len(anaphors))))
    return list(decode(m, blocks, ranker, threshold))


def reason(decided, row, column, system=DEFAULT):
    return system.hard[decided.removed[row, column] - 1].name if decided.removed[row, column] else None


def pronouns(*forms):
    return [f"[{form}/PRON/0/root]" for form in forms]


@pytest.mark.parametrize("block", [None, 1])
def test_natural_gender_holds_for_the_whole_entity(block):
    m = mentions_of("[doctor/NOUN/0/root/person]", *pronouns("she", "he"))
    last = decide(m, {(1, 0): 5, (2, 0): 5}, block=block)[-1]
    assert last.antecedents[-1] == -1
    assert reason(last, -1, 0) == "natural_gender"


@pytest.mark.parametrize("block", [None, 1])
def test_binding_removes_the_subjects_earlier_mentions(block):
    m = mentions_of(person("Ilsa", 0, "root"), "[She/PRON/2/nsubj] saw/VERB/0/root [her/PRON/2/obj]")
    assert reason(decide(m, {(1, 0): 5, (2, 0): 5}, block=block)[-1], -1, 0) == "binding"


def test_grammatical_gender_holds_only_for_the_pair():
    nouns = "[die/DET/2/det Firma/NOUN/0/root]", "[das/DET/2/det Unternehmen/NOUN/0/root]"
    [decided] = decide(mentions_of(*nouns, *pronouns("es"), lang="de"), {(1, 0): 5, (2, 0): 9, (2, 1): 3})
    assert decided.antecedents.tolist() == [-1, 0, 1]
    assert reason(decided, 2, 0) == "grammatical_gender"


def test_i_and_you_do_not_meet_in_one_name():
    m = mentions_of(person("Ann", 0, "root"), "[I/PRON/2/nsubj] talk/VERB/0/root to/ADP/4/case [you/PRON/2/obl]")
    assert reason(decide(m, {(1, 0): 5, (2, 0): 5})[0], 2, 0) == "speaker_and_hearer"


def test_the_candidates_of_one_entity_add_up():
    m = mentions_of(*pronouns("it", "it", "it"))
    [decided] = decide(m, {(1, 0): 5, (2, 0): -0.4, (2, 1): -0.2})
    assert decided.antecedents.tolist() == [-1, 0, 1]
    assert decided.confidences[2] == pytest.approx(1 - 1 / (1 + np.exp(-0.4) + np.exp(-0.2)))
    assert decide(m, {(1, 0): 5, (2, 0): -0.4, (2, 1): -0.2}, threshold=0.7)[0].antecedents.tolist() == [-1, 0, -1]


def test_probabilities_are_the_softmax_of_the_named_terms():
    ones = [1.0] * len(KINDS)
    weights = {"entity_size": {"2": ones}, "sentence_distance": {"1": ones}}
    ranker = Ranker.from_dict(DEFAULT, {"link": weights, "new": {"form": {"personal": ones}}})
    [d] = decide(mentions_of(*pronouns("it", "it", "it")), {(1, 0): 5, (2, 0): 0.5, (2, 1): 0.25}, ranker)
    links = link_terms(ranker, d.block.terms, d.kinds, d.link_values)[2, :2].sum(axis=1)
    scores = np.array([new_terms(ranker, d.block.new, d.kinds, d.new_values)[2].sum(), *links])
    assert scores.tolist() == [1, 1.5, 2.25]
    assert d.probabilities[2, :3] == pytest.approx(np.exp(scores) / np.exp(scores).sum())


def test_configuration_makes_a_constraint_hard_or_soft():
    @constraint("salience", scope="pair")
    def same_sentence(m, i, j):
        """An antecedent stands in the anaphor's sentence."""
        return m.sentence[i] != m.sentence[j]

    m, hard = mentions_of(*pronouns("it", "it")), replace(DEFAULT, hard=(same_sentence,))
    assert reason(decide(m, {(1, 0): 5}, Ranker.from_dict(hard, {}))[0], 1, 0, hard) == "same_sentence"
    soft = replace(DEFAULT, soft=(same_sentence,))
    weighed = Ranker.from_dict(soft, {"link": {"same_sentence": {"broken": [-4.0] * len(KINDS)}}})
    assert decide(m, {(1, 0): 5}, weighed)[0].confidences[1] == pytest.approx(1 / (1 + np.exp(-1)))


def test_a_pronoun_that_is_linked_to_a_later_name_follows_it_into_its_entity():
    m = mentions_of(person("Ann", 0, "root"), *pronouns("she"), person("Ann", 0, "root"), *pronouns("her"))
    i, j = np.arange(4)[:, None], np.tile(np.arange(4), (4, 1))
    terms = np.zeros((4, 4, 1 + len(DEFAULT.feature_set.links)))
    terms[..., 0] = [[-9] * 4, [-9, -9, 5, -9], [5, 9, -9, -9], [-9, 5, -9, -9]]
    exists, values = (j < i) | ((i == 1) & (j == 2)), values_of(DEFAULT.feature_set.links, j.shape, m, i, j)
    decided = list(decode(m, [Shortlist(np.arange(4), j, exists, values, terms, np.zeros(4))], FOLLOWS_NETWORK))
    assert decided[0].antecedents.tolist() == [-1, 2, 0, 1]
    assert chains_of(m, decided).members == {0: [0, 1, 2, 3]}
