"""Compiles the list of common surnames: `python -m anaphor.training.surnames CORPORA`."""

import json
import sys
from pathlib import Path

from anaphor.lexicon import surnames

_KEPT = 3000


def compile_surnames(folder: Path) -> list[str]:
    """Return the commonest surnames of the US census, the most frequent first."""
    rows = (folder / "names" / "dist.all.last").read_text(encoding="ascii").splitlines()
    return [row.split()[0].lower() for row in rows[:_KEPT]]


if __name__ == "__main__":
    surnames.FILE.write_text(json.dumps(compile_surnames(Path(sys.argv[1]) / "names-census")) + "\n", encoding="ascii")
