"""A complete Ray Data job, which reads files, resolves their texts and writes the results to files."""

import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import ray
from ray.data.datasource import BlockBasedFileDatasink

from anaphor.document import json_line
from anaphor.formats.inputs import Input, id_prefix, read_file
from anaphor.formats.output import drafted_folder
from anaphor.integrations.ray import Resolve

_ROWS_A_BLOCK = 64


class _ResolveLines(Resolve):
    """A stage that turns pickled inputs into lines of JSON.

    The fields are not held in Arrow columns, because Arrow would force one type on each field, and would read some
    strings as dates.
    """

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
    """An actor that collects error messages, and keeps each only once.

    A batch that is retried after its worker has died reports the same errors again.
    """

    def __init__(self) -> None:
        self._seen: dict[str, None] = {}

    def add(self, errors: list[str]) -> list[str]:
        self._seen.update(dict.fromkeys(errors))
        return [] if errors else list(self._seen)


def run(
    files: Sequence[Path], output: Path, workers: int | None, source_format: str | None, **settings: Any
) -> list[str]:
    """Resolve the files, and return the error messages.

    Parquet files give Parquet output, and other files give JSON Lines. The output is a folder, which appears only once
    it is complete; its files, in order of name, follow the order of the input. Every worker must be able to reach all
    the paths.
    """
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    cores = max(int(ray.cluster_resources().get("CPU", 0)), 1)
    workers = workers or cores
    errors = _Errors.remote()  # type: ignore[attr-defined]
    is_parquet, text_field = files[0].suffix.lower() == ".parquet", settings["text_field"]

    def read(row: dict[str, str]) -> Iterator[dict[str, bytes]]:
        for item in read_file(Path(row["path"]), source_format, text_field, row["prefix"]):
            own = (
                item._replace(annotated=None, frame=None, fields=dict(item.fields)) if isinstance(item, Input) else item
            )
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
    named = [{"path": path, "prefix": id_prefix(file, len(files) > 1)} for path, file in zip(paths, files, strict=True)]
    rows = ray.data.read_parquet(paths) if is_parquet else ray.data.from_items(named).flat_map(read)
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
