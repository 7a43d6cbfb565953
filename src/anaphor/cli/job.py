"""The work that `resolve`, `rewrite` and their kin share: reading the inputs, resolving them and writing the output."""

import hashlib
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

import typer

from anaphor.cli import options
from anaphor.cli.bursts import bursts
from anaphor.cli.messages import notify, with_progress
from anaphor.document import Document, json_line
from anaphor.errors import InputError
from anaphor.formats.fields import with_fields
from anaphor.formats.files import expand
from anaphor.formats.inputs import Input, read_inputs
from anaphor.formats.output import Draft, drafted
from anaphor.linking.correcting import unused_names
from anaphor.linking.corrections import Corrections
from anaphor.resolver import Resolver
from anaphor.result import Result
from anaphor.rewriting.chunks import find_chunks
from anaphor.version import __version__

Resolved = tuple[Result, Input]
Writer = Callable[[Iterable[Resolved]], Iterable[str | bytes]]


@dataclass
class Job:
    """One run of a command over its inputs.

    A bad row or file is reported, the other inputs are still processed, and the exit status is 1.
    """

    inputs: list[Path] | None
    source_format: str | None
    text_field: str
    output: Path
    chunks_field: str | None = None
    """The name of a field that lists the chunks of a row's text. If it is set, every row must have that field."""
    corrections: Path | None = field(default=None, kw_only=True)
    obeys_stored: bool = field(default=True, kw_only=True)
    """Whether a row that is a stored result reaches the writer with its own entities, and is not resolved again."""

    def run(self, settings: dict[str, Any], write: Writer, resumable_as: object = None) -> None:
        """Resolve the inputs with a resolver made from `settings`, and write the output that `write` produces.

        An interrupted run can be resumed if the writer handles each result on its own. To allow that, pass the writer's
        options as `resumable_as`.
        """
        if not self.inputs and sys.stdin.isatty():
            raise InputError("no input: name a file or a folder, or pipe text in")
        paths = self.inputs or [options.STREAM]
        read = [*paths, *filter(None, [self.corrections])]
        options.keep_apart(expand(read), self.output)
        corrections = Corrections.read(self.corrections) if self.corrections else None
        # Edits that were worked out while resolving would be those of the entities before their correction.
        own: dict[str, Any] = {"rewrite": False} if corrections else {}
        resolver = Resolver(**settings | own)
        with drafted(self.output, self._identity(read, settings, resumable_as)) as draft:
            if draft.done:
                notify(f"{self.output}: going on after {draft.done} documents")
            items = islice(read_inputs(expand(paths), self.source_format, self.text_field), draft.done, None)
            results = self._resolved(resolver, items, draft, bool(settings.get("rewrite")))
            for piece in write(self._corrected(results, corrections) if corrections else results):
                draft.write(piece)
            if draft.failed and not draft.is_stream:
                draft.path = self._after_failures(draft)
        if draft.failed:
            raise typer.Exit(1)

    @property
    def _reads_files(self) -> bool:
        """Whether every input is a file or a folder. A pipe, by contrast, can pause and cannot be read twice."""
        return all(path.is_file() or path.is_dir() for path in self.inputs or [options.STREAM])

    def _identity(self, paths: list[Path], settings: dict[str, Any], resumable_as: object) -> str:
        """Return a hash of everything that must match for one run to resume another, or "" if this one cannot."""
        if resumable_as is None or not self._reads_files:
            return ""
        digest = hashlib.sha1(repr((__version__, self, settings | {"threads": None}, resumable_as)).encode())
        for file in filter(Path.exists, expand([*paths, *filter(Path.is_dir, [Path(settings["model"])])])):
            digest.update(repr((file.absolute(), file.stat().st_size, file.stat().st_mtime_ns)).encode())
        return digest.hexdigest()

    def _resolved(
        self, resolver: Resolver, items: Iterable[Input | InputError], draft: Draft, will_rewrite: bool
    ) -> Iterator[Resolved]:
        waiting: deque[Input | InputError] = deque()

        def texts(burst: Iterable[Input | InputError]) -> Iterator[Document]:
            for item in map(self._with_stored, map(self._with_chunks, burst)):
                waiting.append(item)
                is_new = isinstance(item, Input) and not isinstance(item.document, Result)
                yield item.document if isinstance(item, Input) and is_new else Document("", "und", "")

        shares_screen = self.output == options.STREAM and sys.stdout.isatty()
        runs = [items] if self._reads_files else bursts(items)
        results = (result for burst in runs for result in resolver.pipe(texts(burst), processes=True))
        for result in with_progress(results, shares_screen):
            item = waiting.popleft()
            if isinstance(item, Input) and isinstance(item.document, Result):
                result = _analysed(item.document, resolver) if will_rewrite else item.document
            if isinstance(item, InputError) or result.error:
                notify(f"{item.place}: {result.error}" if isinstance(item, Input) else str(item))
                draft.failed += 1
            if isinstance(item, Input):
                if count := len(result.foreign_paragraphs):
                    first = result.foreign_paragraphs[0][0]
                    notify(
                        f"{item.place}: paragraphs in a language that the model lacks were left alone "
                        f"({count}, the first at offset {first})"
                    )
                yield result, item
            draft.done += 1
            draft.mark()

    def _corrected(self, results: Iterable[Resolved], corrections: Corrections) -> Iterator[Resolved]:
        unused = set(corrections.listed)
        for result, item in results:
            unused &= unused_names(result, corrections)
            yield result.corrected(corrections), item
        if unused:
            notify(f"{self.corrections}: no entity is called {', '.join(map(repr, sorted(unused)))}")

    def _with_stored(self, item: Input | InputError) -> Input | InputError:
        """Give a row that is a stored result that result as its document, and leave it only its other fields."""
        if not self.obeys_stored or isinstance(item, InputError) or not (row := item.stored) or row.get("error"):
            return item
        try:
            result = Result.from_dict(row)
        except InputError as error:
            return InputError.at(item.place, None, str(error))
        own = result.to_dict().keys() - {"id"}
        fields = {name: value for name, value in item.fields.items() if name not in own}
        columns = item.columns and {name: value for name, value in item.columns.items() if name not in own}
        return item._replace(document=result, fields=fields, columns=columns)

    def _with_chunks(self, item: Input | InputError) -> Input | InputError:
        if self.chunks_field is None or isinstance(item, InputError):
            return item
        try:
            if not isinstance(chunks := item.fields.get(self.chunks_field), list):
                raise InputError(f"the field {self.chunks_field!r} must be a list of chunks")
            list(find_chunks(item.document.text, chunks))  # A bad chunk is reported before the row is resolved.
            return item._replace(chunks=chunks)
        except InputError as error:
            return InputError.at(item.place, None, str(error))

    def _after_failures(self, draft: Draft) -> Path | None:
        """Return where to save the output of a run that had failures, or None if every input failed.

        Such a run never replaces an earlier output file.
        """
        if draft.failed >= draft.done:
            return None
        if not self.output.exists():
            return self.output
        names = (self.output.with_name(f"new{number or ''}-{self.output.name}") for number in range(sys.maxsize))
        other = next(name for name in names if not name.exists())
        notify(
            f"{draft.failed} of {draft.done} inputs failed, so {self.output} stays as it was; the rest is in {other}"
        )
        return other


def _analysed(stored: Result, resolver: Resolver) -> Result:
    try:
        return replace(stored, origin=resolver.origin_of(stored))
    except InputError as error:
        return replace(stored, entities=(), quotations=(), error=str(error))


def written_rows(rows: Iterable[tuple[dict[str, Any], Input]], to: str) -> Iterable[str | bytes]:
    """Write output rows, each with the other fields of its input, as "jsonl" or "parquet"."""
    if to == "jsonl":
        return (json_line(item.row(row)) + "\n" for row, item in rows)
    from anaphor.formats import parquet

    def typed(row: dict[str, Any], item: Input) -> dict[str, Any]:
        row = {"id": row["id"], "text": item.document.text} | row | {"error": row.get("error")}
        columns = dict(item.columns or item.fields)
        return with_fields(row | {"id": columns.pop("id", row["id"])}, columns, rename_all=True)

    return parquet.write((typed(row, item), [*row, "error"]) for row, item in rows)
