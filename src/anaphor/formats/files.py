"""Files and folders, in and out."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from anaphor.document import Document
from anaphor.errors import InputError, check_choice
from anaphor.formats import jsonl
from anaphor.formats.annotated import Annotated
from anaphor.formats.source import STANDARD_INPUT, Source
from anaphor.formats.table import FORMATS, TEXT, WRITABLE, by_suffix, detect

_PLAIN = (".txt", ".text", ".md")


def expand(paths: Iterable[str | PathLike[str]]) -> list[Path]:
    """The files, with each folder's own in order of name. Hidden ones are left out, and all but MMAX2's projects."""
    files = []
    for path in map(Path, paths):
        if path != STANDARD_INPUT and not path.exists():
            raise InputError.at(path, None, "no such file or folder")
        if not path.is_dir():
            files.append(path)
            continue
        inside = (file for file in sorted(path.rglob("*")) if file.is_file())
        visible = [file for file in inside if not any(part.startswith(".") for part in file.relative_to(path).parts)]
        if not visible:
            raise InputError.at(path, None, "the folder holds no files")
        files += [file for file in visible if by_suffix(file.suffix) == "mmax2"] or visible
    return files


def read(path: str | PathLike[str], format: str | None = None) -> Iterator[Annotated]:
    """The annotated documents of a file or folder. The format is told from each file unless it is given."""
    _check(format, list(FORMATS))
    for file in expand([path]):
        source = Source.open(file)
        if not source.text.strip():
            raise source.error(1, "the file is empty")
        if (name := format or detect(source)) == TEXT:
            raise source.error(1, f"this is in none of the formats {', '.join(FORMATS)}")
        yield from _documents(source, name)


class Input(NamedTuple):
    """A text to resolve."""

    document: Document
    """With its file's tokens, if that has any."""
    place: str
    annotated: Annotated | None = None


def read_inputs(files: Iterable[Path], format: str | None = None, text_field: str = "text") -> Iterator[Input]:
    """The texts of files in any format. A file whose name shows plain text is not looked into for another."""
    _check(format, [TEXT, *FORMATS])
    for file in files:
        source = Source.open(file)
        name = format or (TEXT if file.suffix.lower() in _PLAIN else detect(source))
        if name == TEXT:
            yield Input(Document("0" if file == STANDARD_INPUT else str(file), "und", source.text), source.name)
        elif name == "jsonl":
            yield from (Input(text, source.place(line)) for line, text in jsonl.read_texts(source, text_field))
        else:
            for own in _documents(source, name):
                yield Input(
                    Document(own.id, "und", own.text, tokens=own.tokens if own.own_tokens else None), own.place, own
                )


def _documents(source: Source, format: str) -> Iterator[Annotated]:
    found = False
    for document in FORMATS[format].read(source):
        found = True
        yield document
    if not found:
        raise source.error(1, f"the file holds no document in the format {format}")


def write(documents: Iterable[Annotated], path: str | PathLike[str], format: str | None = None) -> Counter[str]:
    """Write a file, in the format that its name shows unless one is given. Returns what that cannot hold."""
    _check(format, WRITABLE)
    if not (name := format or by_suffix(Path(path).suffix)):
        raise InputError.at(path, None, f"its name shows no format; choose among {', '.join(WRITABLE)}")
    lost = Counter[str]()
    save(FORMATS[name].write(documents, lost), Path(path))
    return +lost


def save(pieces: Iterable[str], path: Path) -> None:
    """Write UTF-8 to standard output for "-", or else to a file, which takes its place only once it is whole."""
    encoded = (piece.encode("utf-8", "backslashreplace") for piece in pieces)
    if path == STANDARD_INPUT:
        for data in encoded:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        return
    is_special = path.exists() and not path.is_file()
    target = path if is_special else path.resolve()
    draft = target if is_special else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            if not is_special and target.exists():
                draft.chmod(target.stat().st_mode)
            file.writelines(encoded)
        if not is_special:
            draft.replace(target)
    except OSError as error:
        raise InputError.at(path, None, f"cannot be written: {(error.strerror or str(error)).lower()}") from None
    finally:
        if not is_special and draft.exists():
            draft.unlink()


def _check(format: str | None, choices: list[str]) -> None:
    if format is not None:
        check_choice("format", format, choices)
