"""Reading and writing annotation files. Each format has its own module and a row in the module `table`."""

from anaphor.formats.annotated import Annotated, Span
from anaphor.formats.files import read, write

__all__ = ["Annotated", "Span", "read", "write"]
