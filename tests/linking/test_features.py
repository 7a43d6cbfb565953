import pytest
from written_out import mentions_of, person, value

from anaphor.features import hard, semantics, surface, syntax
from anaphor.linking.default import DEFAULT


@pytest.mark.parametrize(("pronoun", "expected"), [("her", "broken"), ("herself", "kept")])
def test_binding(pronoun, expected):
    m = mentions_of(f"[Ann/PROPN/2/nsubj/person] saw/VERB/0/root [{pronoun}/PRON/2/obj]")
    assert value(hard.binding, m, 1, 0) == expected


def test_binding_reaches_a_controlled_verb_but_not_another_clause():
    controlled = mentions_of("[Ann/PROPN/2/nsubj] wants/VERB/0/root to/PART/4/mark see/VERB/2/xcomp [her/PRON/4/obj]")
    assert value(hard.binding, controlled, 1, 0) == "broken"
    embedded = mentions_of("[Ann/PROPN/2/nsubj] knows/VERB/0/root Bo/PROPN/4/nsubj saw/VERB/2/ccomp [her/PRON/4/obj]")
    assert value(hard.binding, embedded, 1, 0) == "kept"


def test_nesting_spares_a_pronoun_in_a_relative_clause():
    assert value(hard.nesting, mentions_of("[[his/PRON/2/nmod:poss] son/NOUN/0/root]"), 1, 0) == "broken"
    m = mentions_of(
        "[a/DET/2/det man/NOUN/0/root who/PRON/4/nsubj sold/VERB/2/acl:relcl [his/PRON/6/nmod:poss] boat/NOUN/4/obj]"
    )
    assert value(hard.nesting, m, 1, 0) == "kept"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ilsa Verhoeven", "Teodor Verhoeven"], "broken"),
        (["Ilsa Verhoeven", "Ilsa Marsh"], "broken"),
        (["Ilsa", "Teodor"], "broken"),
        (["Ilsa Verhoeven", "Verhoeven"], "kept"),
        (["Ilsa Verhoeven", "I. Verhoeven"], "kept"),
        (["Ilsa Verhoeven", "Ilsa Maria Verhoeven"], "kept"),
        (["Benjamin Orr", "Ben Orr"], "kept"),
        (["Ilsa", "Verhoeven", "Ilsa Verhoeven"], "kept"),
    ],
)
def test_conflicting_names(names, expected):
    m = mentions_of(*(person(name, 0, "root") for name in names))
    assert value(surface.conflicting_names, m, 1, 0) == expected


def test_names_that_the_text_equates_do_not_conflict():
    m = mentions_of(f"{person('Ann Orr', 4, 'nsubj')} is/AUX/4/cop {person('Silver Quill', 0, 'root', 4)}")
    assert value(surface.conflicting_names, m, 1, 0) == "kept"


def test_an_acronym():
    m = mentions_of("[Harbour/PROPN/3/compound Pilots/PROPN/3/compound Union/PROPN/0/root]", "[HPU/PROPN/0/root]")
    assert value(surface.name_match, m, 1, 0) == "acronym"


def test_number_holds_only_against_a_singular_pronoun():
    m = mentions_of("[boats/NOUN/0/root/Plur]", "[team/NOUN/0/root]", "[it/PRON/0/root]", "[they/PRON/0/root]")
    assert [value(hard.number, m, *pair) for pair in ((2, 0), (2, 1), (3, 1))] == ["broken", "kept", "kept"]
    assert value(syntax.number_agreement, m, 3, 1) == "plural for a group"


def test_modifiers():
    phrase = "[the/DET/3/det {}/ADJ/3/amod boat/NOUN/0/root]"
    m = mentions_of(*map(phrase.format, ["red", "red", "blue", "other"]), "[the/DET/2/det boat/NOUN/0/root]")
    assert [value(syntax.modifiers, m, k, 0) for k in (1, 2, 3, 4)] == ["repeated", "replaced", "contrast", "dropped"]


@pytest.mark.parametrize(
    ("lang", "first", "second", "expected"),
    [
        ("en", "poodle", "dog", "hypernym"),
        ("en", "car", "automobile", "synonym"),
        ("en", "car", "idea", "none"),
        ("de", "Firma", "Betrieb", "synonym"),
        ("de", "Minister", "Politiker", "hypernym"),
    ],
)
def test_wordnet_relation(lang, first, second, expected):
    m = mentions_of(f"[{first}/NOUN/0/root]", f"[{second}/NOUN/0/root]", lang=lang)
    assert value(semantics.wordnet_relation, m, 1, 0) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [("Nazibunker/NOUN", "Bunkers/NOUN"), ("Straße/NOUN", "Strassen/NOUN"), ("Ziegler/PROPN", "Zieglers/PROPN")],
)
def test_german_heads_match_through_compounds_and_inflection(first, second):
    m = mentions_of(f"[{first}/0/root]", f"[{second}/0/root]", lang="de")
    assert value(surface.head_match, m, 1, 0) == "same word"


@pytest.mark.parametrize(
    ("phrase", "pronoun", "expected"),
    [
        ("das/DET/2/det Mädchen/NOUN/0/root/person", "sie/PRON/0/root", "kept"),
        ("das/DET/2/det Mädchen/NOUN/0/root/person", "es/PRON/0/root", "kept"),
        ("das/DET/2/det Mädchen/NOUN/0/root/person", "er/PRON/0/root", "broken"),
        ("das/DET/2/det Unternehmen/NOUN/0/root", "seinen/DET/0/det:poss", "kept"),
        ("die/DET/2/det Firma/NOUN/0/root", "seine/DET/0/det:poss", "broken"),
        ("die/DET/2/det Männer/NOUN/0/root/Plur", "ihren/DET/0/det:poss", "kept"),
    ],
)
def test_german_gender(phrase, pronoun, expected):
    assert value(hard.grammatical_gender, mentions_of(f"[{phrase}]", f"[{pronoun}]", lang="de"), 1, 0) == expected


def test_the_default_has_described_features_of_all_four_groups():
    features = DEFAULT.link_features
    assert {feature.group for feature in features} == {"surface", "syntax", "semantics", "salience"}
    assert all(feature.description.endswith(".") for feature in (*features, *DEFAULT.new_features, *DEFAULT.hard))


def test_a_singular_pronoun_is_not_two_people():
    m = mentions_of("[[Ann/PROPN/4/nsubj/person] and/CCONJ/3/cc [Bo/PROPN/1/conj]] met/VERB/0/root [her/PRON/4/obj]")
    assert [value(hard.number, m, 3, j) for j in (0, 1)] == ["broken", "kept"]
