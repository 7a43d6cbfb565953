"""Explains how each mention of a text was linked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from anaphor.document import Offsets
from anaphor.explanation import SHOWN, Explanation
from anaphor.linking.links import Links, Locate


class Explanations(Mapping[Offsets, Explanation]):
    """Maps each mention's offsets to its explanation, which is built only when it is looked up."""

    def __init__(self) -> None:
        self._rows: dict[Offsets, tuple[Links, int, int, Locate]] = {}

    def add(self, text: str, offsets: Sequence[Offsets], blocks: Sequence[Links]) -> None:
        """Record the linker's decisions on the mentions at these offsets."""

        def locate(mention: int) -> tuple[int, int, str]:
            start, end = offsets[mention]
            return start, end, text[start:end]

        rows = ((block, row) for block in blocks for row in range(len(block.antecedents)))
        for mention, (place, (block, row)) in enumerate(zip(offsets, rows, strict=True)):
            self._rows[place] = block, row, mention, locate

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Offsets]:
        return iter(self._rows)

    def __contains__(self, offsets: object) -> bool:
        return offsets in self._rows

    def __getitem__(self, offsets: Offsets) -> Explanation:
        return self._explanation(offsets, brief=False)

    def brief(self, offsets: Offsets) -> Explanation:
        """Return an explanation with only the likely candidates and the nearest removed ones, which is quicker."""
        whole = self._explanation(offsets, brief=True)
        return replace(whole, candidates=tuple(whole.likely()), removed=whole.removed[:SHOWN])

    def _explanation(self, offsets: Offsets, brief: bool) -> Explanation:
        block, row, mention, locate = self._rows[offsets]
        return Explanation(*locate(mention), *block.explain(row, locate, brief))
