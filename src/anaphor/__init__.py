"""Coreference resolution: which phrases of a text mean the same thing."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from anaphor.document import Document, Entity, Mention, Quotation, Tokens
from anaphor.errors import AnaphorError, InputError, LanguageError, ModelError
from anaphor.explanation import Explanation
from anaphor.rewriting.edits import Edit, Rewritten
from anaphor.version import __version__

if TYPE_CHECKING:
    from anaphor.formats.text import Text
    from anaphor.linking.corrections import Corrections
    from anaphor.merging import EntityTable, merge
    from anaphor.resolver import Constraint, Resolver, Result, load, resolve, stand_alone
    from anaphor.views.characters import Character, Characters

# ONNX Runtime reads this when it is imported, and would otherwise store a device id and upload usage events. Every
# module that imports it lies in this package, and so runs after this line, in worker processes too.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "AnaphorError",
    "Character",
    "Characters",
    "Constraint",
    "Corrections",
    "Document",
    "Edit",
    "Entity",
    "EntityTable",
    "Explanation",
    "InputError",
    "LanguageError",
    "Mention",
    "ModelError",
    "Quotation",
    "Resolver",
    "Result",
    "Rewritten",
    "Text",
    "Tokens",
    "__version__",
    "load",
    "merge",
    "resolve",
    "stand_alone",
]
_HOMES = {
    "Character": "views.characters",
    "Characters": "views.characters",
    "Corrections": "linking.corrections",
    "EntityTable": "merging",
    "merge": "merging",
    "Text": "formats.text",
}
"""The modules of the names that are imported on first use, except for those that `resolver` has."""


def __getattr__(name: str) -> Any:
    """Import the resolver on first use: scoring and converting need no ONNX Runtime."""
    if name in __all__:
        return getattr(import_module(f"anaphor.{_HOMES.get(name, 'resolver')}"), name)
    raise AttributeError(f"module 'anaphor' has no attribute {name!r}")
