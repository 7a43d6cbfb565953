"""Reading model folders of earlier formats."""

from collections.abc import Mapping
from typing import Any


def manifest_from_format_1(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Convert a format 1 manifest, in which the features that the networks read are under the key "wiring"."""
    return {"feature_set" if key == "wiring" else key: value for key, value in manifest.items()}


def rankers_from_format_1(stored: Mapping[str, Any], current: Mapping[str, Any]) -> dict[str, Any]:
    """Convert the stored rankers of a format 1 model.

    Some of the features were rules in format 1, so it has no weights for them. Those weights are taken from `current`,
    the stored rankers of the shipped model.
    """
    return {
        scheme: {lang: _ranker(ranker, current.get(scheme, {}).get(lang, {})) for lang, ranker in own.items()}
        for scheme, own in stored.items()
    }


def _ranker(stored: Mapping[str, Any], current: Mapping[str, Any]) -> dict[str, Any]:
    ranker = {"scale" if key == "trust" else key: value for key, value in stored.items()}
    if "calibration" in ranker:
        ranker["calibration"] = {"must_links" if k == "bonds" else k: v for k, v in ranker["calibration"].items()}
    return ranker | {side: current[side] | ranker.get(side, {}) for side in ("link", "new") if side in current}


WEIGHT_NAMES = {
    "query_key_value": "project",
    "attention_output": "merge",
    "attention_norm": "attended",
    "feed_forward_input": "widen",
    "feed_forward_output": "narrow",
    "feed_forward_norm": "fed",
}
"""Maps the name of each part of an encoder layer to its name in networks that were exported in format 1."""
