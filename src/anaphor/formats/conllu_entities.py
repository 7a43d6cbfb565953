"""The `Entity=` attribute of CoNLL-U, as CorefUD and GUM write it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from anaphor.formats.annotated import Annotated, Chains, Node, Span
from anaphor.formats.brackets import Bracket, Error, Pairing, bracket_marks

COREFUD_FIELDS = ["eid", "etype", "head", "other"]

BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
"""Matches one bracket. Its groups are an opening one, a ")" that closes that at once, and a closing one."""
_PART = re.compile(r"(.*)\[(\d{1,4})/(\d{1,4})\]")


class _Stretch(NamedTuple):
    """The content of one pair of brackets, or the parts of a discontinuous mention that have been joined so far."""

    entity: str
    part: int
    parts: int
    nodes: list[Node]
    values: list[str]
    line: int


def id_field(fields: list[str]) -> int | None:
    """Return the position of the entity id among the fields of `global.Entity`. GUM calls that field GRP."""
    return next((k for k, name in enumerate(fields) if name in ("eid", "GRP")), None)


def id_place(values: list[str], closes: bool, field: int) -> int:
    """Return the position of the id among a bracket's values.

    A closing bracket holds only the id, except in UD_English-GUM 2.8, where it repeats all the values.
    """
    return 0 if closes and len(values) == 1 else field


def read_chains(marks: Iterable[tuple[int, int, str]], order: list[Node], fields: list[str], error: Error) -> Chains:
    """Build the chains from a document's `Entity=` attributes.

    Each mark gives the position of the attribute's node in `order`, its line and its value. The entities are returned
    in the order in which their first brackets open.
    """
    chains: dict[str, list[Span]] = {}
    begun: dict[tuple[str, int], list[_Stretch]] = defaultdict(list)
    for stretch in _stretches(marks, order, fields, chains, error):
        if stretch.part > 1:
            if not (earlier := begun[stretch.entity, stretch.part - 1]):
                raise error(stretch.line, f"part {stretch.part} of a mention of {stretch.entity} has none before it")
            stretch = stretch._replace(nodes=sorted({*earlier.pop().nodes, *stretch.nodes}))
        if stretch.part < stretch.parts:
            begun[stretch.entity, stretch.part].append(stretch)
        else:
            chains[stretch.entity].append(_span(stretch, fields, error))
    for stretch in (stretch for stretches in begun.values() for stretch in stretches):
        raise error(stretch.line, f"a mention of {stretch.entity} lacks its part {stretch.part + 1}")
    return tuple(map(tuple, chains.values()))


def _stretches(
    marks: Iterable[tuple[int, int, str]],
    order: list[Node],
    fields: list[str],
    chains: dict[str, list[Span]],
    error: Error,
) -> Iterator[_Stretch]:
    brackets = Pairing[tuple[int, int, list[str]]](error)
    field = id_field(fields)
    for place, line, value in marks:
        if field is None:
            raise error(line, f"global.Entity = {'-'.join(fields)} names no entity id: it needs eid or GRP")
        if BRACKET.sub("", value):
            raise error(line, f"cannot read the brackets in Entity={value}")
        for opening, alone, closing in BRACKET.findall(value):
            values = (opening or closing).split("-")
            if (at := id_place(values, bool(closing), field)) >= len(values):
                raise error(line, f"the bracket ({opening or closing}) lacks the field {fields[field]}")
            name, part = values[at], _PART.fullmatch(values[at])
            entity, number, count = (part[1], int(part[2]), int(part[3])) if part else (name, 1, 1)
            if opening:
                chains.setdefault(entity, [])
                brackets.open(name, line, (place, line, values))
            if alone or closing:
                first, first_line, values = brackets.close(name, line)
                yield _Stretch(entity, number, count, order[first : place + 1], values, first_line)
    brackets.finish()


def _span(stretch: _Stretch, fields: list[str], error: Error) -> Span:
    named, nodes = dict(zip(fields, stretch.values, strict=False)), stretch.nodes
    head = named.get("head")
    if head and not (head.isdecimal() and len(head) < 10 and 1 <= int(head) <= len(nodes)):
        raise error(
            stretch.line, f"the head {head!r} of a mention of {stretch.entity} is not among its {len(nodes)} nodes"
        )
    return Span.over(nodes, named.get("etype") or named.get("entity") or None, nodes[int(head) - 1] if head else None)


def entity_values(document: Annotated, order: Sequence[Node], first_id: int) -> dict[Node, str]:
    """Return the value of `Entity=` for each node that needs one.

    The values use CorefUD's fields, and the entities are numbered from `first_id`.
    """
    place = {node: k for k, node in enumerate(order)}
    brackets = []
    for number, chain in enumerate(document.response, first_id):
        type = re.sub(r"[-()|=\s]", "_", next((span.type for span in chain if span.type), ""))
        for span in chain:
            nodes = span.irregular or order[place[span.start] : place[span.end - 1] + 1]
            named = span.head if span.head is not None else document.head_word(span) if document.syntax else None
            head = "" if named is None else nodes.index(named) + 1 if named in nodes else 1
            runs = [[node for _, node in run] for _, run in groupby(enumerate(nodes), lambda n: place[n[1]] - n[0])]
            for part, run in enumerate(runs, 1):
                name = f"e{number}" + (f"[{part}/{len(runs)}]" if len(runs) > 1 else "")
                brackets.append(Bracket(run[0], run[-1], f"{name}-{type}-{head}".rstrip("-"), name))
    return {node: "".join(marks) for node, marks in bracket_marks(brackets).items()}
