"""Reading a few synsets of our own in GermaNet's XML."""

from dataclasses import replace

import pytest
from written_out import parse

from anaphor import InputError
from anaphor.lang import GERMAN
from anaphor.lexicon.germanet import GermaNet
from anaphor.mentions.detection import given
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree

BANKS = [("Bank", sense, "Artefakt") for sense in (4, 2, 6, 1, 5, 3)]
NOUNS = [("Frau", 1, "Mensch"), ("Passantin", 1, "Mensch"), ("Fußgängerin", 1, "Mensch"), ("PKW", 1, "Artefakt")]
NOUNS += [("GmbH", 1, "Gruppe"), ("Schlossstraße", 1, "Ort"), ("Essen", 2, "Nahrung"), *BANKS]


def synsets(category, entries):
    return "<synsets>{}</synsets>".format(
        "".join(
            f'<synset id="{word}{sense}" category="{category}" class="{kind}"><lexUnit id="l{word}{-sense}" '
            f'sense="{sense}" source="core" namedEntity="no" artificial="no" styleMarking="no">'
            f"<orthForm>{word}</orthForm></lexUnit></synset>"
            for word, sense, kind in entries
        )
    )


@pytest.fixture
def folder(file):
    file("gn/nomen.Mensch.xml", synsets("nomen", NOUNS))
    file("gn/verben.Verbrauch.xml", synsets("verben", [("essen", 1, "Verbrauch")]))
    relations = "".join(
        f'<con_rel name="has_hypernym" from="{lower}1" to="{upper}1" dir="revert" inv="has_hyponym"/>'
        for lower, upper in (("Fußgängerin", "Passantin"), ("Passantin", "Frau"))
    )
    return file("gn/gn_relations.xml", f"<relations>{relations}</relations>").parent


def test_senses_come_in_the_order_of_their_numbers(folder):
    assert GermaNet(folder).senses("bank") == [f"Bank{number}" for number in range(1, 7)]


def test_nouns_are_found_in_any_letter_case_and_verbs_are_not(folder):
    net = GermaNet(folder)
    found = [net.senses(lemma) for lemma in ("pkw", "gmbh", "schlossstrasse", "essen", "x")]
    assert found == [["PKW1"], ["GmbH1"], ["Schlossstraße1"], ["Essen2"], []]


def test_it_stands_in_for_the_shipped_wordnet(folder):
    net = GermaNet(folder)
    tree, spans = parse("[Fußgängerin/NOUN/0/root]", "[Frau/NOUN/0/root]", lang="de")
    tree = Tree(tree.analysis, replace(GERMAN, wordnet=lambda: net))
    assert Mentions(tree, given(tree, spans)).senses.semantic_class.names() == ["person", "person"]
    assert net.hypernyms(net.senses("fussgängerin")[0]) == ["Passantin1"]


def test_the_makers_library_reads_the_same_from_these_files(folder):
    theirs, ours = pytest.importorskip("germanetpy.germanet").Germanet(str(folder)), GermaNet(folder)
    for word, _, _ in NOUNS:
        synsets = theirs.get_synsets_by_orthform(word)
        assert {own.id for own in synsets} == set(ours.senses(word.lower()))
        assert all({above.id for above in own.direct_hypernyms} == set(ours.hypernyms(own.id)) for own in synsets)


def test_a_wrong_or_damaged_folder_is_an_error(folder):
    with pytest.raises(InputError, match=r"it has no gn_relations\.xml"):
        GermaNet(folder.parent)
    (folder / "nomen.Mensch.xml").write_text("<synsets>")
    with pytest.raises(InputError, match=r"nomen\.Mensch\.xml, line 1: not XML"):
        GermaNet(folder)
