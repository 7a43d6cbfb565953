"""The errors that anaphor raises on purpose. Each prints as one line."""

from collections.abc import Collection
from os import PathLike


class AnaphorError(Exception):
    """The base class for problems that the user can put right. The message says what is wrong."""


class InputError(AnaphorError, ValueError):
    """Input that cannot be used."""

    @classmethod
    def at(cls, file: str | PathLike[str], line: int | None, cause: str) -> InputError:
        """Return an error whose message names the file, the line if one is given, and the cause."""
        return cls(f"{file}: {cause}" if line is None else f"{file}, line {line}: {cause}")


class ModelError(AnaphorError):
    """A model is missing, damaged or in a newer format than this version can read."""


class LanguageError(InputError):
    """A text in a language that anaphor does not resolve."""


class LimitError(InputError):
    """A text that is too long."""


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    """Raise an `InputError` if the value of the setting `name` is not one of the choices."""
    if value not in choices:
        raise InputError(f"{name}: {value!r} is not one of {', '.join(choices)}")


def check_probability(name: str, value: float) -> None:
    """Raise an `InputError` if the value of the setting `name` is not a probability between 0 and 1."""
    if not 0 <= value <= 1:
        raise InputError(f"{name}: {value} is no probability from 0 to 1")
