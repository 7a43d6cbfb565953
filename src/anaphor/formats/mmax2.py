"""Reading MMAX2, which has a project file, a file of words, and levels of markables grouped by sets or by links."""

from collections.abc import Hashable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from anaphor.errors import InputError
from anaphor.formats.annotated import Annotated, Span, in_text_order
from anaphor.formats.components import components
from anaphor.formats.source import Source, parse_xml
from anaphor.formats.spacing import as_typed

_SETS = ("coref_class", "coref_set")
_LINKS = ("anaphor_antecedent", "antecedent_pointer", "direct_antecedent")
_NONE = ("", "empty")

Markable = tuple[str, str]


def read(source: Source) -> Iterator[Annotated]:
    """Yield the document of a .mmax project. The file `common_paths.xml` beside it says where its other files are.

    A markable counts as a mention if it is in a set, has a link attribute, or is the target of a link. A link to
    several markables at once marks a split antecedent, and does not join them into one entity.
    """
    folder, paths = source.path.parent, parse_xml(source.path.parent / "common_paths.xml")
    words = parse_xml(_path(folder, paths.findtext("basedata_path"), parse_xml(source.path).findtext("words")))
    index = {word.get("id", ""): k for k, word in enumerate(words)}
    spans: dict[Markable, Span] = {}
    mentions: set[Markable] = set()
    links: list[tuple[Hashable, Hashable]] = []
    for level in paths.iter("level"):
        file = _path(folder, paths.findtext("markable_path"), (level.text or "").replace("$", source.path.stem))
        for element in parse_xml(file):
            own = level.get("name", ""), element.get("id", "")
            spans[own] = _span(element, index, file)
            if sets := [element.get(name) for name in _SETS if element.get(name, "") not in _NONE]:
                links += [(own, name) for name in sets]
            pointers = [element.attrib[name] for name in _LINKS if name in element.attrib]
            for other_level, _, other in (p.rpartition(":") for p in pointers if p not in _NONE and ";" not in p):
                links.append((own, (other_level or own[0], other)))
                mentions.add((other_level or own[0], other))
            if sets or pointers:
                mentions.add(own)
    groups = components([markable for markable in spans if markable in mentions], links)
    chains = sorted(
        (in_text_order([spans[markable] for markable in group]) for group in groups), key=lambda c: c[0].start
    )
    firsts = sorted({0, *(span.start for (level, _), span in spans.items() if level.lower().startswith("sentence"))})
    text, tokens = as_typed([(word.text or "").strip() or "_" for word in words], firsts if len(firsts) > 1 else None)
    yield Annotated(source.path.stem, text, tokens, None, tuple(chains), place=source.name)


def _path(folder: Path, *parts: str | None) -> Path:
    """Join the parts of a path as a project gives them. MMAX2 writes them with the backslashes of Windows."""
    return folder.joinpath(*((part or "").strip().replace("\\", "/") for part in parts))


def _span(markable: ElementTree.Element, index: dict[str, int], file: Path) -> Span:
    words: set[int] = set()
    for stretch in markable.get("span", "").split(","):
        first, _, last = stretch.strip().partition("..")
        if first not in index or (last or first) not in index or index[first] > index[last or first]:
            raise InputError.at(file, None, f"the span {stretch!r} of {markable.get('id')} is not among the words")
        words.update(range(index[first], index[last or first] + 1))
    return Span.over(sorted(words))
