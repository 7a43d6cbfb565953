import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from anaphor.analysis import trees
from anaphor.analysis.subwords import Windowing
from anaphor.analysis.words import split_words
from anaphor.lang import ENGLISH
from anaphor.mentions.spans import nest
from anaphor.models.folder import open_model


@given(st.lists(st.integers(1, 30), min_size=1, max_size=5), st.integers(0, 1000))
def test_any_scores_give_one_tree_a_sentence(lengths, seed):
    units = np.repeat(np.arange(len(lengths)), lengths)
    scores = np.where(units[:, None] == units, np.random.default_rng(seed).normal(size=(len(units),) * 2), -1e4)
    parents = trees.decode(scores, units)
    tops = parents
    for _ in units:
        tops = parents[tops]
    assert (units[parents] == units).all()
    assert (parents[tops] == tops).all()
    assert len(set(tops)) == len(lengths)


def test_a_cycle_is_opened_where_that_costs_least():
    scores = np.array([[9.0, 0, 0], [1, 0, 5], [4, 5, 0]])
    assert trees.decode(scores, np.zeros(3, dtype=int)).tolist() == [0, 2, 0]


def test_a_huge_sentence_is_parsed_in_parts():
    opens = np.arange(2 * trees.LONGEST_SENTENCE + 1) == 0
    assert np.bincount(trees.parse_units(opens)).tolist() == [trees.LONGEST_SENTENCE] * 2 + [1]


def test_windows_hold_each_word_once_and_end_with_a_sentence():
    words = split_words("The harbourmaster, Mr. Quillfeather, counted the boats twice. " * 90, ENGLISH.spelling)
    windows = list(open_model("default").subwords.windows(words))
    ends = np.cumsum([len(window["first"]) for window in windows])
    assert len(windows) > 3
    assert ends[-1] == len(words)
    assert {words.forms[end - 1] for end in ends} == {"."}
    assert max(len(window["pieces"]) for window in windows) <= Windowing().size


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 6), st.integers(1, 6)), min_size=1, max_size=12))
def test_spans_are_made_to_nest_around_their_heads(drawn):
    heads, left, right = np.array(drawn).T
    starts, ends = nest(heads, heads - left, heads + right)
    assert ((heads - left <= starts) & (starts <= heads) & (heads < ends) & (ends <= heads + right)).all()
    assert not ((starts[:, None] < starts) & (starts < ends[:, None]) & (ends[:, None] < ends)).any()
