"""Reads the prose of Markdown with markdown-it-py.

That parser gives the lines of each block, but no offsets. So a block's content is looked up in its lines, and each of
the parser's inline rules is wrapped so that it reports the characters that it has consumed.
"""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from anaphor.analysis.prose import markup, transcripts
from anaphor.analysis.prose.builder import HEADING, KEPT, QUOTED, Builder, Mapped

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"(?s)\ufeff?(?:---|\+\+\+)[ \t]*\r?\n(?=\S).*?\n(?:---|\+\+\+|\.\.\.)[ \t]*(?=\r?\n|\Z)")
SIGNS = re.compile(
    r"""^\ {0,3}(?:```[^`\n]*|~~~[\w\ ]*\r?)$ | ^\#{1,6}\ +[^\s\#] | \A(?:---|\+\+\+)\r?\n[\w-]+\ ?[:=]
      | \]\((?:https?:|[\#/.]|[\w/-]+\.[a-z])[^\s()]*[\ )] | (?<![\w`])`[^\s`'](?:[^\n`']{0,80}[^\s`'])?`(?![\w`])
      | ^\*\*[^*\n]{1,60}\*\* | ^\|?\ *:?---+:?\ *\|""",
    re.MULTILINE | re.VERBOSE,
)
"""Matches what shows a text to be Markdown: a fence, a heading, front matter, a link, code, bold type or a table."""
_LINE_END = re.compile(r"\r\n?|\n")
_CODE_TAG = re.compile(rf"(?i)<({'|'.join(sorted(markup.CODE))}|pre|script|style)[\s>]")
_SPECIAL = re.compile(r"[\\`*<|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_TASK = re.compile(r"\[[ xX]\] |\[![A-Z]+\]")


class _Span(NamedTuple):
    """Markup within a block. `text` is what is read in its place."""

    start: int
    end: int
    text: str = ""
    is_code: bool = False
    delimiter: Token | None = None
    """For a character such as "*", its token, which shows at the end of parsing whether it was markup."""
    is_kept: bool = False


def read(view: Mapped, out: Builder) -> None:
    """Add the prose of a Markdown document."""
    if front := _FRONT_MATTER.match(view.text):
        view = view.part(front.end())
    environment: dict[str, Any] = {}
    tokens = _parser().parse(view.text, environment)
    out.escape(view, partial(_escape, frozenset(environment.get("references", ()))))
    lines = [0, *(found.end() for found in _LINE_END.finditer(view.text)), len(view.text)]
    quotes, done = 0, 0
    for place, token in enumerate(tokens):
        quotes += token.nesting * token.type.startswith("blockquote")
        if token.type not in ("inline", "html_block") or not token.map or not token.content:
            continue
        holder = tokens[place - 1].type if token.type == "inline" else ""
        is_cell = holder in ("td_open", "th_open")
        start = max(done, lines[token.map[0]])
        if not (block := _located(token.content, view, start, lines[token.map[1]], is_cell)):
            continue
        content, done = block
        content = content.marked((KEPT | HEADING) * (holder == "heading_open") | QUOTED * bool(quotes))
        out.paragraph()
        if token.type == "html_block":
            markup.read_html(content, out)
        else:
            _read_inline(content, out, environment)


def _located(content: str, view: Mapped, start: int, end: int, is_cell: bool) -> tuple[Mapped, int] | None:
    """Find a block's content between two offsets, where each of its lines may follow the marks of a list or a quote.

    Return it with the offset of its end.
    """
    if (found := (view.text.find if is_cell else view.text.rfind)(content, start, end)) >= 0:
        return view.part(found, found + len(content)), found + len(content)
    pieces = Builder()
    for piece in re.split(r"(\n|\|)" if is_cell else r"(\n)", content.replace("\ufffd", "\n")):
        if piece == "\n":
            pieces.insert("\n")
        elif piece := piece if is_cell else piece.lstrip():
            if (found := view.text.find(piece, start, end)) < 0:
                return None
            pieces.copy(view.part(found, start := found + len(piece)))
    return pieces.mapped(), start


def _read_inline(content: Mapped, out: Builder, environment: dict[str, Any]) -> None:
    spans: list[_Span] = []
    tokens: list[Token] = []
    _parser().inline.parse(content.text, _parser(), environment | {"spans": spans, "tokens": tokens}, tokens)
    block, done = Builder(out), task.end() if (task := _TASK.match(content.text)) else 0
    for span in sorted(spans, key=lambda own: (own.start, -own.end)):
        if span.start < done or (span.delimiter and span.delimiter.type == "text" and span.delimiter.content):
            continue
        block.copy(content.part(done, span.start))
        own, done = content.part(span.start, span.end), span.end
        if span.is_code:
            block.code(own, span.text)
        elif span.text:
            block.copy(own.kept() if span.is_kept else own.reading(span.text))
    block.copy(content.part(done))
    prose = block.mapped()
    out.copy(prose._replace(text=transcripts.unwrapped(prose.text)))


def _escape(references: Container[str], text: str, following: str) -> str:
    """Return a replacement with a backslash before each character that would otherwise be read as markup."""
    text = _SPECIAL.sub(r"\\\g<0>", text)
    bracketed = re.search(r"\[(.*)\]", text)
    if bracketed and (following in ("(", "[", ":") or bracketed[1].upper() in references):
        return text.replace("[", r"\[").replace("]", r"\]")
    return text


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["inline", "fragments_join"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    ruler = parser.inline.ruler
    for name, rule in list(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True)):
        if name not in ("text", "newline"):
            ruler.at(name, partial(_reporting, name, rule))
    return parser


def _reporting(name: str, rule: Callable[[StateInline, bool], bool], state: StateInline, silent: bool) -> bool:
    """Run one of the parser's inline rules, and record the markup that it has found."""
    start, count = state.pos, len(state.tokens)
    if not rule(state, silent):
        return False
    # The description of an image is parsed into a list of its own, with offsets of its own.
    if not silent and state.tokens is state.env["tokens"] and len(state.tokens) > count:
        state.env["spans"] += _spans(name, state, start)
    return True


def _spans(rule: str, state: StateInline, start: int) -> Iterator[_Span]:
    end, text, last = state.pos, state.src, state.tokens[-1]
    match rule:
        case "backticks":
            yield _Span(start, end, last.content, is_code=True)
        case "autolink":
            yield _Span(start, end, text[start + 1 : end - 1], is_code=True)
        case "escape" | "entity":
            yield _Span(start, end, last.content or "\n")
        case "emphasis" | "strikethrough":
            width = 1 if rule == "emphasis" else 2
            for back in range(1, (end - start) // width + 1):
                yield _Span(end - back * width, end - (back - 1) * width, delimiter=state.tokens[-back])
        case "link":
            closing = state.md.helpers.parseLinkLabel(state, start, True)
            yield from (_Span(start, start + 1), _Span(closing, end))
            if text[closing:end] in ("]", "][]") and not re.search(r"[`<*_\\&]", text[start:closing]):
                yield _Span(start + 1, closing, text[start + 1 : closing], is_kept=True)  # The text is also the target.
            elif text[closing:end] in ("]", "][]"):
                yield _Span(start, end, text[start + 1 : closing].strip("`*_"), is_code=True)
        case "html_inline" if code := _CODE_TAG.match(text, start):
            closed = re.compile(rf"(?i)</{code[1]}\s*>|\Z").search(text, end)
            assert closed
            yield _Span(start, closed.end(), text[end : closed.start()], is_code=True)
        case _:
            yield _Span(start, end, " " if text[start : start + 3].lower() == "<br" else "")
