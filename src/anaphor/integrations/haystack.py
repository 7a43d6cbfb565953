"""A component for Haystack."""

from dataclasses import replace
from typing import Any, Self

from haystack import Document, component, default_from_dict, default_to_dict

from anaphor.integrations.chunks import ChunkRewriter, Piece, RewrittenChunk


@component
class CoreferenceRewriter:
    """Replaces pronouns with names so that each chunk stands alone. Put it after the splitter and before the embedder.

    The chunks with the same `source_id` are read together. The arguments are those of `anaphor.load` and
    `Result.rewrite`.
    """

    def __init__(
        self,
        *,
        model: str = "default",
        lang: str = "auto",
        threads: int | None = None,
        descriptions: bool = False,
        annotate: bool = False,
        threshold: float | None = None,
    ) -> None:
        self._rewriter = ChunkRewriter(str(model), lang, threads, descriptions, annotate, threshold)

    def warm_up(self) -> None:
        """Load the model."""
        self._rewriter.load()

    def to_dict(self) -> dict[str, Any]:
        """Return the component's settings, for a pipeline's YAML."""
        return default_to_dict(self, **self._rewriter._asdict())

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Build a component from a dictionary such as `to_dict` returns."""
        return default_from_dict(cls, data)

    @component.output_types(documents=list[Document])
    def run(self, documents: list[Document]) -> dict[str, list[Document]]:
        """Return copies of the documents with the same ids, whose `meta` has the original text and the entities."""
        pieces = [
            Piece(own.content or "", own.meta.get("source_id"), own.meta.get("split_idx_start")) for own in documents
        ]
        return {"documents": list(map(_rewritten, documents, self._rewriter.pieces(pieces), strict=True))}


def _rewritten(document: Document, chunk: RewrittenChunk) -> Document:
    if not document.content:
        return document
    document = replace(document, meta=chunk.metadata(document.content, document.meta))
    if chunk.text == document.content:
        return document
    return replace(document, content=chunk.text, embedding=None, sparse_embedding=None, multivector_embedding=None)
