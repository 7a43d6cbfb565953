"""Reads the text nodes of HTML, and of XML such as TEI and DocBook."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import pairwise

from anaphor.analysis.prose.builder import HEADING, KEPT, QUOTED, Builder, Mapped
from anaphor.lang.language import words

SIGNS = re.compile(
    r"(?i)</(?:p|div|span|a|b|i|em|strong|li|td|h[1-6]|code|pre|script|style|body)>"
    r"|<(?:p|br ?/?)>|&(?:#\d+|[lr][sd]quo);"
)
"""Matches what shows a text to be a piece of HTML."""
CODE = words("code kbd samp var tt math literal command filename varname gi att ident formula")

_HTML = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)[\s>]")
_XML = re.compile(r"\s*(?:<\?xml\s|<TEI[\s>])")
_ROOT = re.compile(r"(?s)\s*<([\w:.-]+)[\s>].*</\1>\s*")
_UNREAD = words("""
    script style pre textarea template svg select nav button iframe noscript noembed noframes xmp rt
    teiheader fw del programlisting screen synopsis egxml eg codeblock sourcecode
""")
_OLD_READINGS = words("sic orig abbr")
"""In TEI's `choice`, these elements repeat their sibling in another spelling."""
_INLINE = words("""
    a abbr b bdi bdo big cite data dfn em font i img ins label mark q s small span strike strong sub sup time u wbr
    w pc c seg hi emph emphasis name persname placename orgname forename surname rs said foreign choice corr reg expan
    ref date num term pb milestone anchor
""")
_BLOCKS = words(
    "p div li ul ol dl dt dd table tr td th blockquote section h1 h2 h3 h4 h5 h6 hr pre head sp speaker para"
)
_VOID = words("area base br col embed hr img input link meta param source track wbr")
_HEADINGS = words("h1 h2 h3 h4 h5 h6 title")
_QUOTES = words("q blockquote quote said")
_REFERENCE = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{1,31};?)")
_ONE_LINE = str.maketrans("\r\n\t\f", "    ")


def whole_document(text: str) -> str | None:
    """Return "html" or "xml" if the text as a whole is such a document."""
    if _HTML.match(text):
        return "html"
    if _XML.match(text):
        return "xml"
    if root := _ROOT.fullmatch(text):
        return "html" if root[1].lower() in _BLOCKS | _INLINE or SIGNS.search(text) else "xml"
    return None


def escape(text: str, following: str) -> str:
    """Return a replacement as a text node writes it."""
    return html.escape(text, quote=False)


def copy_decoded(view: Mapped, out: Builder) -> None:
    """Add a text node with its character references decoded."""
    done = 0
    for found in _REFERENCE.finditer(view.text):
        out.copy(view.part(done, found.start()))
        reference, decoded = view.part(*found.span()), html.unescape(found[0])
        out.copy(reference.kept() if decoded == found[0] else reference.reading(decoded))
        done = found.end()
    out.copy(view.part(done) if done else view)


def read_html(view: Mapped, out: Builder) -> None:
    """Add the prose of an HTML document or fragment."""
    out.escape(view, escape)
    _read(view, out, _Parser(view.text))


def read_xml(view: Mapped, out: Builder) -> None:
    """Add the prose of an XML document. An element that stands among text is part of that text's paragraph."""
    out.escape(view, escape)
    _read(view, out, _XmlParser(view.text))


@dataclass(eq=False)
class _Element:
    name: str
    parent: _Element | None = None
    attributes: dict[str, str | None] = field(default_factory=dict)
    has_text: bool = False
    """Whether the element has text of its own, outside its children."""
    marks: int = 0

    @property
    def is_inline(self) -> bool:
        among_text = bool(self.parent and (self.parent.has_text or self.parent.name == "choice"))
        return self.name in _INLINE or (self.name not in _BLOCKS and among_text)

    @property
    def is_unread(self) -> bool:
        is_repeated = self.name in _OLD_READINGS and bool(self.parent and self.parent.name == "choice")
        return self.name in _UNREAD or self.name in CODE or is_repeated or (self.name == "note" and self.is_inline)


class _Parser(HTMLParser):
    """Lists the events of a document with their offsets. Every element that opens also closes."""

    void = _VOID
    headings = _HEADINGS

    def __init__(self, text: str) -> None:
        super().__init__()
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self._open, self._counts = _Element(""), Counter[str]()
        self.events: list[tuple[int, str, _Element]] = []
        # The parser drops "</>" without an event, so that it would seem to belong to the text before it.
        self.feed(text.replace("</>", "<!>"))
        self.close()
        self.events.append((len(text), "other", self._open))

    def _add(self, kind: str) -> None:
        line, column = self.getpos()
        self.events.append((self._lines[line - 1] + column, kind, self._open))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open = _Element(name := tag.rpartition(":")[2], self._open, dict(attrs))
        self._counts[name] += 1
        self._add("open")
        if tag in self.void:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self._add("other")
        name, closed = tag.rpartition(":")[2], ""
        while self._counts[name] and closed != name and self._open.parent:
            self._add("close")
            self._open, closed = self._open.parent, self._open.name
            self._counts[closed] -= 1

    def handle_data(self, data: str) -> None:
        self._open.has_text |= not data.isspace()
        self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("other")

    def handle_decl(self, decl: str) -> None:
        self._add("other")

    def handle_pi(self, data: str) -> None:
        self._add("other")

    def unknown_decl(self, data: str) -> None:
        self._add("other")


class _XmlParser(_Parser):
    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]
    void = frozenset()
    headings = _HEADINGS | {"head"}

    def unknown_decl(self, data: str) -> None:
        self._add("cdata" if data.startswith("CDATA[") else "other")


def _read(view: Mapped, out: Builder, parser: _Parser) -> None:
    events, unread, opened = parser.events, None, 0
    for (start, kind, element), (end, _, _) in pairwise(events):
        if unread:
            if kind == "close" and element is unread:
                if element.name in CODE and end > opened:
                    code = view.part(opened, end)
                    out.code(code, html.unescape(re.sub("<[^<>]*>", "", code.text)))
                elif element.name == "speaker":
                    _begin_speech(view.part(opened, start), out)
                unread = None
        elif kind == "text":
            node = view.part(start, end).marked(element.marks)
            copy_decoded(node._replace(text=node.text.translate(_ONE_LINE)), out)
        elif kind == "cdata":
            _read_cdata(view.part(start + len("<![CDATA["), end - len("]]>")).marked(element.marks), out)
        elif kind == "open" and (element.is_unread or element.name == "speaker"):
            unread, opened = element, start
            if not element.is_inline and element.name not in CODE:
                out.paragraph()
        elif kind != "other":
            element.marks = _marks(element, parser.headings)
            _separate(element, kind, out)


def _marks(element: _Element, headings: frozenset[str]) -> int:
    marks = (element.parent.marks if element.parent else 0) | QUOTED * (element.name in _QUOTES)
    if element.name in headings:
        return marks | KEPT | HEADING * (not element.is_inline)
    return marks | KEPT * (element.name == "cite")


def _separate(element: _Element, kind: str, out: Builder) -> None:
    """Add the break that the opening or the closing tag of an element stands for."""
    if element.name in ("br", "l", "lb"):
        if kind == "close" and element.attributes.get("break") != "no":
            out.insert(" " if element.name == "lb" else "\n")
    elif element.name == "sp":
        out.end_turn()
    elif not element.is_inline:
        out.paragraph()


def _begin_speech(speaker: Mapped, out: Builder) -> None:
    """Begin the turn of a character in a play, given the element that names them."""
    if name := re.search(r">\s*([^<>]*[^\W_])[^<>]*(?:<|$)", speaker.text):
        label = out.label(speaker.part(*name.span(1)).reading(html.unescape(name[1])))
        out.insert(": ")
        out.begin_turn(label)


def _read_cdata(content: Mapped, out: Builder) -> None:
    if SIGNS.search(content.text):
        _read(content, out, _Parser(content.text))
    elif content.text:  # Nothing is escaped here, so the escaping of the document around it is undone at the end.
        out.escapes.insert(0, (content.starts[0], content.ends[-1], _unescape))
        out.copy(content)


def _unescape(text: str, following: str) -> str:
    return html.unescape(text)
