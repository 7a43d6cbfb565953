"""The network of who speaks to whom, as GraphML."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from anaphor.views.frame import short_name
from anaphor.views.terminal import one_line

if TYPE_CHECKING:
    from anaphor.views.characters import Characters

_KEYS = {
    "label": ("node", "string"),
    "document": ("node", "string"),
    "other_names": ("node", "string"),
    "pronouns": ("node", "string"),
    "mentions": ("node", "int"),
    "quotations": ("node", "int"),
    "weight": ("edge", "double"),
}
_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


def graphml(books: Iterable[Characters]) -> Iterator[str]:
    """Yield one directed graph, with a node for each character. An edge's weight is its number of quotations."""
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for name, (owner, kind) in _KEYS.items():
        ElementTree.SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    graph = ElementTree.SubElement(root, "graph", edgedefault="directed")

    def add(tag: str, attributes: dict[str, str], **data: object) -> None:
        element = ElementTree.SubElement(graph, tag, attributes)
        for key, value in data.items():
            ElementTree.SubElement(element, "data", key=key).text = one_line(str(value)).translate(_NOT_IN_XML)

    for place, book in enumerate(books):
        for own in book:
            add(
                "node",
                {"id": f"{place}.{own.id}"},
                label=own.name,
                document=short_name(book.id),
                other_names=", ".join(own.other_names),
                pronouns=", ".join(own.pronouns),
                mentions=own.mentions,
                quotations=own.quotations,
            )
        for talk in book.conversations:
            ends = {"source": f"{place}.{talk.speaker}", "target": f"{place}.{talk.addressee}"}
            add("edge", ends, weight=talk.quotations)
    ElementTree.indent(root)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'
