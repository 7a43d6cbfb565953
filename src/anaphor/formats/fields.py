"""The fields of an input row that anaphor does not read, and that pass through to its output."""

from collections.abc import Container, Mapping
from typing import Any


def with_fields(row: dict[str, Any], fields: Mapping[str, Any], rename_all: bool = False) -> dict[str, Any]:
    """Return an output row with the input's extra fields added.

    If the row already has a different value under a field's name, the field is added with the prefix "input_". With
    `rename_all`, so is a field of the same value, which gives all rows the same columns.
    """
    joined = row | {name: value for name, value in fields.items() if name not in row}
    for name, value in fields.items():
        if name in row and (rename_all or row[name] != value):
            joined[free_name(name, joined)] = value
    return joined


def free_name(name: str, taken: Container[str]) -> str:
    """Put "input_" before the name as many times as is needed to get a name that is not taken."""
    while name in taken:
        name = f"input_{name}"
    return name
