"""A Ray Data stage that resolves the texts of a dataset."""

from typing import Any

import pyarrow as pa

from anaphor.errors import InputError
from anaphor.formats.fields import free_name
from anaphor.formats.inputs import Input, row_input
from anaphor.formats.parquet import COLUMNS
from anaphor.resolver import Resolver

_COLUMNS = {name: COLUMNS[name] for name in ("lang", "entities", "quotations", "rewritten", "error")}


class Resolve:
    """A callable for `map_batches` with `batch_format="pyarrow"`. It loads the model once for each worker.

    It adds the columns `lang`, `entities`, `quotations` and `error`, and with `rewrite` also `rewritten`. The other
    settings are those of `anaphor.load`.
    """

    def __init__(self, text_field: str = "text", rewrite: bool = False, **settings: Any) -> None:
        self._text_field, self._rewrite, self._resolver = (
            text_field,
            rewrite,
            Resolver(**{"threads": 1, "rewrite": rewrite, **settings}),
        )

    def __call__(self, batch: pa.Table) -> pa.Table:
        if not isinstance(batch, pa.Table):
            raise InputError('pass batch_format="pyarrow" to map_batches')
        row_input(dict.fromkeys(batch.column_names, ""), self._text_field, "", "the dataset")
        rows = [self._of_row(row) for row in batch.select([self._text_field]).to_pylist()]
        for name, type in _COLUMNS.items():
            if name != "rewritten" or self._rewrite:
                names = batch.column_names
                batch = batch.rename_columns([free_name(own, names) if own == name else own for own in names])
                batch = batch.append_column(name, pa.array([row.get(name) for row in rows], type))
        return batch

    def _of_row(self, row: dict[str, Any]) -> dict[str, Any]:
        try:
            return self.resolved(row_input(row, self._text_field, "", "row"))
        except InputError as error:
            return {"lang": "und", "entities": [], "quotations": [], "error": str(error)}

    def resolved(self, item: Input) -> dict[str, Any]:
        """Resolve one input, and return the row that `anaphor resolve` would write for it."""
        [result] = self._resolver.pipe([item.document])
        return result.to_dict() | ({"rewritten": result.rewrite().text} if self._rewrite else {})
