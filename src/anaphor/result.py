"""A resolved text, and what can be done with it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from anaphor import rewriting
from anaphor.document import Document, Mention
from anaphor.errors import InputError
from anaphor.explanation import Explanation
from anaphor.views.explaining import Explanations

Offsets = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Result(Document):
    """A `Document` that a resolver made. It equals any document with the same text and entities."""

    offers: rewriting.Offers = field(default=rewriting.Offers(), repr=False)
    explainer: Callable[[], Explanations] = field(default=Explanations, repr=False)
    """Resolves the text again and keeps the arithmetic, which is too large to keep for every text."""

    def rewrite(
        self,
        *,
        descriptions: bool = False,
        per: rewriting.Units | None = None,
        annotate: bool = False,
        threshold: float = rewriting.THRESHOLD,
    ) -> rewriting.Rewritten:
        """The text with third-person pronouns replaced by their entities' names.

        With `descriptions`, "the company" is replaced too. `per` is "sentence", "paragraph" or your own chunks,
        as strings or offsets: only an entity's first mention in each is then replaced. `annotate` adds the name in
        square brackets instead. A mention stays if its way to the name is less sure than `threshold`.
        """
        return rewriting.rewrite(self, self.offers, descriptions, per, annotate, threshold)

    @cached_property
    def explanations(self) -> Explanations:
        """For every phrase that the model weighed, also those that it left alone, by their offsets."""
        return self.explainer()

    def explain(self, mention: Mention | Offsets) -> Explanation:
        """The candidates of a mention, or of the phrase at these offsets, and those that were removed."""
        start, end = (mention.start, mention.end) if isinstance(mention, Mention) else mention
        if (found := self.explanations.get((start, end))) is None:
            raise InputError(f"no mention was found at {start}-{end}")
        return found

    def to_html(self) -> str:
        """One page that needs nothing else."""
        from anaphor.views.html import page

        return "".join(page([(self, self.explanations)]))

    def _repr_html_(self) -> str:
        from anaphor.views.html import framed

        return framed(self.to_html())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "explanations"}
