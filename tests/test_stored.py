"""What users stored, with this release or an earlier one, still opens and works."""

import json
import pickle
from pathlib import Path

import pytest

import anaphor

TEXTS = [
    "Ilsa Verhoeven sold her boat. She regrets it.\n\nBen Orr runs a mill, and he lives in it.",
    "Der Arzt suchte seinen Hut. Ute Brandl half ihm im Garten.",
    "Ben Orr lost his keys on the way to the station.\n\nUte Brandl sucht seit Tagen ihren Hund. Sie findet ihn nicht.",
]


@pytest.mark.parametrize("scheme", ["ontonotes", "gum"])
@pytest.mark.parametrize("text", TEXTS)
def test_a_result_from_json_rewrites_and_shows_as_the_original(text, scheme):
    result = anaphor.load(scheme=scheme)(text)
    stored = anaphor.Result.from_json(result.to_json())
    assert stored.rewrite().edits
    for options in ({}, {"per": "sentence"}, {"per": "paragraph", "annotate": True}, {"descriptions": True}):
        assert stored.rewrite(**options) == result.rewrite(**options)
    if scheme == "ontonotes":
        assert stored.to_html() == result.to_html()
    assert stored.explain(stored.entities[0].mentions[1]).candidates


def test_an_edited_result_is_obeyed_and_gets_no_invented_reasons(resolver):
    row = resolver("Ben met Tom. He waved.", mentions=[(0, 3), (8, 11), (13, 15)]).to_dict()
    first, pronoun = row["entities"][0]["mentions"]
    other = {"Ben": (8, 11, "Tom"), "Tom": (0, 3, "Ben")}[first["text"]]
    first |= {"start": other[0], "end": other[1], "text": other[2], "head": list(other[:2])}
    pronoun["confidence"], row["entities"][0]["name"] = 1.0, other[2]
    edited = anaphor.Result.from_dict(row)
    assert edited.rewrite().text == f"Ben met Tom. {other[2]} waved."
    assert "waved" in edited.to_html()
    with pytest.raises(anaphor.InputError, match="holds no reasons"):
        edited.explain((13, 15))


def test_a_pickled_result_rewrites_and_explains(resolver):
    result = resolver(TEXTS[0])
    again = pickle.loads(pickle.dumps(result))
    assert (again.rewrite(), again.explain((20, 23))) == (result.rewrite(), result.explain((20, 23)))


def test_the_rows_of_the_last_release_open_whole():
    """Commit c3ccd1b wrote these rows, and rewrote them to these texts."""
    rows = (Path(__file__).parent / "stored" / "results-c3ccd1b.jsonl").read_bytes().splitlines()
    rewritten = [
        "Ilsa Verhoeven sold Ilsa Verhoeven's boat. Ilsa Verhoeven regrets Ilsa Verhoeven's boat.\n\n"
        "Ben Orr runs a mill, and Ben Orr lives in the mill.",
        "Der Arzt suchte den Hut des Arztes. Ute Brandl half dem Arzt im Garten.",
    ]
    for row, text in zip(rows, rewritten, strict=True):
        stored = anaphor.Result.from_json(row.decode())
        assert stored.to_dict() == json.loads(row) | {"quotations": []}
        assert stored.rewrite(threshold=0.55).text == text
        assert stored.entities[0].name in stored.to_html()


@pytest.mark.parametrize("name", ["default", "versley", "soon", "uryupina"])
def test_a_model_folder_of_format_1_opens(released, name):
    folder = released / "systems" / "models" / name
    assert json.loads((folder / "model.json").read_bytes())["format"] == 1
    result = anaphor.load(folder)("Velmora Group makes pumps. Last year Velmora Group moved to Leith.")
    assert [mention.text for mention in result.entities[0].mentions] == ["Velmora Group"] * 2


def test_a_folder_of_format_1_keeps_its_weights_and_still_knows_who_speaks(released):
    from anaphor.models.folder import open_model

    folder = released / "systems" / "models" / "default"
    stored, read = (
        json.loads((folder / "rankers.json").read_bytes())["gum"]["de"],
        open_model(folder).rankers["gum"]["de"].to_dict(),
    )
    assert (read["scale"], read["new"], read["calibration"]["lines"]) == (
        stored["trust"],
        stored["new"],
        stored["calibration"]["lines"],
    )
    assert stored["link"].items() <= read["link"].items()
    entities = anaphor.load(folder)('"I owe you a pound," Nora said to Paul.').entities
    assert [[mention.text for mention in entity.mentions] for entity in entities] == [["I", "Nora"], ["you", "Paul"]]
