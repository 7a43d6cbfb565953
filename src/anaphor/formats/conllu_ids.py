"""Keeping entity ids unique in a CoNLL-U file whose documents come from several input files."""

import re

_ATTRIBUTE = re.compile(r"(?<=[\t|])(Entity|Bridge|SplitAnte|Split)=([^|\t\r]*)(?=[^\t]*$)")
_IN_BRACKETS = re.compile(r"(?<=\()[^()\[\]-]+|(?:^|(?<=\)))[^()\[\]-]+")
_IN_RELATIONS = re.compile(r"(?:^|(?<=[,<]))[^,<:]+")


class EntityIds:
    """Tracks the entity ids in the output so far, and replaces any id that an earlier file used with a free one."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._of_this_file: dict[str, str] = {}
        self._next = 1

    def begin_file(self) -> None:
        """Start a new input file, whose ids refer to different entities from those of earlier files."""
        self._of_this_file = {}

    def renamed(self, line: str) -> str:
        """Return a line of the current input file with its entity ids replaced by those used in the output."""
        return _ATTRIBUTE.sub(self._attribute, line) if "=" in line and not line.startswith("#") else line

    def _attribute(self, found: re.Match[str]) -> str:
        ids = _IN_BRACKETS if found[1] == "Entity" else _IN_RELATIONS
        return f"{found[1]}={ids.sub(self._id, found[2])}"

    def _id(self, found: re.Match[str]) -> str:
        if (old := found[0]) not in self._of_this_file:
            new = old
            while new in self._used:
                new, self._next = f"{'' if old.isdigit() else 'e'}{self._next}", self._next + 1
            self._used.add(new)
            self._of_this_file[old] = new
        return self._of_this_file[old]
