"""Corpora on Ray Data: a stage for `map_batches`, and a whole job from files to files."""

import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import ray
from ray.data.datasource import BlockBasedFileDatasink

from anaphor.document import json_line
from anaphor.errors import InputError
from anaphor.formats.inputs import Input, read_inputs, row_input
from anaphor.formats.output import drafted_folder
from anaphor.resolver import Resolver

_MENTION = pa.struct(
    {
        "start": pa.int64(),
        "end": pa.int64(),
        "text": pa.string(),
        "head": pa.list_(pa.int64()),
        "antecedent": pa.int64(),
        "confidence": pa.float64(),
    }
)
_ENTITY = pa.struct(
    {
        "id": pa.int64(),
        "name": pa.string(),
        "type": pa.string(),
        "parts": pa.list_(pa.int64()),
        "mentions": pa.list_(_MENTION),
    }
)
_COLUMNS = {"lang": pa.string(), "entities": pa.list_(_ENTITY), "rewritten": pa.large_string(), "error": pa.string()}
_ROWS_A_BLOCK = 64


class Resolve:
    """For `map_batches` with `batch_format="pyarrow"`. It loads the model once for each worker.

    It adds the columns `lang`, `entities` and `error`, and with `rewrite` also `rewritten`. The other
    settings are those of `anaphor.load`.
    """

    def __init__(self, text_field: str = "text", rewrite: bool = False, **settings: Any) -> None:
        self._text_field, self._rewrite, self._resolver = text_field, rewrite, Resolver(**{"threads": 1, **settings})

    def __call__(self, batch: pa.Table) -> pa.Table:
        if not isinstance(batch, pa.Table):
            raise InputError('pass batch_format="pyarrow" to map_batches')
        row_input(dict.fromkeys(batch.column_names, ""), self._text_field, "", "the dataset")
        rows = [self._of_row(row) for row in batch.select([self._text_field]).to_pylist()]
        for name, type in _COLUMNS.items():
            if name != "rewritten" or self._rewrite:
                batch = batch.rename_columns([f"input_{own}" if own == name else own for own in batch.column_names])
                batch = batch.append_column(name, pa.array([row.get(name) for row in rows], type))
        return batch

    def _of_row(self, row: dict[str, Any]) -> dict[str, Any]:
        try:
            return self.resolved(row_input(row, self._text_field, "", "row"))
        except InputError as error:
            return {"lang": "und", "entities": [], "error": str(error)}

    def resolved(self, item: Input) -> dict[str, Any]:
        """The row that `anaphor resolve` would write."""
        [result] = self._resolver.pipe([item.document])
        return result.to_dict() | ({"rewritten": result.rewrite().text} if self._rewrite else {})


class _ResolveLines(Resolve):
    """From pickled inputs to lines of JSON. Arrow would force one type on each field, and read strings as dates."""

    def __call__(self, batch: pa.Table) -> pa.Table:
        lines, errors = [], []
        for item in map(pickle.loads, batch["input"].to_pylist()):
            row = item.row(self.resolved(item)) if isinstance(item, Input) else None
            lines.append((json_line(row) + "\n").encode("utf-8", "backslashreplace") if row else b"")
            errors.append(str(item) if row is None else row.get("error") and f"{item.place}: {row['error']}")
        return pa.table({"line": pa.array(lines, pa.large_binary()), "error": pa.array(errors, pa.string())})


class _Lines(BlockBasedFileDatasink):
    def write_block_to_file(self, block: Any, file: pa.NativeFile) -> None:
        file.write(b"".join(block.to_arrow()["line"].to_pylist()))


@ray.remote(num_cpus=0)
class _Errors:
    """A batch that is done again after a worker's death reports the same errors, which are kept once."""

    def __init__(self) -> None:
        self._seen: dict[str, None] = {}

    def add(self, errors: list[str]) -> list[str]:
        self._seen.update(dict.fromkeys(errors))
        return [] if errors else list(self._seen)


def run(
    files: Sequence[Path], output: Path, workers: int | None, source_format: str | None, **settings: Any
) -> list[str]:
    """Resolve Parquet files into Parquet files, or others into JSON Lines, in order of name. Returns the errors.

    The output is a folder, which appears only once it is whole. Every worker must see all paths.
    """
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    cores = max(int(ray.cluster_resources().get("CPU", 0)), 1)
    workers = workers or cores
    errors = _Errors.remote()  # type: ignore[attr-defined]
    is_parquet, text_field = files[0].suffix.lower() == ".parquet", settings["text_field"]

    def read(row: dict[str, str]) -> Iterator[dict[str, bytes]]:
        for item in read_inputs([Path(row["path"])], source_format, text_field):
            own = item._replace(annotated=None, fields=dict(item.fields)) if isinstance(item, Input) else item
            yield {"input": pickle.dumps(own)}

    def report(batch: pa.Table) -> pa.Table:
        failed = batch.filter(batch["error"].is_valid())
        ids = failed["id"].to_pylist() if "id" in failed.column_names else [None] * len(failed)
        if found := [
            f"id {id}: " * (id is not None) + own for id, own in zip(ids, failed["error"].to_pylist(), strict=True)
        ]:
            ray.get(errors.add.remote(found))
        return batch

    paths = [str(file.absolute()) for file in files]
    rows = (
        ray.data.read_parquet(paths) if is_parquet else ray.data.from_items([{"path": p} for p in paths]).flat_map(read)
    )
    resolved = (
        rows.repartition(target_num_rows_per_block=_ROWS_A_BLOCK)
        .map_batches(
            Resolve if is_parquet else _ResolveLines,
            fn_constructor_kwargs=settings,
            batch_format="pyarrow",
            batch_size=None,
            num_cpus=min((cores - 1) / workers, 1) // 0.001 / 1000,  # one core is left for reading and writing
            compute=ray.data.ActorPoolStrategy(size=workers),
        )
        .map_batches(report, batch_format="pyarrow", batch_size=None)
    )
    with drafted_folder(output) as draft:
        if is_parquet:
            resolved.write_parquet(str(draft))
        else:
            resolved.write_datasink(_Lines(str(draft), file_format="jsonl"))
    return ray.get(errors.add.remote([]))
