"""Where compiled lexicons lie, and how their arrays hold words."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

DATA = Path(__file__).parent / "data"


def packed(words: Iterable[str]) -> np.ndarray:
    """UTF-8, a line each."""
    return np.frombuffer("\n".join(words).encode(), dtype=np.uint8)


def numbered(array: np.ndarray) -> dict[str, int]:
    """The place of each word that was packed."""
    words = array.tobytes().decode().split("\n")
    return dict(zip(words, range(len(words)), strict=True))
