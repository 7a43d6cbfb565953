"""Reading and writing rows as Parquet. This needs pyarrow, which the extras `parquet` and `ray` install."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from anaphor.errors import InputError

_ROWS_A_GROUP = 1000
_NUMBER, _STRING, _FRACTION = pa.int64(), pa.string(), pa.float64()
_PLACE = {"start": _NUMBER, "end": _NUMBER}
_MENTION = pa.struct(
    _PLACE | {"text": _STRING, "head": pa.list_(_NUMBER), "antecedent": _NUMBER, "confidence": _FRACTION}
)
_ENTITY = pa.struct(
    {"id": _NUMBER, "name": _STRING, "type": _STRING, "parts": pa.list_(_NUMBER), "mentions": pa.list_(_MENTION)}
)
COLUMNS = {
    "lang": _STRING,
    "entities": pa.list_(_ENTITY),
    "quotations": pa.list_(pa.struct(_PLACE | {"speaker": _NUMBER, "addressee": _NUMBER, "confidence": _FRACTION})),
    "rewritten": pa.large_string(),
    "edits": pa.list_(pa.struct(_PLACE | {"text": _STRING, "entity": _NUMBER})),
    "error": _STRING,
}
"""The types of the columns that anaphor adds."""


def read(path: Path) -> Iterator[dict[str, pa.Scalar]]:
    """Yield each row of a file, with values that keep their types."""
    try:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(_ROWS_A_GROUP):
                yield from (dict(zip(batch.schema.names, row, strict=True)) for row in zip(*batch.columns, strict=True))
    except (pa.ArrowException, OSError) as error:
        raise InputError.at(path, None, f"cannot be read as Parquet: {error}") from None


def plain(value: pa.Scalar) -> Any:
    """Return a value as JSON can hold it: bytes in base64, NaN as None, and dates and decimals as strings."""

    def spelt(own: Any) -> str:
        return b64encode(own).decode() if isinstance(own, bytes) else str(own)

    own = value.as_py()
    return (
        own if isinstance(own, str | int) else json.loads(json.dumps(own, default=spelt), parse_constant=lambda _: None)
    )


def write(rows: Iterable[tuple[dict[str, Any], Iterable[str]]]) -> Iterator[bytes]:
    """Yield the bytes of a file. Each row comes with the names of those of its columns that anaphor has added.

    The columns are known only after the last row, so the rows wait in temporary files until then.
    """
    with TemporaryDirectory() as folder:
        groups, whole = list[Path](), Path(folder, "whole")
        for group in batched(rows, _ROWS_A_GROUP, strict=False):
            groups.append(Path(folder, str(len(groups))))
            pq.write_table(_table(group), groups[-1])
        if not groups:
            return
        try:
            schema = pa.unify_schemas([pq.read_schema(own) for own in groups], promote_options="permissive")
        except pa.ArrowException as error:
            raise InputError(f"Parquet needs one type for each field; write JSON Lines instead ({error})") from None
        with pq.ParquetWriter(whole, schema) as writer:
            for file in groups:
                table = pa.concat_tables([schema.empty_table(), pq.read_table(file)], promote_options="permissive")
                writer.write_table(table)
        with whole.open("rb") as stream:
            yield from iter(partial(stream.read, 1 << 20), b"")


def _table(group: Iterable[tuple[dict[str, Any], Iterable[str]]]) -> pa.Table:
    rows, added, columns = [row for row, _ in group], {name for _, names in group for name in names}, {}
    for name in dict.fromkeys(name for row in rows for name in row):
        values = [row.get(name) for row in rows]
        type = next(
            (own.type for own in values if isinstance(own, pa.Scalar)), COLUMNS.get(name) if name in added else None
        )
        try:
            columns[name] = pa.array(values, type)
        except (pa.ArrowException, OverflowError, UnicodeError) as error:
            raise InputError(f"Parquet cannot hold the field {name!r}; write JSON Lines instead ({error})") from None
    return pa.table(columns)
