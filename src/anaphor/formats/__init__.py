"""Reading and writing files. A format is one module, and one row in `table`."""

from anaphor.formats.annotated import Annotated, Span
from anaphor.formats.files import read, write

__all__ = ["Annotated", "Span", "read", "write"]
