"""The result of resolving a text, with methods to rewrite, explain and display it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from anaphor.analysis.analysis import Analysis
from anaphor.document import Document, Mention, Offsets
from anaphor.errors import InputError
from anaphor.explanation import Explanation
from anaphor.formats.text import Text
from anaphor.lang import LANGUAGES
from anaphor.linking.explaining import Explanations
from anaphor.mentions.tree import Tree
from anaphor.request import Request
from anaphor.rewriting.candidates import candidate_edits
from anaphor.rewriting.edits import CandidateEdits, Rewritten, Units, rewrite

if TYPE_CHECKING:
    from anaphor.linking.corrections import Corrections
    from anaphor.resolver import Resolver
    from anaphor.views.characters import Characters


@dataclass(frozen=True)
class Origin:
    """What a result remembers of how it was made, so that it can be rewritten and explained later.

    `edits` and `explanations` are set only if the resolver was told to keep them.
    """

    resolver: Resolver
    request: Request
    rewriting_threshold: float
    analyses: Mapping[str, Analysis]
    """The tags and dependency trees of the text, keyed by language code."""
    edits: CandidateEdits | None = None
    explanations: Explanations | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"explanations": None}


@dataclass(frozen=True, eq=False)
class Result(Document):
    """A `Document` that can be rewritten and explained. It equals any document with the same text and entities."""

    origin: Origin | None = field(default=None, repr=False)
    """How the result was made, or None if it was read from JSON.

    In that case, the default model analyses the text again when an analysis is needed.
    """

    def rewrite(
        self,
        *,
        descriptions: bool = False,
        per: Units | None = None,
        annotate: bool = False,
        threshold: float | None = None,
        speakers: bool = False,
    ) -> Rewritten:
        """Return the text with third-person pronouns replaced by the names of their entities.

        With `descriptions`, phrases such as "the company" are replaced too. With `speakers`, so are "I" and "you" in
        chats, transcripts and mail. `per` is "sentence", "paragraph", "turn" or your own chunks, given as strings or
        offsets; only an entity's first mention in each of these units is then replaced.
        `annotate` adds the name in square brackets instead of replacing the mention.

        A mention is left unchanged if the links from it to the name have a confidence below `threshold`. The default is
        the threshold that was fitted for the model and the language.
        """
        if threshold is None:
            threshold = self._origin.rewriting_threshold if self.entities else 1.0
        return rewrite(self, self.candidate_edits, descriptions, per, annotate, threshold, speakers)

    @cached_property
    def candidate_edits(self) -> CandidateEdits:
        """All the possible edits, from which `rewrite` chooses the ones to make."""
        if self.error or not (self.entities or self.origin):
            return CandidateEdits(sentences=(0,), paragraphs=(0,), turns=(0,))
        origin = self._origin
        trees = (Tree(analysis, LANGUAGES[code]) for code, analysis in origin.analyses.items())
        prose = origin.request.prose if origin.request else None
        return origin.edits or candidate_edits(self, list(trees), origin.rewriting_threshold, prose)

    @cached_property
    def _origin(self) -> Origin:
        from anaphor.resolver import shared_resolver

        return self.origin or shared_resolver().origin_of(self)

    @cached_property
    def explanations(self) -> Explanations:
        """The explanation of every phrase that the model considered, linked or not, keyed by the phrase's offsets.

        A result that was read from JSON has explanations only if the default model makes the same links under one of
        its schemes.
        """
        from anaphor.resolver import stored_explanations

        if self.error:
            return Explanations()
        if self.origin is None:
            return stored_explanations(self)
        kept = self.origin.explanations
        return self.origin.resolver.explanations(self.origin.request) if kept is None else kept

    def explain(self, mention: Mention | Offsets) -> Explanation:
        """Explain a mention, or the phrase at these offsets: its candidate antecedents, and those ruled out."""
        start, end = (mention.start, mention.end) if isinstance(mention, Mention) else mention
        if self.origin is None and self.entities and not self.explanations:
            raise InputError("a stored result holds no reasons, and the default model does not make these same links")
        if (found := self.explanations.get((start, end))) is None:
            raise InputError(f"no mention was found at {start}-{end}")
        return found

    def corrected(self, corrections: Corrections | str | PathLike[str]) -> Result:
        """Return the result with its entities joined, parted and named as the corrections, or their file, say."""
        from anaphor.linking.correcting import corrected
        from anaphor.linking.corrections import Corrections

        result = corrected(self, corrections if isinstance(corrections, Corrections) else Corrections.read(corrections))
        if (origin := self.origin) and origin.edits:  # The edits were made for the old entities.
            origin = replace(origin, edits=None, analyses=origin.resolver.origin_of(result).analyses)
        return replace(result, origin=origin)

    def characters(self) -> Characters:
        """Return the people of the text, the most often mentioned first, with who speaks to whom and the chapters."""
        from anaphor.views.characters import Characters

        return Characters.of(self)

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain lists and dictionaries, with the settings that its text was read with."""
        return super().to_dict() | (self.text.settings() if isinstance(self.text, Text) else {})

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> Self:
        """Build a result from a dictionary such as `to_dict` returns."""
        result = super().from_dict(row)
        return replace(result, text=Text.stored(result.text, row))

    def to_csv(self) -> str:
        """Return the result as CSV, with a row for each mention."""
        from anaphor.views.spreadsheets import mention_rows

        return "".join(mention_rows([self]))

    def to_html(self) -> str:
        """Return the result as a self-contained HTML page."""
        from anaphor.views.html import page

        return "".join(page([(self, self.explanations)]))

    def _repr_html_(self) -> str:
        from anaphor.views.frame import framed

        return framed(self.to_html())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name in self.__dataclass_fields__}
