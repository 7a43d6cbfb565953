"""The folder of the compiled lexicons, and the format in which their arrays store words."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

DATA = Path(__file__).parent / "data"


def packed(words: Iterable[str]) -> np.ndarray:
    """Pack words into an array of UTF-8 bytes, with one word on each line."""
    return np.frombuffer("\n".join(words).encode(), dtype=np.uint8)


def numbered(array: np.ndarray) -> dict[str, int]:
    """Unpack an array that `packed` has made, and map each word to its index."""
    words = array.tobytes().decode().split("\n")
    return dict(zip(words, range(len(words)), strict=True))
