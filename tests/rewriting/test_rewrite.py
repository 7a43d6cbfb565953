"""Rewriting through the shipped model."""

import json
import pickle
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphor

TEXT = "Ilsa Verhoeven lost her key. She called her son.\n\nShe was late, and she’ll be late again."


def test_edits_map_to_the_input_and_all_else_is_kept(resolver):
    rewritten = resolver(TEXT).rewrite()
    assert rewritten.text.endswith("\n\nIlsa Verhoeven was late, and Ilsa Verhoeven will be late again.")
    assert [TEXT[edit.start : edit.end] for edit in rewritten.edits] == ["her", "She", "her", "She", "she’ll"]
    assert rewritten.edits[0] == anaphor.Edit(20, 23, "Ilsa Verhoeven’s", 0)


@pytest.mark.parametrize(
    ("per", "replaced"),
    [
        ("sentence", [29, 50]),
        ("paragraph", [50]),
        ([(0, 29), (33, len(TEXT))], [40]),
        (["lost her key. She", "She called her son."], [20, 29]),
    ],
)
def test_only_the_first_in_each_unit(resolver, per, replaced):
    assert [edit.start for edit in resolver(TEXT).rewrite(per=per).edits] == replaced


def test_a_chunk_can_be_taken_from_the_rewritten_text(resolver):
    assert resolver(TEXT).rewrite(per=[(29, 48)]).between(29, 48) == "Ilsa Verhoeven called her son."


@pytest.mark.parametrize("per", ["page", ["no such words"], [(5, 500)], [7]])
def test_bad_units(resolver, per):
    with pytest.raises(anaphor.InputError, match="per: "):
        resolver(TEXT).rewrite(per=per)


def test_annotating(resolver):
    text = resolver(TEXT).rewrite(annotate=True).text
    assert text.startswith("Ilsa Verhoeven lost her [Ilsa Verhoeven] key.")
    assert text.endswith("she’ll [Ilsa Verhoeven] be late again.")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("When she reached the pier, Odile Brant bought a ticket.", "When Odile Brant reached the pier, "),
        ("did you see what marco posted? he said he's moving", "marco said marco is moving"),
        ("Lena and Tom bought a house. They painted it green.", "Lena and Tom painted the house green."),
        ("Ann Orr met Bo Lind in Oslo. They married a year later.", "Ann Orr and Bo Lind married"),
        ("Herr Albers rief an. Frau Kern dankte ihm.", "dankte Herrn Albers."),
    ],
)
def test_kinds_of_text(resolver, text, wanted):
    assert wanted in resolver(text).rewrite().text


def test_a_name_is_taken_from_inside_an_apposition(resolver):
    """The model is unsure of this link, so the default threshold would leave the pronoun as it is."""
    result = resolver("My colleague, Priya Raman (our engineer), said that she was ill.")
    assert result.rewrite(threshold=0).text.endswith("said that Priya Raman was ill.")


def test_a_plural_has_its_two_people_as_parts_and_joins_neither(resolver):
    ann, bo, they = resolver("Ann Orr met Bo Lind in Oslo. They married a year later.").entities
    assert (they.parts, they.name, [m.text for m in they.mentions]) == (
        (ann.id, bo.id),
        "Ann Orr and Bo Lind",
        ["They"],
    )


def test_a_pickled_result_can_be_rewritten_and_explained(resolver):
    result = resolver(TEXT)
    again = pickle.loads(pickle.dumps(result))
    assert (again.rewrite(), again.explain((20, 23))) == (result.rewrite(), result.explain((20, 23)))


PIECES = "Ann Orr|she|her|his|it|he's|they|the dog|Hans|sein|ihrem|dessen|Haus|dem|er|sie|und|and|zum|,|.|\"|(|:|'s|\n"


@pytest.mark.parametrize("lang", ["en", "de"])
def test_any_text_is_rewritten_in_place(lang):
    resolver = anaphor.load(lang=lang, singletons=True)

    @given(st.lists(st.sampled_from(PIECES.split("|")), max_size=25).map(" ".join), st.booleans())
    def check(text, annotate):
        rewritten = resolver(text).rewrite(descriptions=True, annotate=annotate, threshold=0)
        for edit in reversed(rewritten.edits):
            text = text[: edit.start] + edit.text + text[edit.end :]
        assert text == rewritten.text

    check()


def test_the_command_line(run, file, tmp_path):
    file("a.txt", " Ben lost his keys.\r\n")
    assert run("rewrite", "a.txt", "-o", "b.txt").returncode == 0
    assert (tmp_path / "b.txt").read_bytes() == b" Ben lost Ben's keys.\r\n"
    row = json.dumps({"id": 4, "text": "Ben lost his keys. He swore.", "parts": ["Ben lost his keys.", "He swore."]})
    done = run("rewrite", "--to", "jsonl", "--chunks-field", "parts", stdin=row + '\n{"text": "Hi"}')
    assert json.loads(done.stdout) == {
        "id": 4,
        "rewritten": "Ben lost his keys. Ben swore.",
        "edits": [{"start": 19, "end": 21, "text": "Ben", "entity": 0}],
        "rewritten_chunks": ["Ben lost his keys.", "Ben swore."],
        "parts": ["Ben lost his keys.", "He swore."],
    }
    assert "line 2: the field 'parts' must be a list" in done.stderr


def test_most_of_the_cases_pass(shared, resolver, monkeypatch):
    """The threshold is fixed, so that this tests the links and the wording, and not how cautious the default is."""
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[2] / "benchmarks"), *sys.path])
    from rewriting import passes

    cases = [json.loads(line) for line in (shared / "cases.jsonl").read_bytes().splitlines()]
    failed = [case["kind"] for case in cases if not passes(case, resolver(case["text"]), 0.55)]
    assert len(failed) <= len(cases) / 7, failed
