"""The CoNLL-2012 format, which has one word on each line and coreference in the last column."""

import re
from collections.abc import Iterable, Iterator

from anaphor.formats.annotated import Annotated, Chains, Span, known_speakers
from anaphor.formats.brackets import Bracket, Pairing, bracket_marks, sentences
from anaphor.formats.parts import Header, header_line, name_and_part
from anaphor.formats.source import Source
from anaphor.formats.spacing import as_typed, flatten

BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*));?\s*(?:part (\d{1,9}))?")

_END = re.compile(r"#\s*end document")
_BRACKET = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)")
_NUMBERED = re.compile(r"[()|\d]*\d[()|\d]*")
_SPEAKER = 9

Row = tuple[int, list[str]]


def read(source: Source, repair: bool = False) -> Iterator[Annotated]:
    """Yield the documents of a file.

    Part 2 of the document `name` gets the id `name:2`. With `repair`, unbalanced brackets are dropped instead of
    raising an error.
    """
    named, begun = Header("", ""), 0
    rows: list[list[Row]] = []
    for number, line in enumerate(source.lines, 1):
        if header := BEGIN.match(line):
            if begun:
                raise source.error(number, f"the document that begins at line {begun} has no '#end document'")
            name = (header[1] or header[2] or "").strip().strip("_") or source.path.stem
            name += f":{int(header[3])}" if int(header[3] or 0) else ""
            named, begun, rows = Header(name, line.rstrip("\r")), number, [[]]
        elif not line.strip():
            rows.append([])
        elif begun and _END.match(line):
            yield _document(source, named, begun, [sentence for sentence in rows if sentence], repair)
            begun = 0
        elif begun and not (line.startswith("# ") and "\t" not in line):
            rows[-1].append((number, _columns(line)))
        elif not line.startswith("#"):
            raise source.error(number, "expected '#begin document', as CoNLL-2012 has before the words")
    if begun:
        raise source.error(begun, "the file is cut short: this document has no '#end document'")


def _columns(line: str) -> list[str]:
    if "\t" not in line:
        return line.split()
    columns = [column.strip() for column in line.split("\t")]
    return columns[:-1] if not columns[-1] and len(columns) > 5 and _NUMBERED.fullmatch(columns[-2]) else columns


def _document(source: Source, header: Header, line: int, sentences: list[list[Row]], repair: bool) -> Annotated:
    rows = [row for sentence in sentences for row in sentence]
    if not rows:
        raise source.error(line, "the document has no words")
    # The word is in column 4, after the name and two numbers. Exports without them have it in column 2.
    word = 3 if len(rows[0][1]) > 4 and rows[0][1][2].isdecimal() else 1 if len(rows[0][1]) > 2 else 0
    for number, columns in rows:
        if len(columns) < word + 2:
            raise source.error(number, f"expected the word in column {word + 1} and coreference in a later one")
    speakers = tuple(columns[_SPEAKER] if len(columns) > _SPEAKER + 1 else "-" for _, columns in rows)
    text, tokens = as_typed(*flatten([columns[word] for _, columns in sentence] for sentence in sentences))
    known, chains = known_speakers(speakers), _chains(source, rows, repair)
    return Annotated(header.id, text, tokens, None, chains, speakers=known, place=source.place(line), source=header)


def _chains(source: Source, rows: list[Row], repair: bool) -> Chains:
    chains: dict[str, list[Span]] = {}
    brackets = Pairing[int](source.error)
    for word, (line, columns) in enumerate(rows):
        for opening, alone, closing in _BRACKET.findall(columns[-1]):
            entity = opening or closing
            if opening:
                chains.setdefault(entity, [])
                brackets.open(entity, line, word)
            if (alone or closing) and (brackets.is_open(entity) or not repair):
                start = brackets.close(entity, line)
                chains[entity].append(Span(start, word + 1))
    if not repair:
        brackets.finish()
    return tuple(tuple(chain) for chain in chains.values() if chain)


def write(documents: Iterable[Annotated]) -> Iterator[str]:
    """Yield the text of a file with twelve columns, one document at a time."""
    for document in (document for document in documents if len(document.tokens)):
        name, part = name_and_part(document)
        numbered = ((str(number), span) for number, chain in enumerate(document.response) for span in chain)
        marks = bracket_marks(Bracket(span.start, span.end - 1, number, number) for number, span in numbered)
        lines = [header_line(document)]
        for words in sentences(document):
            for word in words:
                tag = document.syntax.tags[word] if document.syntax else "-"
                speaker = document.speakers[word] if document.speakers else "-"
                own = [name, str(part), str(word - words[0]), document.tokens.forms[word], tag, *"*---", speaker, "*"]
                cells = ["_".join(cell.split()) or "-" for cell in own]
                lines.append("\t".join([*cells, "|".join(marks.get(word, "-"))]))
            lines.append("")
        yield "\n".join([*lines, "#end document", ""])
