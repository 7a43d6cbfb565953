"""A page about the characters of a book, with a network of who speaks to whom and a timeline by chapter."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from anaphor.views.frame import asset, head, short_name, shown

if TYPE_CHECKING:
    from anaphor.views.characters import Character, Characters

_ROWS = 20
"""The number of rows that a table shows before the reader asks for more, and that the timeline has."""
_NODES = 16
_WIDTH, _HEIGHT, _RADIUS_X, _RADIUS_Y = 680, 620, 170, 240
_LETTER = 13
"""The width of a letter in the network, at the larger size that a phone uses."""


def cast_page(books: Iterable[Characters]) -> Iterator[str]:
    """Yield the HTML of the page piece by piece, with a section for each document. The page has no script."""
    dimming = "".join(
        f"svg:has(g.n{k}:is(:hover, :focus)) path:not(.n{k}) {{ opacity: .06; }}\n" for k in range(_NODES)
    )
    yield head("Characters", asset("cast.css") + dimming)
    for book in books:
        name = shown(short_name(book.id))
        yield f"<section><h1>Characters{f' of {name}' * bool(name)}</h1>\n"
        yield "".join((*_list(book), *_network(book), *_timeline(book))) if book else "<p>No characters were found.</p>"
        yield "</section>\n"
    yield "</body></html>\n"


def _table(kind: str, columns: Sequence[str], rows: Sequence[Sequence[str | int]], first: int = _ROWS) -> Iterator[str]:
    """Yield a table of the first rows, and one of the others that opens on request."""

    def table(own: Sequence[Sequence[str | int]]) -> str:
        cells = ("".join(f"<td>{shown(c) if isinstance(c, str) else f'{c:,}'}" for c in row) for row in own)
        header = "".join(f'<th scope="col">{column}' for column in columns)
        body = "".join(f"<tr>{row}\n" for row in cells)
        return f'<div class="wide" tabindex="0"><table class="{kind}"><thead><tr>{header}<tbody>{body}</table></div>'

    yield table(rows[:first])
    if rest := rows[first:]:
        yield f"<details><summary>{len(rest):,} more</summary>{table(rest)}</details>"


def _list(book: Characters) -> Iterator[str]:
    rows: list[Sequence[str | int]] = [
        (
            own.name,
            own.mentions,
            own.quotations,
            ", ".join(own.pronouns),
            ", ".join(own.other_names),
            own.first_appearance,
        )
        for own in book
    ]
    return _table("cast", ("Name", "Mentions", "Quotations", "Pronouns", "Other names", "First appearance"), rows)


def _network(book: Characters) -> Iterator[str]:
    yield "<h2>Who speaks to whom</h2>"
    if not book.conversations:
        yield "<p>No quotation has both a known speaker and a known addressee.</p>"
        return
    talk, pairs = Counter[int](), Counter[tuple[int, int]]()
    for own in book.conversations:
        talk.update({own.speaker: own.quotations, own.addressee: own.quotations})
        pairs[min(own.speaker, own.addressee), max(own.speaker, own.addressee)] += own.quotations
    of = {own.id: own for own in book}
    ring = _ring([id for id, _ in talk.most_common(_NODES)], pairs)
    angles = {id: 2 * math.pi * place / len(ring) - math.pi / 2 for place, id in enumerate(ring)}
    box = f"{-_WIDTH // 2} {-_HEIGHT // 2} {_WIDTH} {_HEIGHT}"
    yield (
        f"<p>These {len(ring)} characters talk most. A thicker line stands for more quotations between two of them, "
        "and a larger dot for more quotations spoken. Point at a name, or tap it, to see its lines alone.</p>"
        f'<svg viewBox="{box}" role="group" aria-label="Who speaks to whom">'
    )
    strongest = max(pairs.values())
    for (one, other), count in reversed(pairs.most_common()):
        if one in angles and other in angles:
            (x1, y1), (x2, y2) = _point(angles[one]), _point(angles[other])
            width = 0.5 + 14 * (count / strongest) ** 0.75
            yield (
                f'<path class="n{ring.index(one)} n{ring.index(other)}" stroke-width="{width:.1f}" '
                f'd="M{x1:.0f} {y1:.0f}Q{(x1 + x2) / 5:.0f} {(y1 + y2) / 5:.0f} {x2:.0f} {y2:.0f}">'
                f"<title>{shown(of[one].name)} and {shown(of[other].name)}: {count:,}</title></path>\n"
            )
    most = max(own.quotations for own in book)
    for place, id in enumerate(ring):
        yield _node(of[id], place, angles[id], 4 + 12 * math.sqrt(of[id].quotations / most))
    yield "</svg>"
    rows: list[Sequence[str | int]] = [
        (of[own.speaker].name, of[own.addressee].name, own.quotations) for own in book.conversations
    ]
    yield from _table("talk", ("Speaker", "Addressee", "Quotations"), rows, _ROWS // 2)


def _ring(ids: Sequence[int], pairs: Counter[tuple[int, int]]) -> list[int]:
    """Order the characters around a ring, so that those who talk much with each other are near each other."""
    ring, rest = [ids[0]], list(ids[1:])
    while rest:
        ring.append(max(rest, key=lambda id: pairs[min(id, ring[-1]), max(id, ring[-1])]))
        rest.remove(ring[-1])
    return ring


def _point(angle: float) -> tuple[float, float]:
    return _RADIUS_X * math.cos(angle), _RADIUS_Y * math.sin(angle)


def _node(character: Character, place: int, angle: float, radius: float) -> str:
    """Draw a dot with its name beside it, or above or below it at the two poles of the ring."""
    (x, y), margin = _point(angle), radius + 5
    if abs(x) < 1:
        anchor, label_x, label_y = "middle", 0.0, y + math.copysign(margin + 16, y)
        lines = wrap(character.name, 30, max_lines=1, placeholder="…")
    else:
        anchor, label_x, label_y = "start" if x > 0 else "end", x + math.copysign(margin, x), y * 1.03
        lines = wrap(character.name, int((_WIDTH / 2 - abs(label_x)) / _LETTER), max_lines=3, placeholder="…")
    shift = 0.35 - 0.5 * (len(lines) - 1)
    label = "".join(
        f'<tspan x="{label_x:.0f}" dy="{1 if k else shift:.2f}em">{shown(line)}</tspan>' for k, line in enumerate(lines)
    )
    return (
        f'<g class="n{place}" tabindex="0"><title>{shown(character.name)}</title>'
        f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius:.0f}"/>'
        f'<text y="{label_y:.0f}" text-anchor="{anchor}">{label}</text></g>\n'
    )


def _timeline(book: Characters) -> Iterator[str]:
    has_headings, rows = any(chapter.title for chapter in book.chapters), book.characters[:_ROWS]
    front = has_headings and not book.chapters[0].title
    titles = [own.title or ("Front matter" if front else f"Stretch {k}") for k, own in enumerate(book.chapters, 1)]
    unit = "chapter" if has_headings else "stretch of the text, in which no chapter headings were found"
    yield (
        f"<h2>Timeline</h2><p>There is a column for each {unit}. A stronger colour stands for more mentions.</p>"
        '<div class="wide" tabindex="0"><table class="timeline"><thead><tr><td>'
    )
    every = math.ceil(len(titles) / 12)
    for number, title in enumerate(titles, 1 - front):
        label = f"<span>{number}</span>" * (number > 0 and (number - 1) % every == 0)
        yield f'<th scope="col" title="{shown(title)}" aria-label="{shown(title)}">{label}'
    yield "<tbody>"
    most = max(count for own in rows for count in own.by_chapter)
    for own in rows:
        yield f'<tr><th scope="row">{shown(own.name)}'
        for title, count in zip(titles, own.by_chapter, strict=True):
            yield f'<td style="--share:{math.sqrt(count / most):.2f}" title="{shown(title)}: {count:,}">'
        yield "\n"
    yield "</table></div>"
