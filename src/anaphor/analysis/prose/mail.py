"""Reads a mail, saved or pasted, as a turn of its sender, and each quoted message as a turn of its own sender."""

import binascii
import codecs
import re
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import getaddresses
from functools import partial
from typing import NamedTuple

from anaphor.analysis.prose import markup
from anaphor.analysis.prose.builder import Builder, Mapped
from anaphor.analysis.prose.transcripts import NAME
from anaphor.document import Offsets
from anaphor.errors import InputError
from anaphor.formats import mime
from anaphor.lang import LANGUAGES

_WORDS = [language.mail for language in LANGUAGES.values()]
_ROLES = {header: role for own in _WORDS for header, role in own.headers.items()}
_HEADER = re.compile(r"\**([^\W\d_][\w-]*):\**(?:[ \t]+|$)")
_LINE = re.compile(r"(?m)^((?:>[ \t]?)*)([^\r\n]*)")
_ATTRIBUTION = re.compile("|".join(f"(?:{own.attribution})" for own in _WORDS))
_CLOSING = re.compile(rf"(?i)(?:{'|'.join(own.closings for own in _WORDS)})[,.!]?")
_FOOTER = re.compile(rf"(?i)--|(?:{'|'.join(own.footers for own in _WORDS)}).*")
_RULE = re.compile(r"[-_=]{2,}[^-_=]*[-_=]{2,}")
_POSTSCRIPT = re.compile(r"P\.?P?\.? ?S\b")
_QUOTED_PRINTABLE = re.compile(r"=[ \t]*\r?\n|(?:=[0-9A-Fa-f]{2})+")
_OPENING = 20_000


class _Line(NamedTuple):
    depth: int
    """How many ">" stand before the line."""
    view: Mapped

    @property
    def text(self) -> str:
        return self.view.text.strip()


class _Parties(NamedTuple):
    """The offsets in the prose of the names of a message's sender and of its only recipient, where these are known."""

    sender: Offsets | None = None
    recipient: Offsets | None = None
    name: str = ""


def opens_mail(text: str) -> bool:
    """Return whether the text begins with the headers of a mail."""
    view = Mapped.of(text[:_OPENING]).plainly_spaced()
    opening = re.match(r"\s*(?:(?:From \S+ .*|[-_]{3,}.*)\n)?", view.text)
    assert opening
    if not _HEADER.match(view.text, opening.end()):
        return False
    return bool(_header_block(_lines(view.part(opening.end())), 0))


def read(view: Mapped, out: Builder) -> None:
    """Add the names, subjects and bodies of a mail. Other headers, signatures and attachments are left out."""
    view = view.plainly_spaced()
    if not mime.is_mime(view.text):
        _read_body(view, out, _Parties())
        return
    parties = _Parties()
    for part in mime.parts(view.text):
        if part.is_message:
            parties = _read_headers(_fields(_lines(view.part(part.start, part.body))), out)
        if not part.is_text:
            continue
        body = view.part(part.body, part.end)
        if part.transfer_encoding == "base64":
            raise InputError("a text part of the mail is damaged: it is not valid base64")
        if part.transfer_encoding == "quoted-printable":
            body = _unquoted(body, part.headers.get_content_charset("utf-8"), out)
        if part.headers.get_content_subtype() == "html":
            markup.read_html(body, page := Builder(out))
            body = page.mapped()
        _read_body(body, out, parties)


def _unquoted(body: Mapped, charset: str, out: Builder) -> Mapped:
    """Decode quoted-printable text."""
    try:
        b"a".decode(charset, "replace")
    except LookupError, ValueError:
        raise InputError(f"the mail's character set {charset!r} is not known") from None
    out.escape(body, partial(_quote, charset))
    decoded, decoder, done = Builder(), codecs.getincrementaldecoder(charset)("replace"), 0
    first = None  # Where a character began whose bytes are not yet complete.
    for found in _QUOTED_PRINTABLE.finditer(body.text):
        decoded.copy(body.part(done, found.start()))
        first, done = first if found.start() == done else None, found.end()
        for at in range(*found.span(), 3) if not found[0].endswith("\n") else ():
            first = at if first is None else first
            if text := decoder.decode(bytes.fromhex(body.text[at + 1 : at + 3])):
                decoded.copy(body.part(first, at + 3).reading(text))
                first = None
    decoded.copy(body.part(done))
    return decoded.mapped()


def _quote(charset: str, text: str, following: str) -> str | None:
    try:
        return binascii.b2a_qp(text.encode(charset)).decode().replace("=\n", "")
    except UnicodeError:
        return None


def _lines(view: Mapped) -> list[_Line]:
    return [_Line(found[1].count(">"), view.part(*found.span(2))) for found in _LINE.finditer(view.text)]


def _header_block(lines: list[_Line], first: int) -> int:
    """Return the number of lines in the block of headers that starts at this line, or 0 if none does."""
    end = first
    while end < len(lines) and lines[end].depth == lines[first].depth and lines[end].text:
        if not _HEADER.match(lines[end].text) and not (end > first and lines[end].view.text[0] in " \t"):
            break
        end += 1
    fields = _fields(lines[first:end])
    is_mail = "from" in fields and (len(fields) > 1 or (end - first > 1 and "@" in fields["from"].text))
    return end - first if is_mail else 0


def _fields(lines: list[_Line]) -> dict[str, Mapped]:
    """Return the values of the headers that have a known role, in text order, each on one line."""
    values: dict[str, Builder] = {}
    value = Builder()
    for line in lines:
        indent = len(line.view.text) - len(line.view.text.lstrip())
        if (header := _HEADER.match(line.view.text, indent)) and (not indent or header[1].lower() in _ROLES):
            value = Builder()
            values.setdefault(_ROLES.get(header[1].lower(), ""), value)
            value.copy(line.view.part(header.end()))
        else:
            value.copy(line.view)
    return {role: own.mapped() for role, own in values.items() if role}


def _read_headers(fields: dict[str, Mapped], out: Builder) -> _Parties:
    out.end_turn()
    labels: dict[str, Offsets] = {}
    sender = ""
    for role, value in fields.items():
        if role == "subject" and value.text:
            out.paragraph()
            out.copy((value.reading(_decoded(value.text)) if "=?" in value.text else value).kept())
        elif role in ("from", "to") and (name := _person(value)):
            labels[role], sender = out.label(name), name.text if role == "from" else sender
    out.paragraph()
    return _Parties(labels.get("from"), labels.get("to"), sender)


def _decoded(value: str) -> str:
    try:
        return str(make_header(decode_header(value)))
    except HeaderParseError, LookupError, ValueError:
        return value


def _person(value: Mapped) -> Mapped | None:
    """Return the name of the one person whom a header lists, or else their address. "Orr, Ann" is read as "Ann Orr"."""
    addresses = {address for _, address in getaddresses([value.text], strict=False) if "@" in address}
    named = re.match(r"""[\s"']*([^<\[(]*[^<\[(\s"',])""", value.text) or re.search(r"([^\s<>]+@[^\s<>]+)", value.text)
    if not named or len(addresses) > 1 or ";" in named[1]:
        return None
    name, parts = value.part(*named.span(1)), _decoded(named[1]).split(", ")
    if len(parts) > 2 or (len(parts) == 2 and not addresses and all(" " in part for part in parts)):
        return None
    written = " ".join(reversed(parts))
    return (name if written == name.text else name.reading(written)) if any(map(str.isalpha, written)) else None


def _attribution(lines: list[_Line], first: int) -> tuple[int, Mapped | None]:
    """If a line such as "On Monday, Ann wrote:" starts here, return the number of its lines and the name in it."""
    joined = Builder()
    for count, line in enumerate(lines[first : first + 2], 1):
        joined.copy(line.view)
        joined.insert(" ")
        view = joined.mapped() if line.text.endswith(":") and lines[first].text else None
        if view and (found := _ATTRIBUTION.fullmatch(view.text[:400].rstrip())) and found.lastindex:
            return count, _person(view.part(*found.span(found.lastindex)))
    return 0, None


def _opens_signature(lines: list[_Line], at: int, sender: str, has_said: bool) -> bool:
    text = lines[at].text
    if _FOOTER.fullmatch(text) or (has_said and sender and text.lstrip("-– ") in (sender, sender.split()[0])):
        return True
    following = next((line.text for line in lines[at + 1 : at + 4] if line.text), "")
    return bool(_CLOSING.fullmatch(text) and re.fullmatch(rf"{NAME}(?<![a-z]{{3}}\.)", following))


def _read_body(view: Mapped, out: Builder, outermost: _Parties) -> None:
    lines, at = _lines(view), 0
    parties = {0: outermost}  # Who writes to whom at each depth of quoting.
    depth, is_signature, has_said = None, False, False
    while at < len(lines):
        line = lines[at]
        if count := _header_block(lines, at) if not at or not _HEADER.match(lines[at - 1].text) else 0:
            parties = {level: own for level, own in parties.items() if level < line.depth}
            parties[line.depth] = _read_headers(_fields(lines[at : at + count]), out)
        elif (attribution := _attribution(lines, at))[0]:
            count, name = attribution
            out.end_turn()
            inner = next((own.depth for own in lines[at + count : at + count + 4] if own.text), line.depth)
            recipient = parties.get(line.depth, _Parties()).sender
            parties[inner] = _Parties(out.label(name), recipient, name.text) if name else _Parties()
            out.paragraph()
        if count:
            at, depth = at + count, None
            continue
        own = parties.get(line.depth, _Parties())
        if line.text and line.depth != depth:
            out.end_turn()
            depth, is_signature, has_said = line.depth, False, False
            if own.sender:
                out.begin_turn(own.sender, own.recipient)
        is_signature = not _POSTSCRIPT.match(line.text) and (
            is_signature or _opens_signature(lines, at, own.name, has_said)
        )
        if not is_signature and not _RULE.fullmatch(line.text):
            out.copy(line.view)
            has_said = has_said or bool(line.text)
        out.insert("\n")
        at += 1
    out.end_turn()
