"""The SGML of MUC-6 and MUC-7: nested COREF elements that point at their antecedents."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from anaphor.formats.annotated import Annotated, Span, in_text_order
from anaphor.formats.components import components
from anaphor.formats.offsets import plain_tokens, words_between
from anaphor.formats.source import Source

_TAG = re.compile(r"""<(/?)([A-Za-z][\w.-]*+)((?:"[^"]*+"|[^<>"]++){0,200}+)>""")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|([^\s"]+))""")
_INLINE = ("COREF", "ENAMEX", "TIMEX", "NUMEX", "S")
_WIRE_CODES = {"MD": "—", "HT": " ", "QL": "", "QC": "", "QR": "", "LR": "", "UR": ""}
"""The typesetting codes of the newswire in MUC-7: a dash, a tab, and changes of alignment and of typeface."""
_WIRE_CODE = re.compile(f"&({'|'.join(_WIRE_CODES)});")


@dataclass
class _Markup:
    attributes: dict[str, str]
    line: int
    start: int
    end: int = -1


def read(source: Source) -> Iterator[Annotated]:
    """Yield the documents of a file.

    A document's text is everything inside DOC except for DOCNO. Elements other than inline ones, such as COREF,
    separate paragraphs.
    """
    document: _Document | None = None
    at, line, count = 0, 1, 0
    for tag in _TAG.finditer(source.text):
        between, closes, name = source.text[at : tag.start()], bool(tag[1]), tag[2].upper()
        line += between.count("\n")
        if name == "DOC" and not closes:
            if document:
                raise source.error(line, f"the DOC that begins at line {document.line} has no end")
            document, count = _Document(source, line, f"{source.path.stem}-{count + 1}"), count + 1
        elif document:
            document.take(_unescaped(between), name, closes, tag[3], line)
            if name == "DOC":
                yield document.finished()
                document = None
        elif name == "COREF":
            raise source.error(line, "a COREF element stands outside any DOC")
        at, line = tag.end(), line + tag[0].count("\n")
    if document:
        raise source.error(document.line, "the file is cut short: this DOC has no end")


def _unescaped(text: str) -> str:
    return html.unescape(_WIRE_CODE.sub(lambda code: _WIRE_CODES[code[1]], text))


class _Document:
    """Collects the text and the markup of one document as the file is read."""

    def __init__(self, source: Source, line: int, name: str) -> None:
        self.source, self.line, self.name = source, line, name
        self.pieces: list[str] = []
        self.length, self.new_block = 0, True
        self.markup: dict[str, _Markup] = {}
        self.opened: list[_Markup] = []

    def take(self, text: str, tag: str, closes: bool, attributes: str, line: int) -> None:
        """Add a piece of text to the document, and process the tag that follows it."""
        if closes and tag in ("DOCNO", "DOCID"):
            self.name, text = text.strip() or self.name, ""
        text = text.lstrip() if self.new_block else text
        text = text if tag in _INLINE else text.rstrip()
        if self.new_block and (text or tag == "COREF"):
            text, self.new_block = "\n\n" * bool(self.length) + text, False
        self.pieces.append(text)
        self.length += len(text)
        self.new_block |= tag not in _INLINE
        if tag == "COREF" and closes:
            if not self.opened:
                raise self.source.error(line, "unbalanced element: a COREF ends that never began")
            self.opened.pop().end = self.length
        elif tag == "COREF":
            named = {key.upper(): _unescaped(quoted or bare) for key, quoted, bare in _ATTRIBUTE.findall(attributes)}
            if "ID" not in named or named["ID"] in self.markup:
                raise self.source.error(line, "a COREF needs an ID of its own")
            self.opened.append(self.markup.setdefault(named["ID"], _Markup(named, line, self.length)))

    def finished(self) -> Annotated:
        """Return the complete document, once its closing tag has been read."""
        if self.opened:
            raise self.source.error(self.opened[0].line, "unbalanced element: a COREF begins that never ends")
        text = "".join(self.pieces)
        minimal = {name: list(_minimal(text, markup)) for name, markup in self.markup.items()}
        edges = [edge for markup in self.markup.values() for edge in (markup.start, markup.end)]
        tokens = plain_tokens(text, edges + [edge for found in minimal.values() for pair in found for edge in pair])

        def span(name: str) -> Span:
            markup = self.markup[name]
            start, end = words_between(tokens.starts, tokens.ends, markup.start, markup.end)
            if start >= end:
                raise self.source.error(markup.line, f"the COREF with ID {name} holds no text")
            least = tuple(words_between(tokens.starts, tokens.ends, *pair) for pair in minimal[name])
            return Span(start, end, minimal=least, optional=markup.attributes.get("STATUS", "").upper() == "OPT")

        links = [
            (name, ref) for name, markup in self.markup.items() for ref in markup.attributes.get("REF", "").split()
        ]
        chains = tuple(tuple(map(span, names)) for names in components(self.markup, links))
        return Annotated(self.name, text, tokens, None, chains, own_tokens=False, place=self.source.place(self.line))


def _minimal(text: str, markup: _Markup) -> Iterator[tuple[int, int]]:
    """Yield the offsets of each alternative of MIN within its mention, preferring a match of whole words."""
    for words in filter(None, map(str.split, markup.attributes.get("MIN", "").split("|"))):
        pattern = r"\s+".join(map(re.escape, words))
        own = text[markup.start : markup.end]
        if found := re.search(rf"(?<!\w){pattern}(?!\w)", own) or re.search(pattern, own):
            yield markup.start + found.start(), markup.start + found.end()


def write(documents: Iterable[Annotated]) -> Iterator[str]:
    """Yield the text of the file, one document at a time. Mentions may nest but must not cross."""
    for document in documents:
        tags: list[tuple[int, int, int, str]] = []
        for chain in document.response:
            for place, span in enumerate(in_text_order(chain)):
                number, (start, end) = len(tags) // 2 + 1, document.offsets(span.start, span.end)
                least = "|".join(document.text[slice(*document.offsets(*words))] for words in span.minimal)
                tag = f'<COREF ID="{number}"' + f' TYPE="IDENT" REF="{number - 1}"' * bool(place)
                tag += f' MIN="{html.escape(least)}"' * bool(least) + ' STATUS="OPT"' * span.optional
                tags += [(start, 1, -end, tag + ">"), (end, 0, 0, "</COREF>")]
        pieces, at = [], 0
        for offset, _, _, tag in sorted(tags):
            pieces += [html.escape(document.text[at:offset], quote=False), tag]
            at = offset
        text = "".join(pieces) + html.escape(document.text[at:], quote=False)
        yield f"<DOC>\n<DOCNO>{html.escape(document.id)}</DOCNO>\n<TEXT>\n{text}\n</TEXT>\n</DOC>\n"
