"""Rendering results as a self-contained HTML page, into which `page.css` and `page.js` are copied."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from anaphor.document import Document, Mention
from anaphor.explanation import own_terms
from anaphor.formats.screen import printable
from anaphor.linking.explaining import Explanations
from anaphor.views.terminal import one_line

_COLOURS = 8
_LEAST_BLOCK = 2000
"""The minimum length of a block of text, in characters. A browser lays out only the blocks that are in view."""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
_HELP = (
    "Point at a mention to light its entity; click or press Enter for the reasons. "
    "← → go from mention to mention, ↑ ↓ within an entity."
)


def page(results: Iterable[tuple[Document, Explanations]]) -> Iterator[str]:
    """Yield the HTML of the page piece by piece, with a section for each document."""
    style, script = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    yield (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f'<title>Entities</title><style>\n{style}</style></head>\n<body><p class="help">{_HELP}</p>\n'
    )
    for document, explanations in results:
        yield from _section(document, explanations)
    yield f"<script>\n{script}</script></body></html>\n"


def framed(html: str) -> str:
    """Wrap a page in an iframe for a notebook, so that the styles of neither affect the other."""
    style = "width:100%;height:30em;border:0"
    return f'<iframe title="Entities" sandbox="allow-scripts" srcdoc="{escape(html)}" style="{style}"></iframe>'


def _section(document: Document, explanations: Explanations) -> Iterator[str]:
    mentions = [(mention, entity.id) for mention, entity in document.mentions()]
    title = f"<h1>{escape(one_line(str(document.id)))}</h1>" * (document.id != "0")
    yield f'<section>{title}<aside><div class="why" aria-live="polite" hidden></div><h2>Entities</h2><ol>\n'
    for entity in sorted(document.entities, key=lambda entity: -len(entity.mentions)):
        parts = f", = {' + '.join(map(str, entity.parts))}" * bool(entity.parts)
        yield (
            f'<li><button data-e="{entity.id}" class="c{entity.id % _COLOURS}"><b>{entity.id}</b> '
            f"<span>{escape(one_line(entity.name))}</span> "
            f"<small>{escape(entity.type or '')}{parts} ×{len(entity.mentions)}</small></button>\n"
        )
    yield f'</ol></aside><article lang="{escape(document.lang)}">'
    yield "".join(_marked(document.text, mentions))
    reasons = [_reasons(mention, explanations) for mention, _ in mentions]
    data = json.dumps(reasons, separators=(",", ":")).replace("<", "\\u003c")
    yield f'</article><script type="application/json">{data}</script></section>\n'


def _marked(text: str, mentions: list[tuple[Mention, int]]) -> Iterator[str]:
    """Yield the text as HTML, with a span around each mention.

    Mentions that the caller supplied may cross each other. Such a mention is cut off at the end of the mention in which
    it begins.
    """
    opening = defaultdict(list)
    for place, (mention, entity) in enumerate(mentions):
        opening[mention.start].append((place, mention.end, entity))
    edges = sorted({0, len(text), *opening, *(mention.end for mention, _ in mentions)})
    ends, block = list[int](), 0
    yield "<div>"
    for at, following in zip(edges, [*edges[1:], len(text)], strict=True):
        while ends and ends[-1] <= at:
            yield "</span>"
            ends.pop()
        for place, end, entity in opening.get(at, ()):
            yield f'<span data-e="{entity}" data-m="{place}" class="c{entity % _COLOURS}" tabindex="0" role="button">'
            ends.append(min([end, *ends[-1:]]))
        piece = escape(printable(text[at:following]), quote=False)
        if not ends and at - block > _LEAST_BLOCK and "\n" in piece:
            piece, block = piece.replace("\n", "\n</div><div>", 1), at
        yield piece
    yield "</div>"


def _reasons(mention: Mention, explanations: Explanations) -> list[object]:
    """Return what `page.js` shows for a mention: its confidence, its candidates, and the candidates ruled out.

    For a stored result, only the confidence may be available.
    """
    if (mention.start, mention.end) not in explanations:
        return [round(mention.confidence, 2), [], []]
    explanation = explanations.brief((mention.start, mention.end))
    candidates = [
        [own.text and one_line(own.text)[:80], round(own.probability, 2), round(own.score, 1), int(own.chosen), terms]
        for own in explanation.candidates
        for terms in [[(name, round(value, 1)) for name, value in own_terms(own)]]
    ]
    removed = [(one_line(own.text)[:80], own.constraint) for own in explanation.removed]
    return [round(mention.confidence, 2), candidates, removed]
