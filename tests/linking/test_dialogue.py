"""Quotations, their speakers, and the second pass that joins characters."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphor
from anaphor.analysis.words import split_words
from anaphor.lang import ENGLISH
from anaphor.linking.links import Links
from anaphor.linking.revising import Revision, left_behind, revised
from anaphor.mentions.quotation_marks import quotes_by_paragraph

TALK = (
    'Nora met Paul at the gate.\n\n"I have sold the boat," said Nora.\n\n"Why did you sell it?" asked Paul.\n\n'
    '"I needed the money."\n\n"I would have lent it to you."'
)


def parties(result):
    names = {entity.id: entity.name for entity in result.entities} | {None: None}
    return [names[own.speaker] for own in result.quotations]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("'Go,' said Ann. 'It's late.'", ["'Go,'", "'It's late.'"]),
        ("»Geh«, sagte Ute. „Es ist spät.“", ["»Geh«", "„Es ist spät.“"]),
        ("« Go home, » said Ann.", ["« Go home, »"]),
        ("—Go home, said Ann. It is late.\n\n—No.", ["—Go home,", "It is late.", "—No."]),
        ("You need:\n\n– flour\n\n– two eggs", []),
        ('"It began in May.\n\n"It ended in June," said Ann.', ['"It began in May.', '"It ended in June,"']),
        ("'It began in May.\n\n'It ended in June,' said Ann.", ["'It began in May.", "'It ended in June,'"]),
        ("They sang 'til dawn.\n\nThen they left.", []),
    ],
)
def test_the_spans_of_speech(text, wanted):
    words = split_words(text, ENGLISH.spelling)
    spans = [span for *_, own in quotes_by_paragraph(words, ENGLISH.speech_verbs) for span in own]
    assert [text[words.starts[start] : words.ends[end - 1]] for start, end in spans] == wanted


def test_speakers_take_turns_and_i_follows_them(resolver):
    result = resolver(TALK)
    assert parties(result) == ["Nora", "Paul", "Nora", "Paul"]
    assert [entity.name for mention, entity in result.mentions() if mention.text == "I"] == ["Nora", "Nora", "Paul"]
    assert TALK[result.quotations[0].start : result.quotations[0].end] == '"I have sold the boat,"'
    assert anaphor.Result.from_json(result.to_json()).quotations == result.quotations


def test_a_speaker_who_is_mentioned_once_is_an_entity(resolver):
    assert parties(resolver('"The bridge will open in May," said Ilsa Verhoeven.')) == ["Ilsa Verhoeven"]
    assert parties(resolver("»Die Brücke ist fertig«, sagte Ute Brandl.")) == ["Ute Brandl"]


def test_a_title_is_no_quotation(resolver):
    assert resolver('The library has two copies of "Winter Harbour" on its shelves.').quotations == ()


def test_speakers_keep_their_ids_in_a_text_of_two_languages(resolver):
    german = "»Die Brücke über den Fluss ist seit gestern fertig«, sagte Ute Brandl am Abend zu den Gästen."
    assert parties(resolver(f"{german}\n\n{TALK}")) == ["Ute Brandl", "Nora", "Paul", "Nora", "Paul"]


def test_each_mention_is_explained_by_a_link_into_its_own_entity(resolver):
    result = resolver(TALK)
    for mention, entity in result.mentions():
        [chosen] = [own for own in result.explain(mention).candidates if own.chosen]
        assert chosen.start is None or chosen.start in {own.start for own in entity.mentions}


def test_the_second_pass_obeys_a_users_constraint():
    result = anaphor.load(constraints=[lambda anaphor, candidate: "I" in (anaphor.text, candidate.text)])(TALK)
    assert parties(result)[:2] == ["Nora", "Paul"]
    assert "I" not in [mention.text for entity in result.entities[:2] for mention in entity.mentions]


def test_a_voice_does_not_call_itself_she(resolver):
    result = resolver("I rang the office three times, and she never called me back.")
    assert [mention.text for mention in result.entities[0].mentions] == ["I", "me"]


def roots(antecedents):
    return [k if antecedent < 0 else roots(antecedents[:k])[antecedent] for k, antecedent in enumerate(antecedents)]


@given(st.data())
def test_moving_mentions_leaves_the_others_together(data):
    antecedents = [data.draw(st.integers(-1, k - 1)) for k in range(7)]
    moved = data.draw(st.sets(st.integers(0, 6)))
    blocks = [Links(np.array(antecedents), np.ones(7))]
    [after] = revised(blocks, dict.fromkeys(moved, Revision(-1, 1.0, "moved")) | left_behind(blocks, moved))
    old, new = roots(antecedents), roots(after.antecedents.tolist())
    for a in range(7):
        for b in range(a):
            assert (new[a] == new[b]) == (old[a] == old[b] and not {a, b} & moved)


def test_an_often_mentioned_entity_is_not_named_by_a_title_or_a_stray_name():
    text = "Herr Rybinski kam. " + "Rybinski lachte laut. " * 12 + "Der Herr ging. Rybinski Kowal schwieg."
    result = anaphor.load(aliases=[["Rybinski", "Rybinski Kowal", "Der Herr"]])(text)
    assert result.entities[0].name == "Rybinski"
