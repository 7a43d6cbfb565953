"""Corrections, applied to results that are written out."""

import pytest
from hand_built import hand_built
from hypothesis import given
from hypothesis import strategies as st

from anaphor import Document, InputError
from anaphor.linking.correcting import corrected, unused_names
from anaphor.linking.corrections import Corrections


def after(marked, names=None, parts=None, **corrections):
    document = corrected(hand_built(marked, names, parts=parts), Corrections(**corrections))
    return [(entity.name, *(own.text for own in entity.mentions)) for entity in document.entities]


def test_aliases_join_whole_entities_and_the_larger_one_keeps_its_name():
    marked = "[Lizzy]0 ran, and [she]0 fell. [Tom]1 saw [Elizabeth]2. [Her]2 hat hid [her]2."
    assert after(marked, aliases=[["lizzy", "Elizabeth"]]) == [
        ("Elizabeth", "Lizzy", "she", "Elizabeth", "Her", "her"),
        ("Tom", "Tom"),
    ]


def test_a_name_need_not_occur_and_is_found_inside_a_phrase():
    document = hand_built("Oh [poor ^Lizzy, who ran]0! [Eliza's]1 hat fell. [^Lizzy and Tom]2 left.", {0: "x", 1: "y"})
    corrections = Corrections({"Elizabeth Bennet": ["Lizzy", "Eliza", "Lizy"]})
    entities = corrected(document, corrections).entities
    assert [(own.name, len(own.mentions)) for own in entities] == [("Elizabeth Bennet", 2), ("Lizzy and Tom", 1)]
    assert unused_names(document, corrections) == {"Lizy"}


def test_an_entity_can_be_called_by_the_name_that_it_was_given():
    assert (
        corrected(hand_built("[Er]0 kam.", {0: "Herr"}, lang="de"), Corrections({"Rybinski": ["Herr"]}))
        .entities[0]
        .name
        == "Rybinski"
    )


def test_a_title_makes_another_name():
    assert len(after("[Bennet]0 met [Mrs. Bennet]1 and [Mr. Bennet]2.", aliases=[["Bennet", "Mr. Bennet"]])) == 2


def test_one_wrong_link_does_not_join_two_people():
    marked = "[Jane]0 sat. [Jane]0 read. [Lizzy]0 came, and [she]0 sang. [Jane]0 left. [Lizzy]1 met [Eliza]1."
    assert after(marked, aliases=[["Lizzy", "Eliza"]]) == [
        ("Jane", "Jane", "Jane", "Jane"),
        ("Lizzy", "Lizzy", "she", "Lizzy", "Eliza"),
    ]


@pytest.mark.parametrize(
    "corrections",
    [Corrections(apart=[["Daisy Miller", "Mrs. Miller"]]), Corrections({"Daisy Miller": [], "Mrs. Miller": []})],
)
def test_parting_an_entity_takes_pronouns_and_quotations_along(corrections):
    marked = (
        '[Daisy Miller]0 came. [She]0 saw [Tom]1. [Mrs. Miller]0 sat, and [she]0 said, {0>1 "[I]0 am cold."}'
        ' Time passed. {0>1 "[I]0 am not,"} said [Daisy]0. {1>0 "Come, [Mrs. Miller]0, will [you]0?"}'
        " [Mrs. Miller]0 rose."
    )
    document = corrected(hand_built(marked), corrections)
    assert [(entity.name, *(own.text for own in entity.mentions)) for entity in document.entities] == [
        ("Daisy Miller", "Daisy Miller", "She", "I", "Daisy"),
        ("Tom", "Tom"),
        ("Mrs. Miller", "Mrs. Miller", "she", "I", "Mrs. Miller", "you", "Mrs. Miller"),
    ]
    assert [(own.speaker, own.addressee) for own in document.quotations] == [(2, 1), (0, 1), (1, 2)]


def test_an_alias_that_is_mentioned_once_is_found_in_the_text():
    marked = "Sam\nClemens was a pilot. [Mark Twain]0 said [he]0 wrote."
    assert after(marked, aliases=[["Mark Twain", "Sam Clemens"]]) == [
        ("Mark Twain", "Sam\nClemens", "Mark Twain", "he")
    ]


def test_a_part_of_a_longer_name_is_no_new_mention():
    marked = "[^Mark Twain]0 met Mrs. Twain at Twain House, [he]0 said."
    assert after(marked, aliases=[["Twain", "Mark Twain"]]) == [("Mark Twain", "Mark Twain", "he")]


def test_a_plural_follows_its_parts():
    document = hand_built("[Ann]0 met [Ben]1. [They]2 left.", {2: "Ann and Ben"}, parts={2: (0, 1)})
    assert corrected(document, Corrections({"Ann Orr": ["Ann"]})).entities[2].name == "Ann Orr and Ben"
    assert corrected(document, Corrections(aliases=[["Ann", "Ben"]])).entities[1].parts == ()


NAMES = st.sampled_from(["Ann", "Ann Orr", "Mrs. Orr", "Ben", "Cat"])
GROUPS = st.lists(st.lists(NAMES, min_size=2, max_size=3, unique=True), max_size=2)


@given(
    st.lists(st.tuples(NAMES | st.just("she"), st.integers(0, 3), st.booleans()), min_size=1, max_size=14),
    GROUPS,
    GROUPS,
)
def test_any_corrections_are_obeyed_and_lose_nothing(mentions, aliases, apart):
    try:
        corrections = Corrections(aliases=aliases, apart=apart)
    except InputError:
        corrections = Corrections(aliases=aliases)
    before = hand_built(" ".join(f"so [{text}]{id} ran." + f' {{{id}> "Oh!"}}' * says for text, id, says in mentions))
    document = corrected(before, corrections)
    assert Document.from_json(document.to_json()) == document
    assert {(own.start, own.end) for own, _ in before.mentions()} <= {
        (own.start, own.end) for own, _ in document.mentions()
    }
    assert all(own.speaker is not None for own in document.quotations)
    assert all(0 <= own.antecedent < k for e in document.entities for k, own in enumerate(e.mentions) if k)
    for group in aliases:
        assert len({entity.id for own, entity in document.mentions() if own.text in group}) <= 1
    for group in corrections.apart:
        assert all(len({own.text for own in entity.mentions} & set(group)) <= 1 for entity in document.entities)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_file_as_people_save_it(file, encoding, line_end):
    content = '# Notes\napart = [["Jörg", "Jürgen"]]\n\n[names]\n"Frau Müller" = ["Käthe"]\n'.replace("\n", line_end)
    found = Corrections.read(file("fix.toml", content.encode(encoding)))
    assert found == Corrections({"Frau Müller": ["Käthe"]}, apart=[["Jörg", "Jürgen"]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[names]\n“Ann” = []", "fix.toml, line 2: not TOML.*straight quotes"),
        ('"Ann" = ["Annie"]', "fix.toml: 'Ann' is not one of names, aliases, apart"),
        ('[names]\nAnn = "Annie"', "'Ann' needs a list"),
        ("[names]\nMrs.Orr = []", "full stop in quotes"),
        ('[names]\napart = [["Ann", "Ben"]]', "apart: this must stand above"),
        ('aliases = ["Ann", "Annie"]', "aliases: expected a list of groups"),
        ("apart = 3", "apart: expected a list of groups"),
        ("names = 3", "names: expected a table"),
        ("[names]\nAnn = [1]", "each name must be a string"),
        ('[names]\nAnn = ["Orr"]\nBen = ["Orr"]', "'Ann' and 'Ben' are given both as one entity and as two"),
    ],
)
def test_a_bad_file(file, content, message):
    with pytest.raises(InputError, match=message):
        Corrections.read(file("fix.toml", content))
