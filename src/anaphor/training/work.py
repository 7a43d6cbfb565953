"""A folder for the checkpoints of one run."""

import json
from collections.abc import Mapping
from pathlib import Path

from anaphor.errors import InputError
from anaphor.formats.output import save


def claim(folder: Path, settings: Mapping[str, object]) -> None:
    """Create the work folder, and record the run's settings in it.

    Raises `InputError` if the folder holds the checkpoints of a run with different settings.
    """
    file = folder / "settings.json"
    if file.exists() and file.read_text(encoding="utf-8") != json.dumps(settings):
        raise InputError.at(folder, None, "it holds the checkpoints of another run; delete it or choose another")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError.at(folder, None, f"cannot be made: {(error.strerror or '').lower()}") from None
    save([json.dumps(settings)], file)
