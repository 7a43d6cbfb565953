"""A split for corpora whose makers give none."""

from collections.abc import Iterable

SPLITS = ("train", "dev", "test")


def by_tenths(names: Iterable[str], split: str) -> list[str]:
    """Of the sorted names, each eighth in ten is dev, each ninth is test, and the others are train."""
    return [name for k, name in enumerate(sorted(set(names))) if {7: "dev", 8: "test"}.get(k % 10, "train") == split]
