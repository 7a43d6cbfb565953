"""The work that `resolve`, `rewrite` and `explain` share: reading the inputs, resolving them and writing the output."""

import hashlib
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import typer

from anaphor.cli import options
from anaphor.cli.bursts import bursts
from anaphor.cli.messages import notify, with_progress
from anaphor.document import Document
from anaphor.errors import InputError
from anaphor.formats.files import expand
from anaphor.formats.inputs import Input, read_inputs
from anaphor.formats.output import Draft, drafted
from anaphor.resolver import Resolver
from anaphor.result import Result
from anaphor.rewriting.chunks import find_chunks
from anaphor.version import __version__

Resolved = tuple[Result, Input]
Writer = Callable[[Iterable[Resolved]], Iterable[str]]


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

    def run(self, settings: dict[str, Any], write: Writer, resumable_as: object = None) -> None:
        """Resolve the inputs with a resolver made from `settings`, and write the output that `write` produces.

        An interrupted run can be resumed if the writer handles each result on its own. To allow that, pass the writer's
        options as `resumable_as`.
        """
        if not self.inputs and sys.stdin.isatty():
            raise InputError("no input: name a file or a folder, or pipe text in")
        paths = self.inputs or [options.STREAM]
        options.keep_apart(expand(paths), self.output)
        resolver = Resolver(**settings)
        with drafted(self.output, self._identity(paths, settings, resumable_as)) as draft:
            if draft.done:
                notify(f"{self.output}: going on after {draft.done} documents")
            items = islice(read_inputs(expand(paths), self.source_format, self.text_field), draft.done, None)
            for piece in write(self._resolved(resolver, items, draft)):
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

    def _resolved(self, resolver: Resolver, items: Iterable[Input | InputError], draft: Draft) -> Iterator[Resolved]:
        waiting: deque[Input | InputError] = deque()

        def texts(burst: Iterable[Input | InputError]) -> Iterator[Document]:
            for item in map(self._with_chunks, burst):
                waiting.append(item)
                yield item.document if isinstance(item, Input) else Document("", "und", "")

        shares_screen = self.output == options.STREAM and sys.stdout.isatty()
        runs = [items] if self._reads_files else bursts(items)
        results = (result for burst in runs for result in resolver.pipe(texts(burst), processes=True))
        for result in with_progress(results, shares_screen):
            item = waiting.popleft()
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
