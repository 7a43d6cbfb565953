"""Reading CoNLL-U, with coreference in `Entity=`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from anaphor.document import Tokens
from anaphor.formats.annotated import Annotated, EmptyNode, Node, Syntax
from anaphor.formats.conllu_entities import COREFUD_FIELDS, read_chains
from anaphor.formats.source import Source
from anaphor.formats.spacing import joined

_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
_COMMENT = re.compile(r"#\s*(?:(newdoc)(?:\s+id\s*=\s*(.*))?|(newpar)(?:\s.*)?|global\.Entity\s*=\s*(.*))")
NEW_DOCUMENT = re.compile(r"#\s*newdoc\b")
_OTHER_ID = re.compile(r"(\d{1,9})([-.])(\d{1,9})")


@dataclass(frozen=True, slots=True)
class Lines:
    """A document's original lines, and a map from the index of each line that holds a node to that node."""

    lines: list[str]
    nodes: dict[int, Node]
    opens_file: bool = True


def read(source: Source) -> Iterator[Annotated]:
    """Yield the documents of a file. A document without a `newdoc` id is named after the file."""
    lines, fields = source.lines, COREFUD_FIELDS
    for count, (start, end) in enumerate(pairwise([0, *_later_starts(lines), len(lines)])):
        reader = _Reader(source, start, fields)
        yield reader.document(lines[start:end] + [""] * (end < len(lines)), count)
        fields = reader.fields


def _later_starts(lines: list[str]) -> Iterator[int]:
    """Yield the index of the first line of each document after the first.

    A document begins with the block of comments that contains its `newdoc` comment.
    """
    has_words, comments = False, 0
    for number, line in enumerate(lines):
        if line[:1] != "#":
            has_words, comments = has_words or bool(line.strip()), number + 1
        elif has_words and NEW_DOCUMENT.match(line):
            has_words = False
            yield comments


class _Reader:
    """Reads one document."""

    def __init__(self, source: Source, offset: int, fields: list[str]) -> None:
        self.source, self.offset, self.fields = source, offset, fields
        self.name: str | None = None
        self.rows: list[list[str]] = []
        self.row_lines: list[int] = []
        self.firsts: list[int] = []
        self.paragraphs: set[int] = set()
        self.fused: dict[int, tuple[int, list[str]]] = {}
        self.empty: dict[Node, EmptyNode] = {}
        self.nodes: dict[int, Node] = {}
        self.marks: list[tuple[int, int, str]] = []

    def document(self, lines: list[str], count: int) -> Annotated:
        self._scan(lines)
        if not self.rows:
            raise self._error(0, "the document has no words")
        text, tokens = self._text()
        name = self.name or self.source.path.stem + (f"-{count + 1}" if count else "")
        chains = read_chains(self.marks, list(self.nodes.values()), self.fields, self._error)
        return Annotated(
            name,
            text,
            tokens,
            self._syntax(),
            chains,
            empty_nodes=self.empty,
            place=self.source.place(self.offset + 1),
            source=Lines(lines, self.nodes, opens_file=count == 0),
        )

    def _error(self, line: int, cause: str) -> Exception:
        return self.source.error(self.offset + line + 1, cause)

    def _scan(self, lines: list[str]) -> None:
        rows, nodes, in_sentence = self.rows, self.nodes, False
        for number, line in enumerate(lines):
            if line[:1] == "#":
                self._comment(line.strip())
                continue
            if not (line := line.rstrip()):
                in_sentence = False
                continue
            row = line.split("\t")
            if len(row) != 10:
                raise self._error(number, f"a CoNLL-U line has 10 columns set off by tabs; this has {len(row)}")
            if not in_sentence:
                self.firsts.append(len(rows))
                in_sentence = True
            if _number(row[0]) == len(rows) - self.firsts[-1] + 1:
                nodes[number] = len(rows)
                rows.append(row)
                self.row_lines.append(number)
            elif not self._other_line(row, number):
                continue
            if "Entity=" in row[9] and (found := _ENTITY.search(row[9])):
                self.marks.append((len(nodes) - 1, number, found[1]))

    def _comment(self, line: str) -> None:
        if found := _COMMENT.fullmatch(line):
            self.name = found[2] or self.name
            self.fields = found[4].split("-") if found[4] else self.fields
            if found[3]:
                self.paragraphs.add(len(self.rows))

    def _other_line(self, row: list[str], number: int) -> bool:
        """Record a multiword token or an empty node, and return True if it was an empty node."""
        done, found = len(self.rows) - self.firsts[-1], _OTHER_ID.fullmatch(row[0])
        if not found or int(found[1]) != done + (found[2] == "-"):
            raise self._error(number, f"expected the word id {done + 1}, not {row[0]!r}")
        if found[2] == "-":
            self.fused[len(self.rows)] = (max(int(found[3]) - done, 1), row)
            return False
        node = self.nodes[number] = len(self.rows) - (1 if done else 0.5) + min(max(int(found[3]), 1), 511) / 1024
        pairs = (item.partition(":")[::2] for item in row[8].split("|") if item != "_")
        self.empty[node] = EmptyNode(len(self.firsts) - 1, frozenset(pairs))
        return True

    def _text(self) -> tuple[str, Tokens]:
        """Rebuild the raw text and its tokens, with spaces as SpaceAfter says and a blank line between paragraphs."""
        forms = [row[1] for row in self.rows]
        written, shares = list(forms), {}
        gaps = ["", *("" if "SpaceAfter=No" in row[9] else " " for row in self.rows)]
        for word, (size, row) in self.fused.items():
            if size := min(size, len(forms) - word):
                written[word : word + size] = [row[1], *[""] * (size - 1)]
                gaps[word + 1 : word + size + 1] = [*[""] * (size - 1), "" if "SpaceAfter=No" in row[9] else " "]
                shares[word] = _shares(row[1], forms[word : word + size])
        for word in self.paragraphs - {0}:
            gaps[word] = "\n\n"
        text, placed = joined(written, gaps[:-1], None)
        starts, ends = list(placed.starts), list(placed.ends)
        for first, own in shares.items():
            for word, (start, end) in enumerate(own, first):
                starts[word], ends[word] = placed.starts[first] + start, placed.starts[first] + end
        firsts = tuple(dict.fromkeys(first for first in self.firsts if first < len(forms)))
        return text, Tokens(tuple(forms), tuple(starts), tuple(ends), firsts)

    def _syntax(self) -> Syntax | None:
        _, _, _, tags, _, features, heads, relations, _, _ = zip(*self.rows, strict=True)
        if "_" in heads or (set(heads) == {"0"} and set(relations) == {"_"}):
            return None
        parents: list[int] = []
        for first, end in pairwise([*self.firsts, len(heads)]):
            own = [_number(head) for head in heads[first:end]]
            if own and max(own) > len(own):
                word = first + own.index(max(own))
                raise self._error(self.row_lines[word], f"the head {heads[word]!r} is no word of the sentence")
            parents += [first + head - 1 if head else -1 for head in own]
        return Syntax(tags, features, tuple(parents), relations)


@lru_cache(maxsize=1024)
def _number(column: str) -> int:
    """Return the number in a column or, if it holds no valid number, one that is too large for any sentence."""
    return int(column) if column.isdecimal() and len(column) < 10 else 1 << 62


def _shares(token: str, forms: list[str]) -> Iterable[tuple[int, int]]:
    """Return the offsets of each word within its multiword token.

    If the words do not spell the token, as with German "im" for "in" and "dem", each word covers the whole token.
    """
    if "".join(forms) != token:
        return [(0, len(token))] * len(forms)
    return pairwise(accumulate(map(len, forms), initial=0))
