"""Reading and writing files and folders of annotated documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from anaphor.errors import InputError, check_choice
from anaphor.formats.annotated import Annotated
from anaphor.formats.output import save
from anaphor.formats.screen import for_screen
from anaphor.formats.source import STANDARD_INPUT, Source
from anaphor.formats.table import FORMATS, TEXT, WRITABLE, by_name, detect


def expand(paths: Iterable[str | PathLike[str]]) -> Iterator[Path]:
    """Yield the given files, replacing each folder with the files in it, in order of name.

    Hidden files in a folder are left out. If a folder holds MMAX2 project files, only those are yielded.
    """
    for path in map(Path, paths):
        if path != STANDARD_INPUT and not path.exists():
            raise InputError.at(path, None, "no such file or folder")
        if not path.is_dir():
            yield path
        elif next(_walk(path), None) is None:
            raise InputError.at(path, None, "the folder holds no files")
        elif any(by_name(file) == "mmax2" for file in _walk(path)):
            yield from (file for file in _walk(path) if by_name(file) == "mmax2")
        else:
            yield from _walk(path)


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Yield the files in a folder and its subfolders.

    Symbolic links are followed unless they lead back to an enclosing folder. A broken link is yielded too, so that it
    gets reported.
    """
    above |= {folder.resolve()}
    for path in (folder / name for name in sorted(own.name for own in folder.iterdir()) if not name.startswith(".")):
        if path.is_file() or not path.exists():
            yield path
        elif path.is_dir() and path.resolve() not in above:
            yield from _walk(path, above)


def read(path: str | PathLike[str], format: str | None = None) -> Iterator[Annotated]:
    """Yield the annotated documents of a file or folder. Each file's format is detected unless `format` is given."""
    if format is not None:
        check_choice("format", format, FORMATS)
    for file in expand([path]):
        source = Source.open(file)
        if not source.text.strip():
            raise source.error(1, "the file is empty")
        if (name := format or detect(source)) == TEXT:
            raise source.error(1, f"this is in none of the formats {', '.join(FORMATS)}")
        yield from documents_in(source, name)


def documents_in(source: Source, format: str) -> Iterator[Annotated]:
    """Yield the documents of a source in the given format, and raise an error if there are none."""
    found = False
    for document in FORMATS[format].read(source):
        found = True
        yield document
    if not found:
        raise source.error(1, f"the file holds no document in the format {format}")


def write(documents: Iterable[Annotated], path: str | PathLike[str], format: str | None = None) -> Counter[str]:
    """Write documents to a file, in the given format or else the one that the file name indicates.

    Returns a count of each kind of annotation that was lost because the format cannot hold it.
    """
    if format is not None:
        check_choice("format", format, WRITABLE)
    if not (name := format or by_name(Path(path))):
        raise InputError.at(path, None, f"its name shows no format; choose among {', '.join(WRITABLE)}")
    lost = Counter[str]()
    save(for_screen(FORMATS[name].write(documents, lost), Path(path)), Path(path))
    return +lost
