"""A document transformer and a runnable for LangChain."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from langchain_core.documents import BaseDocumentTransformer, Document
from langchain_core.messages import MessageLikeRepresentation, convert_to_messages
from langchain_core.runnables import RunnableConfig, RunnableSerializable

from anaphor.errors import InputError, LanguageError
from anaphor.integrations.chunks import ChunkRewriter, Split, cached_resolver

Conversation = Mapping[str, Any] | Sequence[MessageLikeRepresentation] | str


class Splitter(Protocol):
    """A `TextSplitter`, or a splitter such as `MarkdownHeaderTextSplitter`, which returns documents."""

    def split_text(self, text: str) -> Sequence[str] | Sequence[Document]:
        """Return the chunks of a text."""


class CoreferenceRewriter(BaseDocumentTransformer):
    """Splits documents with `splitter`, and replaces pronouns with names so that each chunk stands alone.

    It runs the splitter itself because LangChain's chunks do not say which document they were cut from. Without a
    splitter, the documents stay whole and all their pronouns are replaced. The other arguments are those of
    `anaphor.load` and `Result.rewrite`.
    """

    def __init__(
        self,
        splitter: Splitter | None = None,
        *,
        model: str = "default",
        lang: str = "auto",
        threads: int | None = None,
        descriptions: bool = False,
        annotate: bool = False,
        threshold: float | None = None,
    ) -> None:
        self.splitter = splitter
        self._rewriter = ChunkRewriter(model, lang, threads, descriptions, annotate, threshold)
        self._rewriter.load()

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        """Return new documents, whose metadata has the original text and the entities."""
        pairs = [self._split(document) for document in documents]
        return [
            chunk.model_copy(
                update={"page_content": own.text, "metadata": own.metadata(chunk.page_content, chunk.metadata)}
            )
            for (_, chunks), rewritten in zip(pairs, self._rewriter.splits([split for split, _ in pairs]), strict=True)
            for chunk, own in zip(chunks, rewritten, strict=True)
        ]

    def _split(self, document: Document) -> tuple[Split, Sequence[Document]]:
        if self.splitter is None:
            return Split(document.page_content), [document]
        if isinstance(self.splitter, BaseDocumentTransformer):
            chunks = self.splitter.transform_documents([document])
        else:
            parts = self.splitter.split_text(document.page_content)
            found = (Document(own) if isinstance(own, str) else own for own in parts)
            chunks = [Document(own.page_content, metadata=document.metadata | own.metadata) for own in found]
        return Split.of(document.page_content, [chunk.page_content for chunk in chunks]), chunks


class StandaloneQuestion(RunnableSerializable[Conversation, str]):
    """Rewrites a follow-up question so that it can be understood without the chat before it.

    The input is a list of messages that ends with the question, or a mapping that has the question under `input_key`
    and the earlier messages under `history_key`. A question in a language that the model lacks is returned as it is.
    """

    model: str = "default"
    lang: str = "auto"
    descriptions: bool = False
    threshold: float | None = None
    input_key: str = "input"
    history_key: str = "chat_history"

    def invoke(self, input: Conversation, config: RunnableConfig | None = None, **kwargs: Any) -> str:
        """Return the rewritten question."""
        return self._call_with_config(self._rewrite, input, config)

    def _rewrite(self, input: Conversation) -> str:
        if isinstance(input, Mapping):
            if self.input_key not in input:
                raise InputError(f"the key {self.input_key!r} is missing; the input has {', '.join(map(repr, input))}")
            input = [*(input.get(self.history_key) or ()), input[self.input_key]]
        messages = convert_to_messages([input] if isinstance(input, str) else input)
        resolver = cached_resolver(self.model, self.lang, None)
        try:
            return resolver.stand_alone(messages, descriptions=self.descriptions, threshold=self.threshold)
        except LanguageError:
            return str(messages[-1].text)
