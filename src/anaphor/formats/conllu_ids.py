"""Keeping entity ids unique in a CoNLL-U file whose documents come from several input files."""

import re

from anaphor.formats.conllu_entities import BRACKET, id_field, id_place

_HEADER = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
_ATTRIBUTE = re.compile(r"(?<=[\t|])(Entity|Bridge|SplitAnte|Split)=([^|\t\r]*)(?=[^\t]*$)")
_IN_RELATIONS = re.compile(r"(?:^|(?<=[,<]))([^,<:]*-)?([^,<:-]+)")
"""Matches an id in a relation. UD_English-GUM 2.8 writes the entity type before it, as in "event-3"."""


class EntityIds:
    """Tracks the entity ids in the output so far, and replaces any id that an earlier file used with a free one."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._of_this_file: dict[str, str] = {}
        self._next = 1
        self._field = 0

    def begin_file(self) -> None:
        """Start a new input file, whose ids refer to different entities from those of earlier files."""
        self._of_this_file, self._field = {}, 0

    def renamed(self, line: str) -> str:
        """Return a line of the current input file with its entity ids replaced by those used in the output."""
        if header := _HEADER.match(line):
            self._field = id_field(header[1].split("-")) or 0
        return _ATTRIBUTE.sub(self._attribute, line) if "=" in line and not line.startswith("#") else line

    def _attribute(self, found: re.Match[str]) -> str:
        if found[1] == "Entity":
            return f"Entity={BRACKET.sub(self._bracket, found[2])}"
        return f"{found[1]}={_IN_RELATIONS.sub(lambda own: (own[1] or '') + self._id(own[2]), found[2])}"

    def _bracket(self, found: re.Match[str]) -> str:
        opening, alone, closing = found.groups()
        values = (opening or closing).split("-")
        entity, *part = values[at := id_place(values, bool(closing), self._field)].partition("[")
        values[at] = "".join([self._id(entity), *part])
        return "(" * bool(opening) + "-".join(values) + ")" * bool(alone or closing)

    def _id(self, old: str) -> str:
        if old not in self._of_this_file:
            new = old
            while new in self._used:
                new, self._next = f"{'' if old.isdigit() else 'e'}{self._next}", self._next + 1
            self._used.add(new)
            self._of_this_file[old] = new
        return self._of_this_file[old]
