"""Speakers, hearers and the cast of a text."""

import json

import pytest
from written_out import mentions_of, person

import anaphor
from anaphor.features.syntax import following_subject
from anaphor.mentions.cast import cast


def chains(result):
    return sorted([mention.text for mention in entity.mentions] for entity in result.entities)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('"I owe you a pound," Nora said to Paul.', [["I", "Nora"], ["you", "Paul"]]),
        ('Nora told Paul, "You owe me a pound."', [["Nora", "me"], ["Paul", "You"]]),
        ("„Ich danke dir“, sagte Jens zu Ute.", [["Ich", "Jens"], ["dir", "Ute"]]),
        ("Hi Marta, can you call? I miss you.", [["Marta", "you", "you"]]),
        ("Rolf: I won.\nDina: You cheated.\nRolf: Did I?", [["Rolf", "I", "You", "Rolf", "I"]]),
        ("anna: i won\nben: did you?\nanna: thank you", [["anna", "i", "you", "anna"], ["ben", "you"]]),
        ("[10:32] Rolf: I won.\n[10:33] Dina: I lost.", [["Dina", "I"], ["Rolf", "I"]]),
    ],
)
def test_i_and_you(resolver, text, wanted):
    result = resolver(text)
    assert chains(result) == wanted
    assert all(
        m.antecedent in ([None] if k == 0 else range(k)) for e in result.entities for k, m in enumerate(e.mentions)
    )


def test_a_label_that_names_no_person_opens_no_turn(resolver):
    [entity] = resolver("Note: I was ill.\n\nWarning: I am slow.").entities
    assert [mention.text for mention in entity.mentions].count("I") == 2


def test_a_name_whose_first_word_is_a_noun_stays_whole(resolver):
    result = resolver("Ferries Norway, a unit of Brackwater Group, will repaint its fleet next spring.")
    assert result.entities[0].name == "Ferries Norway"


def test_chat_turns(resolver, run):
    turns = [("tenant 7", "I have a leak.\n\nNote: my floor is wet."), ("agent", "I will send you a plumber.")]
    result = resolver(turns)
    assert result.text.startswith("tenant 7: I have a leak.")
    assert chains(result) == [["agent", "I"], ["tenant 7", "I", "my", "you"]]
    messages = [{"role": role, "content": text} for role, text in turns]
    assert next(resolver.pipe([messages])) == result
    done = run("resolve", "--to", "jsonl", "--text-field", "messages", stdin=json.dumps({"messages": messages}))
    assert anaphor.Document.from_json(done.stdout) == result
    with pytest.raises(anaphor.InputError, match="turn 1: expected a speaker's name"):
        resolver([("a", "b"), "c"])


def people(*names):
    """The names in groups, as the cast has them."""
    groups = {}
    for name, number in zip(names, cast(mentions_of(*(person(name, 0, "root") for name in names))).person, strict=True):
        groups.setdefault(number or name, {})[name] = None
    return [list(group) for group in groups.values()]


@pytest.mark.parametrize(
    "groups",
    [
        [["Margaret Thorne", "Margaret", "Peggy", "Miss Margaret"]],
        [["Mr. Thorne", "Thorne"], ["Mrs. Thorne"], ["Miss Thorne"]],
        [["Walter Thorne", "Mr. Thorne", "W. Thorne"], ["Clara Thorne", "Clara"]],
        [["Walter Thorne"], ["Hugh Thorne"], ["Thorne"]],
        [["Mr. Walter Thorne"], ["Sir Walter"]],
    ],
)
def test_the_cast(groups):
    assert people(*(name for group in groups for name in group)) == groups


def test_a_rare_namesake_does_not_part_a_frequent_name_from_its_owner():
    assert people(*["Hugh Thorne"] * 3, *["Hugh"] * 12, "Hugh Softly") == [["Hugh Thorne", "Hugh"], ["Hugh Softly"]]


def test_a_son_is_not_the_mr_of_his_family():
    assert people("Hugh Thorne", *["Hugh", "Mr. Thorne"] * 6) == [["Hugh Thorne", "Hugh"], ["Mr. Thorne"]]


def test_characters_of_one_surname_last_through_a_long_text(resolver):
    filler = "The tide turned. A gull sat on a post. Rain fell on the roofs. " * 35
    chapter = f"Mr. Thorne lit his pipe. Mrs. Thorne read her letter. Thorne frowned. {filler}\n\n"
    names = [[m.text for m in e.mentions if "Thorne" in m.text] for e in resolver(chapter * 6).entities]
    assert list(filter(None, names)) == [["Mr. Thorne", "Thorne"] * 6, ["Mrs. Thorne"] * 6]


def test_the_subject_that_follows_an_opening_pronoun_is_a_candidate():
    opening = "Without/ADP/3/case [her/PRON/3/nmod:poss] keys/NOUN/5/obl/Plur"
    m = mentions_of(
        f"{person('Linda', 2, 'nsubj')} left/VERB/0/root", f"{opening} {person('Susan', 5, 'nsubj')} waited/VERB/0/root"
    )
    assert following_subject.function(m).tolist() == [-1, 2, -1]


def test_an_opening_pronoun_is_not_forced_on_the_subject_that_follows(resolver):
    assert ["Tom Baker", "his"] in chains(resolver("Tom Baker died on Monday. At his funeral, Peter read a poem."))
    assert ["her", "Susan"] in chains(resolver("Without her keys, Susan could not get in."))


def test_two_first_names_with_one_short_form_are_not_forced_together(resolver):
    assert chains(resolver("Frank Weber hired his cousin Francis Weber.")) == [["Frank Weber", "his"]]
