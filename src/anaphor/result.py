"""A resolved text, and what can be done with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from anaphor.analysis.analysis import Analysis
from anaphor.document import Document, Mention, Offsets
from anaphor.errors import InputError
from anaphor.explanation import Explanation
from anaphor.lang import LANGUAGES
from anaphor.linking.explaining import Explanations
from anaphor.mentions.tree import Tree
from anaphor.request import Request
from anaphor.rewriting.candidates import candidate_edits
from anaphor.rewriting.edits import CandidateEdits, Rewritten, Units, rewrite

if TYPE_CHECKING:
    from anaphor.resolver import Resolver


@dataclass(frozen=True)
class Origin:
    """What a result keeps of its making. The last two fields are there only if the resolver was told to keep them."""

    resolver: Resolver
    request: Request
    rewriting_threshold: float
    analyses: Mapping[str, Analysis]
    """The tags and trees, by language."""
    edits: CandidateEdits | None = None
    explanations: Explanations | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"explanations": None}


@dataclass(frozen=True, eq=False)
class Result(Document):
    """A `Document` that can be rewritten and explained. It equals any document with the same text and entities."""

    origin: Origin | None = field(default=None, repr=False)
    """None for a result that was read from JSON. The default model then analyses its text again when that is needed."""

    def rewrite(
        self,
        *,
        descriptions: bool = False,
        per: Units | None = None,
        annotate: bool = False,
        threshold: float | None = None,
    ) -> Rewritten:
        """The text with third-person pronouns replaced by their entities' names.

        With `descriptions`, "the company" is replaced too. `per` is "sentence", "paragraph" or your own chunks,
        as strings or offsets: only an entity's first mention in each is then replaced. `annotate` adds the name in
        square brackets instead. A mention stays if the links from it to the name are less sure than `threshold`,
        which by default is the one that was fitted for the model and the language.
        """
        if threshold is None:
            threshold = self._origin.rewriting_threshold if self.entities else 1.0
        return rewrite(self, self.candidate_edits, descriptions, per, annotate, threshold)

    @cached_property
    def candidate_edits(self) -> CandidateEdits:
        """All that `rewrite` chooses from."""
        if not self.entities:
            return CandidateEdits()
        origin = self._origin
        trees = (Tree(analysis, LANGUAGES[code]) for code, analysis in origin.analyses.items())
        return origin.edits or candidate_edits(self, list(trees), origin.rewriting_threshold)

    @cached_property
    def _origin(self) -> Origin:
        from anaphor.resolver import shared_resolver

        return self.origin or shared_resolver().origin_of(self)

    @cached_property
    def explanations(self) -> Explanations:
        """By their offsets, those of every phrase that the model weighed, also of those that it left alone.

        A result from JSON has them only if the default model, under one of its schemes, makes the same links.
        """
        from anaphor.resolver import stored_explanations

        if self.error:
            return Explanations()
        if self.origin is None:
            return stored_explanations(self)
        kept = self.origin.explanations
        return self.origin.resolver.explanations(self.origin.request) if kept is None else kept

    def explain(self, mention: Mention | Offsets) -> Explanation:
        """The candidates of a mention, or of the phrase at these offsets, and those that were removed."""
        start, end = (mention.start, mention.end) if isinstance(mention, Mention) else mention
        if self.origin is None and self.entities and not self.explanations:
            raise InputError("a stored result holds no reasons, and the default model does not make these same links")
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
        return {name: value for name, value in vars(self).items() if name in self.__dataclass_fields__}
