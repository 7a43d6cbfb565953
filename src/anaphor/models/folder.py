"""Reading and writing model folders, which hold JSON, ONNX and arrays, but nothing that runs as code."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from zipfile import BadZipFile

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.backend import NAMES, OnnxBackend
from anaphor.analysis.frozen import FrozenEncoder
from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.subwords import Subwords, Windowing
from anaphor.analysis.threads import available_cores
from anaphor.errors import ModelError
from anaphor.linking.default import DEFAULT
from anaphor.linking.ranker import Linker, Ranker, System
from anaphor.linking.shortlist import FeatureSet
from anaphor.models import migration
from anaphor.models.cache import FrozenLayers

FORMAT = 2
SHIPPED = Path(__file__).parent / "shipped"
MANIFEST, RANKERS, VOCABULARY = "model.json", "rankers.json", "vocabulary.json"
FROZEN_GRAPH, SMOOTHING = "frozen.onnx", "smoothing.npz"

_SYSTEMS = {
    "default": "anaphor.linking.default:DEFAULT",
    "versley": "anaphor.papers.versley.system:VERSLEY",
    "soon": "anaphor.papers.uryupina.system:SOON",
    "uryupina": "anaphor.papers.uryupina.system:URYUPINA",
}
"""The import path of each system. A system is imported only when a model names it."""

type Rankers = Mapping[str, Mapping[str, Linker]]
"""A model's linkers, keyed by scheme and then by language code."""


@dataclass(frozen=True)
class ModelFolder:
    """Everything in a model except its networks, whose files are in the folder `path`."""

    path: Path
    encoder: Mapping[str, int]
    """The encoder's dimensions."""
    subwords: Subwords
    rankers: Rankers
    frozen: FrozenLayers | None = None
    """The pretrained layers below the model's own encoder, if any. Their weights are not in the model folder."""

    def analyser(self, threads: int | None = None) -> Analyser:
        """Load the networks into an analyser that runs on `threads` threads, or by default on all available cores."""
        threads, frozen = threads or available_cores(), None
        if self.frozen:
            try:
                frozen = FrozenEncoder(self.path / FROZEN_GRAPH, self.frozen_folder(), self.frozen.layers, threads)
            except (OSError, ValueError, EOFError, BadZipFile) as error:
                raise ModelError(f"{self.frozen.folder}: it is damaged; delete it, and {self._download}") from error
        return Analyser(OnnxBackend(self.path, threads), self.subwords, frozen)

    def frozen_folder(self) -> Path:
        """Return the folder in which the frozen layers are installed.

        If they are missing, this raises `ModelError`: they are never downloaded unless the user asks for that.
        """
        assert self.frozen
        if not self.frozen.folder.is_dir():
            raise ModelError(f"this model's encoder, {self.frozen.name}, is not installed; {self._download}")
        return self.frozen.folder

    @property
    def _download(self) -> str:
        return f"run: anaphor download {self.path.name if self.path.parent == SHIPPED else self.path}"

    def write(self) -> None:
        """Write the JSON files beside the networks."""
        _write(self.path / VOCABULARY, [(piece, round(score, 4)) for piece, score in self.subwords.vocabulary])
        manifest = {
            "encoder": dict(self.encoder),
            "windowing": vars(self.subwords.windowing),
            "frozen": self.frozen and vars(self.frozen),
            "feature_set": _describe(DEFAULT.feature_set),
            "checksums": {name: zlib.crc32((self.path / name).read_bytes()) for name in _checked(self.frozen)},
        }
        write_rankers(self.path, self.rankers, manifest)


def _checked(frozen: FrozenLayers | None) -> list[str]:
    return [VOCABULARY, *(f"{name}.onnx" for name in NAMES), *((FROZEN_GRAPH, SMOOTHING) if frozen else ())]


def write_rankers(path: Path, rankers: Rankers, manifest: Mapping[str, Any]) -> None:
    """Write the rankers, and then the manifest as the last file.

    If the manifest has the key "networks", the model borrows the networks of the shipped model that it names.
    """
    stored = {scheme: {lang: ranker.to_dict() for lang, ranker in own.items()} for scheme, own in rankers.items()}
    _write(path / RANKERS, stored)
    _write(path / MANIFEST, {"format": FORMAT, "system": system_of(rankers).name, **manifest})


def system_of(rankers: Rankers) -> System:
    """Return the system that all the rankers of a model share."""
    return next(ranker.system for own in rankers.values() for ranker in own.values())


def _write(file: Path, content: object) -> None:
    file.write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


def open_model(model: str | PathLike[str]) -> ModelFolder:
    """Open a model, given the name of a shipped model or the path of a model folder."""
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
        system, file = resolve_name(_SYSTEMS[manifest["system"]]), path / RANKERS
        stored = json.loads(file.read_bytes())
        if manifest["format"] == 1:
            current = json.loads((SHIPPED / "default" / RANKERS).read_bytes()) if system is DEFAULT else {}
            manifest, stored = (
                migration.manifest_from_format_1(manifest),
                migration.rankers_from_format_1(stored, current),
            )
        if not (rankers := rankers_from_dict(system, stored)) or not set(rankers) <= set(SCHEMES):
            raise ValueError("its schemes are not known")
        file = path / MANIFEST
        if "networks" in manifest:
            return replace(open_model(shipped[shipped.index(manifest["networks"])]), rankers=rankers)
        if manifest["feature_set"] != _describe(DEFAULT.feature_set):
            raise ModelError(f"{file}: the model's networks were trained on other features than this anaphor has")
        frozen = FrozenLayers(**manifest["frozen"]) if manifest.get("frozen") else None
        encoder, windowing = manifest["encoder"], Windowing(**manifest.get("windowing", {}))
        for file, checksum in [(path / name, manifest["checksums"][name]) for name in _checked(frozen)]:
            if zlib.crc32(file.read_bytes()) != checksum:
                raise ModelError(f"{file}: the model is damaged: this file has changed since it was written")
        subwords = Subwords(json.loads((path / VOCABULARY).read_bytes()), windowing)
    except FileNotFoundError:
        raise ModelError(f"{file}: the model is incomplete: this file is missing") from None
    except (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError) as error:
        raise ModelError(f"{file}: the model is damaged: {type(error).__name__}: {error}") from error
    return ModelFolder(path, encoder, subwords, rankers, frozen)


def rankers_from_dict(system: System, stored: Mapping[str, Any]) -> Rankers:
    """Build the rankers from the content of `rankers.json`.

    A language that has no stored ranker gets one that simply follows the network's scores.
    """
    read = system.read_linker or Ranker.from_dict
    return {
        scheme: {lang: read(system, own.get(lang, {})) for lang in system.languages} for scheme, own in stored.items()
    }


def _describe(feature_set: FeatureSet) -> dict[str, Any]:
    return {network: [[f.name, len(f.values)] for f in features] for network, features in vars(feature_set).items()}
