"""The errors that anaphor raises on purpose. Each prints as one line."""

from collections.abc import Collection
from os import PathLike


class AnaphorError(Exception):
    """Something that the user can put right; the message says what."""


class InputError(AnaphorError, ValueError):
    """Input that cannot be used."""

    @classmethod
    def at(cls, file: str | PathLike[str], line: int | None, cause: str) -> InputError:
        """An error that names the file, the line where there is one, and the cause."""
        return cls(f"{file}: {cause}" if line is None else f"{file}, line {line}: {cause}")


class ModelError(AnaphorError):
    """A model that is missing, damaged or of a newer format."""


class LanguageError(InputError):
    """A text in a language that anaphor does not resolve."""


class LimitError(InputError):
    """A text that is too long."""


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    """Refuse a setting that is none of its choices."""
    if value not in choices:
        raise InputError(f"{name}: {value!r} is not one of {', '.join(choices)}")


def check_probability(name: str, value: float) -> None:
    """Refuse a setting that is none."""
    if not 0 <= value <= 1:
        raise InputError(f"{name}: {value} is no probability from 0 to 1")
