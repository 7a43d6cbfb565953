"""A model folder: JSON and ONNX files, and nothing that runs as code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from anaphor.analysis.subwords import Subwords
from anaphor.errors import ModelError
from anaphor.lang import LANGUAGES
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Wiring
from anaphor.systems.default import DEFAULT

FORMAT = 1
SHIPPED = Path(__file__).parent / "models"
MANIFEST = "model.json"

Rankers = Mapping[str, Mapping[str, Ranker]]
"""By scheme, then by language."""


@dataclass(frozen=True)
class ModelFolder:
    """All of a model but its networks, which lie in `path`."""

    path: Path
    encoder: Mapping[str, int]
    """The encoder's dimensions."""
    subwords: Subwords
    rankers: Rankers

    def write(self) -> None:
        """Write the JSON files, the manifest last."""
        files = {
            "vocabulary.json": [(piece, round(score, 4)) for piece, score in self.subwords.vocabulary],
            "rankers.json": rankers_to_dict(self.rankers),
            MANIFEST: {"format": FORMAT, "encoder": dict(self.encoder), "wiring": _describe(DEFAULT.wiring)},
        }
        for name, content in files.items():
            (self.path / name).write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


def open_model(model: str | PathLike[str]) -> ModelFolder:
    """A shipped model by its name, or a folder."""
    shipped = sorted(path.parent.name for path in SHIPPED.glob(f"*/{MANIFEST}"))
    path = SHIPPED / model if model in shipped else Path(model).absolute()
    if not path.is_dir():
        raise ModelError(f"{model}: neither a folder nor the name of a model ({', '.join(shipped)})")
    if not (path / MANIFEST).is_file():
        raise ModelError(f"{model}: not a model folder: it has no {MANIFEST}")
    file = path / MANIFEST
    try:
        manifest = json.loads(file.read_bytes())
        if manifest["format"] > FORMAT:
            raise ModelError(f"{file}: the model has format {manifest['format']}, which needs a newer anaphor")
        if manifest["wiring"] != _describe(DEFAULT.wiring):
            raise ModelError(f"{file}: the model's networks were trained on other features than this anaphor has")
        encoder = manifest["encoder"]
        file = path / "vocabulary.json"
        subwords = Subwords(json.loads(file.read_bytes()))
        file = path / "rankers.json"
        rankers = rankers_from_dict(json.loads(file.read_bytes()))
    except FileNotFoundError:
        raise ModelError(f"{file}: the model is incomplete: this file is missing") from None
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"{file}: the model is damaged: {type(error).__name__}: {error}") from error
    return ModelFolder(path, encoder, subwords, rankers)


def rankers_to_dict(rankers: Rankers) -> dict[str, Any]:
    """The content of `rankers.json`."""
    return {scheme: {lang: ranker.to_dict() for lang, ranker in own.items()} for scheme, own in rankers.items()}


def rankers_from_dict(stored: Mapping[str, Any]) -> Rankers:
    """The reverse of `rankers_to_dict`. A language without a ranker follows the network."""
    return {
        scheme: {lang: Ranker.from_dict(DEFAULT, own.get(lang, {})) for lang in LANGUAGES}
        for scheme, own in stored.items()
    }


def _describe(wiring: Wiring) -> dict[str, Any]:
    return {network: [[f.name, len(f.values)] for f in features] for network, features in vars(wiring).items()}
