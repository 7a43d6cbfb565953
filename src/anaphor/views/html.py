"""Rendering results as a self-contained HTML page, into which `page.css` and `page.js` are copied."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from html import escape

from anaphor.analysis.paragraphs import paragraph_starts
from anaphor.document import Document, Offsets
from anaphor.explanation import Explanation
from anaphor.formats.screen import printable
from anaphor.mentions.written_names import WrittenNames
from anaphor.views.frame import asset, head, short_name, shown
from anaphor.views.places import Places
from anaphor.views.reasons import Choice, Reasons, Who, reasons_of
from anaphor.views.terminal import one_line

_COLOURS = 8
_LEAST_BLOCK = 2000
"""The minimum length of a block of text, in characters. A browser lays out only the blocks that are in view."""
_LONGEST_PHRASE = 60
_LINE_BREAK = re.compile(r"[ \t]*\r?\n\s*")


def page(results: Iterable[tuple[Document, Mapping[Offsets, Explanation]]]) -> Iterator[str]:
    """Yield the HTML of the page piece by piece, with a section for each document."""
    yield head("Entities", asset("page.css")) + asset("page.html") + "<main>\n"
    names = Counter[str]()
    for document, explanations in results:
        names[name := short_name(document.id)] += 1
        title = f"<h1>{shown(name)}{f' ({names[name]})' * (names[name] > 1)}</h1>" * bool(name)
        yield f'<section>{title}<article lang="{escape(document.lang)}">{"".join(_marked(document))}</article>'
        data = json.dumps(_data(document, explanations), separators=(",", ":")).replace("<", "\\u003c")
        yield f'<script type="application/json">{data}</script></section>\n'
    yield f"</main><script>\n{asset('page.js')}</script></body></html>\n"


def _marked(document: Document) -> Iterator[str]:
    """Yield the text as HTML, with a span around each mention and the speaker's name before each quotation.

    Mentions that the caller supplied may cross each other. Such a mention is cut off at the end of the mention in which
    it begins.
    """
    text, mentions = document.text, document.mentions()
    opening, labels, wraps = defaultdict(list), _speaker_labels(document), _wraps(text)
    for mention, entity in mentions:
        opening[mention.start].append((mention.end, entity.id))
    edges = sorted({0, len(text), *opening, *labels, *wraps, *wraps.values(), *(own.end for own, _ in mentions)})
    ends, block, wrap_end = list[int](), 0, 0
    yield "<div>"
    for at, following in zip(edges, [*edges[1:], len(text)], strict=True):
        while ends and ends[-1] <= at:
            yield "</span>"
            ends.pop()
        yield labels.get(at, "")
        for end, id in opening.get(at, ()):
            yield f"<span data-e={id} class=c{id % _COLOURS}>"
            ends.append(min([end, *ends[-1:]]))
        piece, wrap_end = escape(printable(text[at:following]), quote=False), wraps.get(at, wrap_end)
        if at < wrap_end:
            piece = f"<i>{piece}</i>"
        elif not ends and at - block > _LEAST_BLOCK and "\n" in piece:
            piece, block = piece.replace("\n", "\n</div><div>", 1), at
        yield piece
    yield "</span>" * len(ends) + "</div>"


def _wraps(text: str) -> dict[int, int]:
    """Map the start of each line break inside a paragraph to its end. The page shows such a break as a space."""
    paragraphs = set(paragraph_starts(text))
    breaks = (own for own in _LINE_BREAK.finditer(text) if own[0].count("\n") == 1)
    return {own.start(): own.end() for own in breaks if own.end() not in paragraphs}


def _speaker_labels(document: Document) -> dict[int, str]:
    """Map the start of each quotation to an empty element, in which the style sheet shows the speaker's name."""
    names, labels = {entity.id: entity.name for entity in document.entities}, defaultdict[int, str](str)
    for number, own in enumerate(document.quotations):
        if own.speaker is None:
            labels[own.start] += f'<b data-q={number} data-name="?"></b>'
        else:
            speaker = f"data-e={own.speaker} class=c{own.speaker % _COLOURS}"
            labels[own.start] += f'<b data-q={number} {speaker} data-name="{shown(_cut(names[own.speaker]))}"></b>'
    return labels


def _cut(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= _LONGEST_PHRASE else text[: _LONGEST_PHRASE - 1] + "…"


def _data(document: Document, explanations: Mapping[Offsets, Explanation]) -> dict[str, object]:
    """Return what `page.js` needs for one document.

    A novel has tens of thousands of mentions, so each text and each kind of term is written once, in `table`, and is
    referred to by its position there. Amounts are in tenths, and probabilities in per cent.
    """
    table: dict[Hashable, int] = {}

    def entry(value: Hashable) -> int:
        return table.setdefault(value, len(table))

    def party(who: Who) -> int | str | None:
        return None if isinstance(who, tuple) else who

    def choice(own: Choice) -> list[object]:
        terms = (number for term in own.terms for number in (entry(term[:2]), round(10 * term.amount)))
        percent = None if own.probability is None else round(100 * own.probability)
        return [party(own.who), percent, entry(_cut(own.phrase)), round(10 * own.score), *terms]

    def mention(own: Reasons, start: int) -> list[object]:
        removed = [[party(who), entry(_cut(text)), entry(reason)] for who, text, reason in own.removed]
        return [numbers.get(places.quotation(start), -1), entry(own.note), list(map(choice, own.choices)), removed]

    places, written = Places(document), WrittenNames(document)
    numbers: dict[object, int] = {own: number for number, own in enumerate(document.quotations)}
    starts = (own.start for own, _ in document.mentions())
    entities = [
        {
            "id": own.id,
            "name": one_line(own.name),
            "type": own.type,
            "parts": own.parts,
            "colour": own.id % _COLOURS,
            "count": len(own.mentions),
            "names": " ".join(dict.fromkeys(filter(None, (written[mention] for mention in own.mentions)))),
        }
        for own in sorted(document.entities, key=lambda entity: -len(entity.mentions))
    ]
    return {
        "entities": entities,
        "quotations": [[own.speaker, own.addressee, round(100 * own.confidence)] for own in document.quotations],
        "mentions": list(map(mention, reasons_of(document, explanations), starts, strict=True)),
        "table": list(table),
    }
