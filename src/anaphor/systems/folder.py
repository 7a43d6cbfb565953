"""A model folder: JSON and ONNX files, and nothing that runs as code."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.graphs import NAMES, OnnxGraphs
from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.subwords import Subwords
from anaphor.analysis.threads import available_cores
from anaphor.errors import ModelError
from anaphor.linking.closest_first import PairClassifier
from anaphor.linking.ranker import Ranker, System
from anaphor.linking.shortlist import Wiring
from anaphor.systems.default import DEFAULT
from anaphor.systems.uryupina import SOON, URYUPINA
from anaphor.systems.versley import VERSLEY

FORMAT = 1
SYSTEMS = {system.name: system for system in (DEFAULT, VERSLEY, SOON, URYUPINA)}
SHIPPED = Path(__file__).parent / "models"
MANIFEST = "model.json"
_CHECKED = ("vocabulary.json", *(f"{name}.onnx" for name in NAMES))

Rankers = Mapping[str, Mapping[str, Ranker | PairClassifier]]
"""By scheme, then by language."""


@dataclass(frozen=True)
class ModelFolder:
    """All of a model but its networks, which lie in `path`."""

    path: Path
    encoder: Mapping[str, int]
    """The encoder's dimensions."""
    subwords: Subwords
    rankers: Rankers

    def analyser(self, threads: int | None = None) -> Analyser:
        """Load the networks, to run on so many threads or on all available cores."""
        return Analyser(OnnxGraphs(self.path, threads or available_cores()), self.subwords)

    def write(self) -> None:
        """Write the JSON files beside the networks."""
        _write(self.path / "vocabulary.json", [(piece, round(score, 4)) for piece, score in self.subwords.vocabulary])
        checksums = {name: zlib.crc32((self.path / name).read_bytes()) for name in _CHECKED}
        manifest = {"encoder": dict(self.encoder), "wiring": _describe(DEFAULT.wiring), "checksums": checksums}
        write_rankers(self.path, self.rankers, manifest)


def write_rankers(path: Path, rankers: Rankers, manifest: Mapping[str, Any]) -> None:
    """Write the rankers and, last, the manifest. One with "networks" borrows those of that shipped model."""
    _write(path / "rankers.json", rankers_to_dict(rankers))
    _write(path / MANIFEST, {"format": FORMAT, "system": system_of(rankers).name, **manifest})


def system_of(rankers: Rankers) -> System:
    """The system that all rankers of a model share."""
    return next(ranker.system for own in rankers.values() for ranker in own.values())


def _write(file: Path, content: object) -> None:
    file.write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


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
        system, file = SYSTEMS[manifest["system"]], path / "rankers.json"
        rankers = rankers_from_dict(system, json.loads(file.read_bytes()))
        if not rankers or not set(rankers) <= set(SCHEMES):
            raise ValueError("its schemes are not known")
        file = path / MANIFEST
        if "networks" in manifest:
            return replace(open_model(shipped[shipped.index(manifest["networks"])]), rankers=rankers)
        if manifest["wiring"] != _describe(DEFAULT.wiring):
            raise ModelError(f"{file}: the model's networks were trained on other features than this anaphor has")
        encoder, checksums = manifest["encoder"], [manifest["checksums"][name] for name in _CHECKED]
        for file, checksum in zip((path / name for name in _CHECKED), checksums, strict=True):
            if zlib.crc32(file.read_bytes()) != checksum:
                raise ModelError(f"{file}: the model is damaged: this file has changed since it was written")
        subwords = Subwords(json.loads((path / "vocabulary.json").read_bytes()))
    except FileNotFoundError:
        raise ModelError(f"{file}: the model is incomplete: this file is missing") from None
    except (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError) as error:
        raise ModelError(f"{file}: the model is damaged: {type(error).__name__}: {error}") from error
    return ModelFolder(path, encoder, subwords, rankers)


def rankers_to_dict(rankers: Rankers) -> dict[str, Any]:
    """The content of `rankers.json`."""
    return {scheme: {lang: ranker.to_dict() for lang, ranker in own.items()} for scheme, own in rankers.items()}


def rankers_from_dict(system: System, stored: Mapping[str, Any]) -> Rankers:
    """The reverse of `rankers_to_dict`. A language without a ranker follows the network."""
    kind = PairClassifier if system.closest_first else Ranker
    return {
        scheme: {lang: kind.from_dict(system, own.get(lang, {})) for lang in system.languages}
        for scheme, own in stored.items()
    }


def _describe(wiring: Wiring) -> dict[str, Any]:
    return {network: [[f.name, len(f.values)] for f in features] for network, features in vars(wiring).items()}
