"""The fields of an input row that anaphor does not read, and that pass through to its output."""

from collections.abc import Container, Mapping
from typing import Any


def with_fields(row: dict[str, Any], fields: Mapping[str, Any]) -> dict[str, Any]:
    """An output row with those fields added. One whose name the row uses for another value gets a prefix."""
    joined = row | {name: value for name, value in fields.items() if name not in row}
    for name, value in fields.items():
        if name in row and row[name] != value:
            joined[free_name(name, joined)] = value
    return joined


def free_name(name: str, taken: Container[str]) -> str:
    """The name, with "input_" before it as often as it takes."""
    while name in taken:
        name = f"input_{name}"
    return name
