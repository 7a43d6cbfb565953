import asyncio
import pickle

import pytest

pytest.importorskip("llama_index.core", reason="needs the llama-index extra")

from llama_index.core import Document, MockEmbedding
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import TokenTextSplitter
from llama_index.core.schema import MetadataMode

from anaphor.integrations.llama_index import CoreferenceRewriter

TEXT = "Ben Orr runs a mill. He lives in Leeds."


def test_in_a_pipeline():
    splitter = TokenTextSplitter(chunk_size=7, chunk_overlap=0, tokenizer=str.split)
    pipeline = IngestionPipeline(transformations=[splitter, CoreferenceRewriter(), MockEmbedding(embed_dim=4)])
    _, second, other = pipeline.run(documents=[Document(text=TEXT, id_="a"), Document(text="He swore.")])
    assert (second.ref_doc_id, second.start_char_idx, other.text) == ("a", 21, "He swore.")
    assert second.metadata == {"coref_original": "He lives in Leeds.", "coref_entities": ["Ben Orr", "Leeds"]}
    assert {second.get_content(mode) for mode in (MetadataMode.EMBED, MetadataMode.LLM)} == {"Ben Orr lives in Leeds."}


def test_a_whole_document_is_copied_and_loses_its_stale_embedding():
    document = Document(text=TEXT, embedding=[1.0])
    [copy] = asyncio.run(CoreferenceRewriter(annotate=True).acall([document]))
    assert (copy.text, copy.id_, copy.embedding) == (TEXT.replace("He", "He [Ben Orr]"), document.id_, None)
    assert (document.text, document.metadata, document.excluded_llm_metadata_keys) == (TEXT, {}, [])


def test_it_serialises():
    rewriter = CoreferenceRewriter(lang="de", threshold=0.9)
    assert CoreferenceRewriter.from_json(rewriter.to_json()) == pickle.loads(pickle.dumps(rewriter)) == rewriter
