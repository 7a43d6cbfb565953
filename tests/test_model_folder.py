import json
import shutil

import pytest

import anaphor
from anaphor.models.folder import FORMAT, SHIPPED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED / "default", tmp_path / "model")


def test_a_copy_loads(folder, resolver):
    text = "Ann lost her key."
    assert anaphor.load(folder)(text) == resolver(text)


def test_the_shipped_model_is_data_alone():
    assert {file.suffix for file in (SHIPPED / "default").iterdir()} == {".json", ".onnx"}


def test_a_newer_format(folder):
    (folder / "model.json").write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(anaphor.ModelError, match="needs a newer anaphor"):
        anaphor.load(folder)


@pytest.mark.parametrize("name", ["model.json", "vocabulary.json", "rankers.json", "links.onnx"])
def test_a_damaged_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(anaphor.ModelError, match=f"{name}: the model is damaged"):
        anaphor.load(folder)


def test_a_changed_weight_is_noticed(folder):
    data = bytearray((folder / "encoder.onnx").read_bytes())
    data[len(data) // 2] ^= 1
    (folder / "encoder.onnx").write_bytes(data)
    with pytest.raises(anaphor.ModelError, match=r"encoder\.onnx: the model is damaged"):
        anaphor.load(folder)


@pytest.mark.parametrize("name", ["vocabulary.json", "encoder.onnx"])
def test_a_missing_file_is_named(folder, name):
    (folder / name).unlink()
    with pytest.raises(anaphor.ModelError, match=f"{name}: the model is incomplete"):
        anaphor.load(folder)
