"""A transformation for LlamaIndex."""

import asyncio
from collections.abc import Sequence
from typing import Any

from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent

from anaphor.integrations.chunks import ENTITIES, ERROR, ORIGINAL, ChunkRewriter, Piece, RewrittenChunk


class CoreferenceRewriter(TransformComponent):
    """Replaces pronouns with names so that each node stands alone. Put it after the splitter and before the embedding.

    The nodes of one document are read together. The fields are arguments of `anaphor.load` and `Result.rewrite`.
    """

    model: str = "default"
    lang: str = "auto"
    threads: int | None = None
    descriptions: bool = False
    annotate: bool = False
    threshold: float | None = None

    @classmethod
    def class_name(cls) -> str:
        """Return the name under which the transformation is serialised and cached."""
        return "CoreferenceRewriter"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """Return copies of the nodes, whose metadata has the original text and the entities."""
        rewriter = ChunkRewriter(*(getattr(self, name) for name in ChunkRewriter._fields))
        texts = [node.get_content(MetadataMode.NONE) for node in nodes]
        pieces = [
            Piece(text, node.ref_doc_id, getattr(node, "start_char_idx", None))
            for node, text in zip(nodes, texts, strict=True)
        ]
        return list(map(_rewritten, nodes, texts, rewriter.pieces(pieces), strict=True))

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """Do the same on a thread, so that the event loop goes on."""
        return await asyncio.to_thread(self, nodes)


def _rewritten(node: BaseNode, original: str, chunk: RewrittenChunk) -> BaseNode:
    if not original:
        return node
    node = node.model_copy(deep=True)
    node.metadata = chunk.metadata(original, node.metadata)
    # LlamaIndex shows metadata to the embedding model and to the language model, which would then read the text twice.
    for hidden in (node.excluded_embed_metadata_keys, node.excluded_llm_metadata_keys):
        hidden += [key for key in (ORIGINAL, ENTITIES, ERROR) if key not in hidden]
    if chunk.text != original:
        node.set_content(chunk.text)
        node.embedding = None
    return node
