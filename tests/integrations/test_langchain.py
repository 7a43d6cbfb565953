import asyncio

import pytest

pytest.importorskip("langchain_text_splitters", reason="needs the langchain and dev extras")

from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_text_splitters import MarkdownHeaderTextSplitter, RecursiveCharacterTextSplitter

from anaphor import InputError
from anaphor.integrations.langchain import CoreferenceRewriter, StandaloneQuestion

TEXT = "Ben Orr runs a mill.\n\nHe lives in Leeds."
HISTORY = [SystemMessage("Be brief."), HumanMessage("Who is Ben Orr?"), AIMessage("A miller.")]


def test_chunks_keep_their_metadata_and_the_input_is_unchanged():
    document = Document(TEXT, metadata={"source": "a.txt"})
    splitter = RecursiveCharacterTextSplitter(chunk_size=25, chunk_overlap=0, add_start_index=True)
    _, second = asyncio.run(CoreferenceRewriter(splitter).atransform_documents([document, Document("")]))
    assert second.page_content == "Ben Orr lives in Leeds."
    assert second.metadata == {
        "source": "a.txt",
        "start_index": 22,
        "coref_original": "He lives in Leeds.",
        "coref_entities": ["Ben Orr", "Leeds"],
    }
    assert document == Document(TEXT, metadata={"source": "a.txt"})


def test_a_splitter_that_changes_white_space():
    text = "# Life\n\nBen Orr runs a mill.\n\n# Home\n\nHe lives in Leeds.\n\nThe town is small.\n"
    rewriter = CoreferenceRewriter(MarkdownHeaderTextSplitter([("#", "title")]))
    _, second = rewriter.transform_documents([Document(text, metadata={"source": "a.md"})])
    assert second.page_content == "Ben Orr lives in Leeds.  \nThe town is small."
    assert (second.metadata["title"], second.metadata["source"]) == ("Home", "a.md")


def test_a_splitter_that_changes_words():
    class Mending:
        def split_text(self, text):
            return text.replace("mill", "farm").split("\n\n")

    chunks = CoreferenceRewriter(Mending()).transform_documents([Document(TEXT)])
    assert [chunk.page_content for chunk in chunks] == ["Ben Orr runs a farm.", "Ben Orr lives in Leeds."]


def test_whole_documents_keep_their_id_and_their_first_original():
    rewriter = CoreferenceRewriter()
    [twice] = rewriter.transform_documents(rewriter.transform_documents([Document(TEXT, id="a")]))
    assert (twice.id, twice.page_content, twice.metadata["coref_original"]) == (
        "a",
        TEXT.replace("He", "Ben Orr"),
        TEXT,
    )


def test_a_follow_up_question_reaches_a_retriever():
    texts = ["Where does Ben Orr live?", "Where does he live?"]
    store = InMemoryVectorStore.from_texts(texts, DeterministicFakeEmbedding(size=16))
    chain = StandaloneQuestion() | store.as_retriever(search_kwargs={"k": 1})
    assert chain.invoke({"input": texts[1], "chat_history": HISTORY})[0].page_content == texts[0]


def test_the_inputs_of_the_runnable():
    french = "Le chat dort sur le canapé depuis ce matin, et il ne veut pas manger ?"
    inputs = [[*HISTORY, ("human", "Where does he live?")], {"input": "Where does he live?"}, french]
    assert StandaloneQuestion().batch(inputs) == ["Where does Ben Orr live?", "Where does he live?", french]
    with pytest.raises(InputError, match="'input' is missing; the input has 'question'"):
        StandaloneQuestion().invoke({"question": "Why?"})
