"""Finds the parts of a mail that hold its text. The `email` package reads the headers, but gives no offsets."""

import binascii
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import HeaderParser
from itertools import pairwise
from typing import NamedTuple

_BLANK_LINE = re.compile(r"^\r?\n", re.MULTILINE)
_BASE64 = re.compile(r"(?im)(?<=^content-transfer-encoding:)\s*base64")
_DEEPEST = 20


class Part(NamedTuple):
    """A part of a mail. Its headers begin at the offset `start`, and its content at `body`."""

    start: int
    body: int
    end: int
    headers: Message
    is_message: bool
    """Whether these are the headers of a whole message, which name its sender."""

    @property
    def is_text(self) -> bool:
        """Whether the part is plain text or HTML that belongs to the message itself."""
        is_attached = self.headers.get_content_disposition() == "attachment"
        return self.headers.get_content_type() in ("text/plain", "text/html") and not is_attached

    @property
    def transfer_encoding(self) -> str:
        """The name of the encoding in lower case, such as "base64"."""
        return str(self.headers.get("content-transfer-encoding", "")).strip().lower()


def is_mime(text: str) -> bool:
    """Return whether the mail's first block of headers says how its content is encoded."""
    first = _BLANK_LINE.split(text, maxsplit=1)[0]
    return bool(re.search(r"(?im)^content-(?:type|transfer-encoding):", first))


def parts(text: str, start: int = 0, end: int | None = None, is_message: bool = True, depth: int = 0) -> Iterator[Part]:
    """Yield the mail itself and all the parts that are nested in it, in text order."""
    end = len(text) if end is None else end
    body = blank.end() if (blank := _BLANK_LINE.search(text, start, end)) else end
    yield (part := Part(start, body, end, HeaderParser().parsestr(text[start:body]), is_message))
    if depth > _DEEPEST:
        return
    if part.headers.get_content_type() == "message/rfc822":
        yield from parts(text, body, end, True, depth + 1)
    elif boundary := part.headers.get_boundary():
        lines = list(re.compile(rf"(?m)^--{re.escape(boundary)}(--)?[ \t]*(?:\r?\n|$)").finditer(text, body, end))
        for line, following in pairwise([*lines, None]):
            if line and not line[1]:
                yield from parts(text, line.end(), following.start() if following else end, False, depth + 1)


def without_base64(text: str) -> str:
    """Return the mail with each text part that is in base64 as quoted-printable, in which words have offsets."""
    for part in reversed([own for own in parts(text) if own.is_text and own.transfer_encoding == "base64"]):
        headers = text[part.start : part.body]
        newline = "\r\n" if "\r\n" in headers else "\n"
        try:
            data = binascii.a2b_base64(text[part.body : part.end]).replace(b"\r\n", b"\n")
        except ValueError:
            continue  # The reader of mail reports this part.
        content = f"{binascii.b2a_qp(data).decode()}\n".replace("\n", newline)
        text = text[: part.start] + _BASE64.sub(" quoted-printable", headers) + content + text[part.end :]
    return text
