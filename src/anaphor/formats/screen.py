"""Text that is safe to show in a terminal."""

import sys
from collections.abc import Iterable
from pathlib import Path

from anaphor.formats.source import STANDARD_INPUT

_CONTROLS = {
    code: "\ufffd" for code in (*range(32), *range(127, 160), *range(0xD800, 0xE000)) if chr(code) not in "\n\t"
}


def printable(text: str) -> str:
    """Replace the control characters through which a text could send commands to a terminal."""
    return text.replace("\r\n", "\n").translate(_CONTROLS)


def for_screen(pieces: Iterable[str], path: Path) -> Iterable[str]:
    """Return the pieces of output, made printable if they are going to a terminal."""
    return map(printable, pieces) if path == STANDARD_INPUT and sys.stdout.isatty() else pieces
