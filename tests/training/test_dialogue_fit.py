"""Fitting the second pass on the model-labelled corpus."""

from itertools import islice

from anaphor.training.dialogue import fit, training_dialogues


def test_a_reporting_clause_is_learnt_as_a_cue_for_the_speaker(corpora_folder):
    weights = fit(list(islice(training_dialogues(corpora_folder, "default"), 30)))
    assert set(weights) == {"speaker", "addressee", "character"}
    assert weights["speaker"]["reports it"] > 0
