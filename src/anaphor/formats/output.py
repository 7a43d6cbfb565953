"""Writing a file so that it appears only once it is complete, and so that an interrupted run can be resumed."""

import gzip
import json
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from anaphor.errors import InputError
from anaphor.formats.source import STANDARD_INPUT

_SECONDS_A_MARK = 0.25


def _encoded(piece: str | bytes, path: Path) -> bytes:
    data = piece if isinstance(piece, bytes) else piece.encode("utf-8", "backslashreplace")
    return gzip.compress(data, mtime=0) if data and path.suffix.lower() == ".gz" else data


def save(pieces: Iterable[str], path: Path) -> None:
    """Write the pieces as UTF-8 to a file, or to standard output for "-". A file whose name ends in .gz is gzipped."""
    with drafted(path) as draft:
        for piece in pieces:
            draft.write(piece)


@dataclass
class Draft:
    """Output that is still being written, and that becomes a file once it is complete."""

    path: Path | None
    """The final location of the file. It may be changed until the draft is complete, and None discards the draft."""
    stream: BinaryIO
    is_stream: bool = False
    done: int = 0
    """The number of inputs whose output has been written. `failed` counts those of them that failed."""
    failed: int = 0
    _marks: Path | None = None
    _job: str = ""
    _marked: float = 0.0

    def write(self, piece: str | bytes) -> None:
        """Append bytes, or text as UTF-8, to the draft."""
        self.stream.write(_encoded(piece, self.path or Path()))
        if self.is_stream:
            self.stream.flush()

    def mark(self) -> None:
        """Record a checkpoint, which says that the output of the first `done` inputs is complete."""
        if self._marks and time.monotonic() - self._marked > _SECONDS_A_MARK:
            self.stream.flush()
            os.fsync(self.stream.fileno())
            save([json.dumps([self._job, self.stream.tell(), self.done, self.failed])], self._marks)
            self._marked = time.monotonic()


@contextmanager
def drafted(path: Path, job: str = "") -> Iterator[Draft]:
    """Provide a draft that is written to a hidden file beside the target, and moved into place when complete.

    If `job` is given, the hidden file survives an interruption, and the same job later resumes at its last checkpoint.
    """
    if path == STANDARD_INPUT:
        yield Draft(path, sys.stdout.buffer, is_stream=True)
        return
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:
                yield Draft(path, stream, is_stream=True)
        else:
            with _beside(path, job) as draft:
                yield draft
    except OSError as error:
        raise InputError.at(path, None, f"cannot be written: {(error.strerror or str(error)).lower()}") from None


@contextmanager
def _beside(path: Path, job: str) -> Iterator[Draft]:
    target = path.resolve()
    file = target.with_name(f".{target.name}{'' if job else f'.{os.getpid()}'}.part")
    marks = file.with_suffix(".mark")
    stream = os.fdopen(os.open(file, os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666), "r+b")
    _lock(stream, path)
    try:
        with stream:
            if target.exists():
                file.chmod(target.stat().st_mode | 0o600)
            size, done, failed = _last_mark(marks, job, file)
            stream.truncate(stream.seek(size))
            draft = Draft(path, stream, False, done, failed, marks if job else None, job, time.monotonic())
            yield draft
        if draft.path:
            file.replace(draft.path.resolve())
        marks.unlink(missing_ok=True)
    finally:
        if not marks.exists():
            file.unlink(missing_ok=True)


def _last_mark(marks: Path, job: str, file: Path) -> tuple[int, int, int]:
    with suppress(FileNotFoundError, ValueError):
        earlier, size, done, failed = json.loads(marks.read_bytes())
        if earlier == job and size <= file.stat().st_size:
            return size, done, failed
    marks.unlink(missing_ok=True)
    return 0, 0, 0


def _lock(stream: BinaryIO, path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError, PermissionError:
            stream.close()
            raise InputError.at(path, None, "another run is writing it") from None


@contextmanager
def drafted_folder(path: Path) -> Iterator[Path]:
    """Provide a hidden folder that is moved to `path` once it is complete. `path` must be new or an empty folder."""
    draft = path.absolute().with_name(f".{path.absolute().name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        if path.is_dir():
            path.rmdir()
        draft.replace(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
