"""Each recipe of the package, whole, at a tiny scale; and what they may learn from."""

import json
import re
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

import anaphor
from anaphor import corpora
from anaphor.analysis.words import split_words
from anaphor.corpora import labelled
from anaphor.lang import ENGLISH
from anaphor.models.folder import SHIPPED, open_model
from anaphor.training.recipe import RECIPES, read_recipe
from anaphor.training.sources import SOURCES

pytest.importorskip("torch", reason="needs the train extra")

from anaphor.training.building import hold_out
from anaphor.training.export import restore

WIDTH, INNER, LAYERS = 32, 64, 3


@pytest.fixture(scope="module")
def small_encoder(tmp_path_factory):
    """A RoBERTa with random weights, in the files in which its makers would publish it."""
    folder, random = tmp_path_factory.mktemp("encoder"), np.random.default_rng(0)
    vocabulary = json.loads((SHIPPED / "default" / "vocabulary.json").read_bytes())
    tables = {"word": len(vocabulary), "position": 514, "token_type": 1}
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, WIDTH) for name, rows in tables.items()}
    matrices = dict.fromkeys(["attention.self.query", "attention.self.key", "attention.self.value"], (WIDTH, WIDTH))
    matrices |= {
        "attention.output.dense": (WIDTH, WIDTH),
        "intermediate.dense": (INNER, WIDTH),
        "output.dense": (WIDTH, INNER),
    }
    matrices |= {"attention.output.LayerNorm": (WIDTH,), "output.LayerNorm": (WIDTH,)}
    parts = {f"encoder.layer.{k}.{name}": own for k in range(LAYERS) for name, own in matrices.items()}
    for name, shape in (parts | {"embeddings.LayerNorm": (WIDTH,)}).items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    weights = {name: random.normal(name.endswith("Norm.weight"), 0.1, shape) for name, shape in shapes.items()}
    save_file(
        {f"roberta.{name}": own.astype(np.float32) for name, own in weights.items()}, folder / "model.safetensors"
    )
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    (folder / "config.json").write_text(
        json.dumps({"hidden_size": WIDTH, "num_attention_heads": 2, "intermediate_size": INNER})
    )
    return folder


def train(run, file, corpora_folder, name, changes, *options):
    recipe = (RECIPES / f"{name}.toml").read_text()
    for key, value in changes.items():
        recipe = re.sub(rf"(?m)^{key} = .*", f"{key} = {json.dumps(value)}", recipe, count=1)
    recipe = re.sub(r"(?m)^(gum|labelled-de-written) = 0\.\d+$", r"\1 = 0.5", recipe)
    done = run(
        "train", "--corpora", corpora_folder, "--recipe", file("r.toml", recipe), "-o", "model", "--sample", 2, *options
    )
    assert done.returncode == 0, done.stderr
    return list(dict.fromkeys(re.findall(r"(?m)^anaphor: ([\w -]+)[:,]", done.stderr)))


def test_the_default_recipe_runs_from_the_pretrained_encoder_to_a_model(run, file, corpora_folder, tmp_path):
    steps = train(run, file, corpora_folder, "default", {"layers": 2}, "--epochs", 0.1)
    assert [step for step in steps if " " not in step] == ["syntax", "links", "labelling", "distillation"]
    assert steps[-1] == "reading held out"
    model = open_model(tmp_path / "model")
    assert (model.encoder["layers"], model.encoder["inner"]) == (2, 768)
    assert len(anaphor.load(tmp_path / "model")("Ann lost her key.").tokens) == 5


def test_the_refit_recipe_keeps_the_networks_and_changes_the_rest(run, file, corpora_folder, tmp_path):
    train(run, file, corpora_folder, "refit", {})
    same = {
        own.name
        for own in (tmp_path / "model").iterdir()
        if own.read_bytes() == (SHIPPED / "default" / own.name).read_bytes()
    }
    assert ("encoder.onnx" in same, "rankers.json" in same) == (True, False)


def test_the_tune_recipe_trains_the_shipped_networks_further(run, file, corpora_folder, tmp_path):
    assert train(run, file, corpora_folder, "tune", {}, "--epochs", 0.3)[0] == "annotation"
    assert (tmp_path / "model" / "links.onnx").read_bytes() != (SHIPPED / "default" / "links.onnx").read_bytes()


def test_the_large_recipe_makes_a_model_whose_encoder_is_installed_apart(
    run, file, corpora_folder, small_encoder, tmp_path, monkeypatch
):
    monkeypatch.setenv("ANAPHOR_CACHE", str(tmp_path / "cache"))
    changes = {"name": str(small_encoder), "layers": LAYERS, "frozen_layers": 2, "window": 64, "context": 16}
    train(run, file, corpora_folder, "large", changes, "--epochs", 0.4, "--processes", 2)
    model, text = open_model(tmp_path / "model"), "Ann lost her key. " * 40
    window = next(model.subwords.windows(split_words(text, ENGLISH.spelling)))
    trained_on, runs = restore(model, tmp_path).frozen(window["pieces"]), model.analyser().frozen(window["pieces"])
    np.testing.assert_allclose(trained_on, runs, atol=0.03)
    result = anaphor.load(tmp_path / "model")(text)

    shutil.rmtree(tmp_path / "cache")
    assert f"run: anaphor download {tmp_path / 'model'}" in run("resolve", "--model", "model", stdin=text).stderr
    file("other/model.safetensors", "not these weights")
    assert "this is not the file of" in run("download", "model", "--from", "other").stderr
    assert run("download", "model", "--from", small_encoder).returncode == 0
    assert anaphor.load(tmp_path / "model")(text) == result


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("start = ", "Invalid value"),
        ('start = "default"\nspeed = 1\n[fitting]\nheld_out = {}', "unexpected keyword argument 'speed'"),
        ('start = "default"\n[fitting]\nheld_out = { pcc = 0.1 }', "'pcc' is not one of"),
        ("[fitting]\nheld_out = {}", "either an encoder or a model"),
    ],
)
def test_a_wrong_recipe_is_refused(file, content, message):
    with pytest.raises(anaphor.InputError, match=f"r.toml: not a recipe: .*{message}"):
        read_recipe(file("r.toml", content))


def test_shipped_models_learn_only_from_what_may_ship(corpora_folder):
    ids = {name: {own.id for own in SOURCES[name].read(corpora_folder)} for name in ("gum", "litbank", "tne")}
    assert len(ids["gum"]) == 128
    assert not {corpora.gum.genre(name) for name in ids["gum"]} & corpora.gum.NON_COMMERCIAL
    scored = {own.id for name in ("gum", "litbank") for own in corpora.read(name, corpora_folder / name, "dev", "test")}
    assert not (ids["gum"] | ids["litbank"]) & {*scored, corpora.litbank.KEPT_UNSEEN}
    sources = [
        row["source"]
        for row, _ in labelled.rows(corpora_folder / "labelled")
        if row["split"] == "dev" and "source" in row
    ]
    assert not ids["tne"] & {"r569", *(f"r{own['document']}" for own in sources if own["corpus"] == "tne")}
    seen, held = ({own.id for own in part} for part in hold_out(list(SOURCES["litbank"].read(corpora_folder)), 0.1))
    assert (seen | held, seen & held, len(held)) == (ids["litbank"], set(), 7)
