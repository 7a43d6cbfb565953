"""Sheets for labelling."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import COREFUD

from anaphor import InputError, formats
from anaphor.formats.offsets import marked_text

TEXT = """=== text 1: story
[[Ann{2}] and [Bo{3}]]{1} sold [[her{5}] old boat{4}] to a friend. {q1}"[We{6}] miss [it{7}],"{/q1} [she{8}] told him.
=== chains 1
"""


def chains(document):
    return [
        [document.text[slice(*document.offsets(span.start, span.end))] for span in chain] for chain in document.chains
    ]


def read(file, content):
    [document] = formats.read(file("a.sheet", content))
    return document


@pytest.mark.parametrize("save", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_a_filled_sheet_is_read(file, save):
    document = read(
        file, save(TEXT + "both: 1, 6\nAnn: 2 5 8 q1\n# a note\n4=[old boat] 7\n4+[a friend] 8+[him] >q1\n")
    )
    assert document.text == 'Ann and Bo sold her old boat to a friend. "We miss it," she told him.'
    assert chains(document) == [["Ann and Bo", "We"], ["Ann", "her", "she"], ["old boat", "it"], ["a friend", "him"]]
    assert [document.tokens.forms[chain[0].head] for chain in document.chains[:3]] == ["Ann", "Ann", "boat"]
    [quotation] = document.quotations
    assert (quotation.speaker, quotation.addressee) == (document.chains[1][0], document.chains[3][0])


def test_a_long_phrase_and_a_missed_quotation(file):
    document = read(file, TEXT + "4=[her ... friend] 7\n8 8+q[she ... him.]")
    assert chains(document)[0] == ["her old boat to a friend", "it"]
    assert document.text[slice(*document.offsets(*document.quotations[1][:2]))] == "she told him."


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("1 6\n2 55", "line 5: 55: this text has no number 55"),
        ("2 5\n8 5", "line 5: 5: this is listed in line 4 already"),
        ("2 q1\n3 q1", "line 5: q1: this is listed in line 4"),
        ("4=[a friend]", "line 4: .*does not have these words around the number 4"),
        ("4+[a foe]", "line 4: .*does not have these words near"),
        ("2 five", "line 4: five: expected a number"),
        ("q1", "line 4: a quotation's speaker or addressee needs a mention"),
        ("=== chains 2", "line 4: no text 2 stands above"),
    ],
)
def test_a_wrong_answer_is_an_error_with_its_line(file, answers, message):
    with pytest.raises(InputError, match=f"a.sheet, {message}"):
        read(file, TEXT + answers)


@pytest.mark.parametrize("text", ["[a{1}", "a{1}]", "[a]", "[a{1}] [b{1}]", "{q1}a", "[{1}]", "a } b"])
def test_damaged_marks_are_an_error(file, text):
    with pytest.raises(InputError, match=r"a\.sheet, line 2: "):
        read(file, f"=== text 1: a\n{text}\n=== chains 1\n")


@given(st.lists(st.sampled_from(["[", "]", "{1}", "\\", "\n", "=== chains 1", "# x", " ", "é", "q"]), max_size=12))
def test_any_text_comes_back_as_it_was(tmp_path_factory, pieces):
    text, path = "Ann " + "".join(pieces) + " she" + "".join(pieces), tmp_path_factory.getbasetemp() / "any.sheet"
    pronoun = text.index(" she") + 1
    formats.write([marked_text("a", text, [[(0, 3), (pronoun, pronoun + 3)]])], path)
    [document] = formats.read(path)
    assert (document.text, chains(document)) == (text, [["Ann", "she"]])


def test_annotation_survives_the_way_through_a_sheet(run, file):
    file("a.conllu", COREFUD)
    assert run("convert", "a.conllu", "-o", "a.sheet").returncode == 0
    report = json.loads(run("score", "a.conllu", "a.sheet", "--json").stdout)
    assert report["conll"] == 1


def test_a_sheet_offers_more_than_the_model_links(run, file, tmp_path):
    file("a.txt", "Die Ministerin Ute Brandl lobte Brandenburgs Schulen und Kitas. Darüber freute sie sich.")
    assert (
        run("resolve", "a.txt", "-o", "a.sheet").returncode
        == run("resolve", "a.txt", "--blank", "-o", "b.sheet").returncode
        == 0
    )
    [filled], [blank] = formats.read(tmp_path / "a.sheet"), formats.read(tmp_path / "b.sheet")
    assert (any("sie" in chain for chain in chains(filled)), blank.chains) == (True, ())
    offered = {blank.text[slice(*blank.offsets(span.start, span.end))] for span in blank.candidates}
    assert offered >= {"Ute Brandl", "Brandenburgs", "Brandenburgs Schulen und Kitas", "Kitas", "Darüber", "lobte"}
    assert "--blank applies only" in run("resolve", "a.txt", "--blank").stderr
