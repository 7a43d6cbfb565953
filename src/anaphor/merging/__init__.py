"""Entities across documents: the named things of many results, joined into one table."""

from anaphor.merging.profile import Occurrence
from anaphor.merging.rows import MergedEntity
from anaphor.merging.table import EntityTable, merge

__all__ = ["EntityTable", "MergedEntity", "Occurrence", "merge"]
