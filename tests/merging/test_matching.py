"""Which profiles are joined. The profiles are written out, so these tests do not depend on a model."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphor import InputError
from anaphor.lexicon import surnames
from anaphor.merging import EntityTable, Occurrence, matching
from anaphor.merging.profile import Profile


def thing(name, type="organization", **evidence):
    return Profile({name: 1}, {type: 1}, **evidence)


def person(name, **evidence):
    return thing(name, "person", **evidence)


def add(table, *documents):
    """Add documents, each a profile or a list of them, and return the key that each profile got."""
    added = []
    for document in documents:
        profiles = document if isinstance(document, list) else [document]
        id = sum(len(entity.mentions) for entity in table)
        for place, profile in enumerate(profiles):
            profile.mentions = [Occurrence(id, "", None, place, place + 1, profile.name)]
            added += profile.mentions
        table.add_profiles(profiles)
    keys = {mention: entity.key for entity in table for mention in entity.mentions}
    return [keys[mention] for mention in added]


def are_joined(one, other, **rules):
    first, second = add(EntityTable(**rules), one, other)
    return first == second


def in_both_orders(one, other):
    def copy(profile):
        return Profile(
            **{name: getattr(profile, name) for name in Profile.__slots__}
            | {"names": dict(profile.names), "types": dict(profile.types)}
        )

    return {are_joined(copy(one), copy(other)), are_joined(copy(other), copy(one))}


SAME = [
    (thing("Velmora Group"), thing("VELMORA GROUP, Ltd.")),
    (thing("Velmora Group"), person("Velmora")),
    (thing("U.S.", "place"), thing("the United States", "place")),
    (thing("Aeroméxico"), thing("Aeromexico")),
    (thing("Orr & Lind"), thing("Orr and Lind")),
    (person("Ilsa Verhoeven"), person("Dr. Ilsa M. Verhoeven")),
    (person("Ilsa Verhoeven"), person("Verhoeven")),
    (person("William Orr"), person("Bill Orr")),
    (person("John Smith"), person("John Smith")),
    (person("John Smith", roles=("novelist",)), person("John Smith", roles=("writer",))),
    (person("Ilsa Verhoeven", roles=("pilot",)), person("Ilsa Verhoeven", roles=("author",))),
    (thing("Velmora Shipping Line", neighbours=("ilsa orr",)), thing("VSL", neighbours=("ilsa orr",))),
    (thing("Portland", "place", regions=("oregon",)), thing("Portland", "place", regions=("ore",))),
    (person("Tom", neighbours=("maggie", "dorlcote")), person("Tom", neighbours=("dorlcote", "maggie"))),
]
DIFFERENT = [
    (person("John Smith", roles=("dentist",)), person("John Smith", roles=("cricketer",))),
    (person("John Smith", neighbours=("arsenal",)), person("John Smith", neighbours=("velmora",))),
    (person("Ilsa Verhoeven", facts={"born": "1931"}), person("Ilsa Verhoeven", facts={"born": "1980"})),
    (person("Alex Orr", facts={"gender": "feminine"}), person("Alex Orr", facts={"gender": "masculine"})),
    (person("George W. Bush"), person("George H. Bush")),
    (person("Ilsa Verhoeven"), person("Teodor Verhoeven")),
    (person("Tom"), person("Tom")),
    (person("Smith"), person("John Smith")),
    (person("Jordan", facts={"gender": "masculine"}), thing("Jordan", "place")),
    (thing("Portland", "place", regions=("oregon",)), thing("Portland", "place", regions=("maine",))),
    (thing("Boston", "place"), thing("Boston University")),
    (thing("Velmora Shipping Line"), thing("VSL")),
    (thing("University", is_generic=True), thing("University", is_generic=True)),
    (thing("C++", "abstract"), thing("C#", "abstract")),
]


@pytest.mark.parametrize(("one", "other"), SAME, ids=lambda profile: profile.name)
def test_one_thing(one, other):
    assert in_both_orders(one, other) == {True}


@pytest.mark.parametrize(("one", "other"), DIFFERENT, ids=lambda profile: profile.name)
def test_two_things(one, other):
    assert in_both_orders(one, other) == {False}


def test_a_surname_that_fits_two_people_joins_neither_unless_its_document_names_one():
    table = EntityTable()
    add(table, person("Ilsa Verhoeven"), person("Teodor Verhoeven"))
    assert add(table, person("Verhoeven")) == ["verhoeven"]
    assert add(table, [person("Verhoeven"), person("Teodor Verhoeven")]) == ["teodor-verhoeven"] * 2


def test_the_right_namesake_is_found_among_many_with_few_comparisons(monkeypatch):
    def smith(number):
        return person("John Smith", neighbours=(f"firm{number}",))

    table, compared, name_match = EntityTable(), [], matching.name_match
    keys = add(table, *map(smith, range(200)))
    assert len(set(keys)) == 200
    monkeypatch.setattr(matching, "name_match", lambda *own: compared.append(1) or name_match(*own))
    assert add(table, smith(100)) == [keys[100]]
    assert len(compared) < 30


def test_aliases_overrule_the_evidence_and_apart_overrules_a_match():
    groups = [["Mark Twain", "Dr. Sam Clemens"], ["Sam Clemens", "Josh"]]
    assert are_joined(
        person("Josh", facts={"born": "1900"}), person("Mark Twain", facts={"born": "1835"}), aliases=groups
    )
    assert not are_joined(thing("Velmora"), thing("Velmora Group"), apart=[["Velmora", "Velmora Group"]])


def test_apart_can_part_two_legal_forms():
    apart = [["Velmora Ltd", "Velmora GmbH"]]
    keys = add(EntityTable(apart=apart), thing("Velmora Ltd"), thing("Velmora GmbH"), thing("Velmora Ltd."))
    assert keys == ["velmora", "velmora-2", "velmora"]


def test_later_aliases_join_old_entities_and_both_keys_still_work(tmp_path):
    table = EntityTable()
    add(table, person("Mark Twain"), person("Sam Clemens"))
    table.save(tmp_path / "t.jsonl")
    EntityTable.load(tmp_path / "t.jsonl", aliases=[["Sam Clemens", "Mark Twain"]]).save(tmp_path / "t.jsonl")
    table = EntityTable.load(tmp_path / "t.jsonl")
    assert [entity.key for entity in table] == ["mark-twain"]
    assert table["sam-clemens"] is table["mark-twain"]
    assert add(table, person("Sam Clemens")) == ["mark-twain"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"aliases": ["Ann", "Anna"]}, "a list of groups"),
        ({"apart": [["Ann", "?"]]}, "a word in it"),
        ({"aliases": [["Ann", "Bo"]], "apart": [["Bo", "Ann"]]}, "are aliases"),
    ],
)
def test_bad_rules(rules, message):
    with pytest.raises(InputError, match=message):
        EntityTable(**rules)


NAMES = [
    "John Smith",
    "J. Smith",
    "Smith",
    "Jack Smith",
    "Velmora",
    "Velmora Group",
    "VG",
    "Dr.",
    "the",
    "東京",
    "&",
    "A.B.",
]
SPECS = st.tuples(st.sampled_from(NAMES), st.sampled_from(["person", "place"]), st.sampled_from([(), ("a",), ("b",)]))


@given(st.lists(st.lists(SPECS, min_size=1, max_size=3), min_size=2, max_size=8), st.data())
def test_saving_and_adding_later_changes_no_key_and_gives_the_same_table(tmp_path_factory, specs, data):
    def documents(part):
        return [[thing(name, type, neighbours=near) for name, type, near in document] for document in part]

    cut, path = data.draw(st.integers(1, len(specs) - 1)), tmp_path_factory.getbasetemp() / "table.jsonl"
    at_once, early = EntityTable(), EntityTable()
    keys, early_keys = add(at_once, *documents(specs)), add(early, *documents(specs[:cut]))
    early.save(path)
    assert early_keys + add(EntityTable.load(path), *documents(specs[cut:])) == keys


def test_the_shipped_surnames_are_what_the_recipe_makes(unpack):
    from anaphor.training.surnames import compile_surnames

    assert compile_surnames(unpack("names-census")) == json.loads(surnames.FILE.read_bytes())
