import json

import numpy as np
import pytest

import anaphor
from anaphor import corpora
from anaphor.lexicon import genders, wordnet
from anaphor.training import lexicons
from anaphor.training.examples import excerpt
from anaphor.training.material import Material, hold_back, read_material

ARCHIVES = ["en-gum", "en-litbank", "en-litbank-original", "en-tne", "en-gap", "en-ewt", "de-ud-gsd", "de-ud-pud"]


@pytest.fixture(scope="module")
def folder(unpack):
    [folder] = {unpack(name).parent for name in [*ARCHIVES, "de-gerdracor-coref", "de-klexikon", "en-onestop"]}
    return folder


@pytest.fixture(scope="module")
def material(folder):
    return read_material(folder)


def test_the_recipe_runs_from_the_pretrained_encoder_to_a_model(folder, material, tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="needs the train extra")
    from anaphor.training import large_encoder, loop, recipe, schooling, stages

    def opening(example):
        opens = example.words.opens_sentence
        return excerpt(example, 0, 20 if opens is None else np.append(np.flatnonzero(opens)[1:2], len(opens))[0])

    little = Material(**{name: list(map(opening, examples[:4])) for name, examples in vars(material).items()})
    monkeypatch.setattr(recipe, "read_material", lambda _: little)
    english, german = ([(own, ("ontonotes", "gum")) for own in examples] for examples in (little.gap, little.drama))
    for name, lessons in (("first", english), ("second", english), ("german", german)):
        monkeypatch.setattr(schooling, f"{name}_lessons", lambda *_, lessons=lessons: lessons)
    for language in ("en", "de"):
        monkeypatch.setitem(large_encoder.ENCODERS, language, large_encoder.ENCODERS["en"]._replace(layers=7))
    monkeypatch.setattr(stages, "_TWIN_RATES", (1e-4, 0.0))
    seen = []
    run = loop.Run(tmp_path / "work", device="cpu", report=lambda stage, *_: seen.append(stage))
    recipe.rebuild(folder, tmp_path / "model", run, epochs=0.2)
    assert list(dict.fromkeys(seen)) == [
        *("syntax", "links", "final", "teacher-heads", "teacher", "first-labels", "student"),
        *("teacher-phrases", "teacher-all", "labels", "german-heads", "german-teacher", "german-labels"),
        *("twins-1a", "twins-1b"),
    ]
    assert len(anaphor.load(tmp_path / "model")("Ann lost her key.").tokens) == 5


def test_the_shipped_model_learns_only_from_what_may_ship(folder, material):
    gum, novels = {example.id for example in material.gum}, {example.id for example in material.litbank}
    assert (len(gum), len(novels)) == (128, 79)
    assert not {corpora.gum.genre(name) for name in gum} & corpora.gum.NON_COMMERCIAL
    scored = {
        d.id
        for name in ("gum", "litbank")
        for split in ("dev", "test")
        for d in corpora.read(name, folder / name, split)
    }
    assert not (gum | novels) & {*scored, corpora.litbank.KEPT_UNSEEN}
    assert "r569" not in {example.id for example in material.tne}
    seen, held = ({example.id for example in part} for part in hold_back(material.litbank))
    assert (seen | held, seen & held) == (novels, set())


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_shipped_wordnets_are_what_the_recipe_makes(unpack, language):
    if language == "en":
        compiled = lexicons.compile_wordnet(unpack("wordnet-en"))
    else:
        compiled = lexicons.compile_thesaurus(next(unpack("wordnet-de-openthesaurus").rglob("th_de_DE_v2.dat")))
    with np.load(wordnet.file(language)) as shipped:
        assert [name for name, array in compiled.items() if not np.array_equal(array, shipped[name])] == []


def test_the_shipped_first_names_are_what_the_recipe_makes(unpack):
    assert lexicons.compile_first_names(unpack("names-census")) == json.loads(genders.file("first-names").read_bytes())


def test_noun_genders_come_from_articles():
    text = "Eine alte Mühle steht im Tal. Zur Mühle führt ein Weg durch das Tal. Den Weg kennen nur den Kindern."
    assert lexicons.compile_noun_genders([text]) == {"feminine": ["mühle"], "neuter": ["tal"], "masculine": ["weg"]}
