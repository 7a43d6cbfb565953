"""Train, dev and test splits for corpora whose makers define none."""

from collections.abc import Iterable

SPLITS = ("train", "dev", "test")


def by_tenths(names: Iterable[str], split: str) -> list[str]:
    """Return the names that belong to a split.

    The names are sorted. In each group of ten, the eighth goes to dev, the ninth to test, and the rest to train.
    """
    return [name for k, name in enumerate(sorted(set(names))) if {7: "dev", 8: "test"}.get(k % 10, "train") == split]
