"""What all pages share: a head that forbids network requests, and the safe showing of a user's text."""

from html import escape
from importlib.resources import files
from pathlib import PureWindowsPath

from anaphor.views.terminal import one_line

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def asset(name: str) -> str:
    """Return a style sheet or script of this package, to be copied into a page."""
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def head(title: str, style: str) -> str:
    """Return a page up to the start of its body."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{title}</title><style>\n{style}</style></head>\n<body>"
    )


def framed(html: str, title: str = "Entities") -> str:
    """Wrap a page in an iframe for a notebook, so that the styles of neither affect the other."""
    style = "width:100%;height:38em;border:0"
    return f'<iframe title="{title}" sandbox="allow-scripts" srcdoc="{escape(html)}" style="{style}"></iframe>'


def shown(text: str) -> str:
    """Return a user's text as one line of HTML, for an element or an attribute."""
    return escape(one_line(text))


def short_name(id: str | int) -> str:
    """Return what a page calls a document, or an empty string for a single text without a name.

    A page is passed on to others, so it keeps only the file's name from a path that leads out of the working folder.
    """
    path = PureWindowsPath(str(id))  # This kind of path understands both kinds of slash.
    return path.name if path.root or ".." in path.parts else "" if id == "0" else str(id)
