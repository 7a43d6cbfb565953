import pytest

pytest.importorskip("haystack", reason="needs the haystack extra")

from haystack import Document, Pipeline
from haystack.components.preprocessors import DocumentSplitter
from haystack.telemetry import _telemetry

from anaphor import InputError
from anaphor.integrations.haystack import CoreferenceRewriter

TEXT = "Ben Orr runs a mill. The town is small. He lives in Leeds."


def test_telemetry_is_off():
    assert _telemetry.telemetry is None


def test_in_a_pipeline_that_was_saved_and_loaded():
    pipeline = Pipeline()
    pipeline.add_component("splitter", DocumentSplitter(split_by="period", split_length=2, split_overlap=1))
    pipeline.add_component("rewriter", CoreferenceRewriter(annotate=True))
    pipeline.connect("splitter", "rewriter")
    loaded = Pipeline.loads(pipeline.dumps(), allowed_modules=["anaphor.integrations.haystack"])
    output = loaded.run({"documents": [Document(content=TEXT, meta={"url": "a"})]}, include_outputs_from={"splitter"})
    before, after = (output[name]["documents"][1] for name in ("splitter", "rewriter"))
    assert (after.id, after.content) == (before.id, " The town is small. He [Ben Orr] lives in Leeds.")
    assert after.meta == before.meta | {"coref_original": before.content, "coref_entities": ["Ben Orr", "Leeds"]}


def test_a_document_without_text_passes_and_a_stale_embedding_is_dropped():
    empty, whole = Document(meta={"page": 1}), Document(content=TEXT, embedding=[1.0])
    first, second = CoreferenceRewriter().run([empty, whole])["documents"]
    assert (first, second.content, second.embedding) == (empty, TEXT.replace("He", "Ben Orr"), None)


def test_a_bad_setting_is_reported_when_warming_up():
    with pytest.raises(InputError, match="lang"):
        CoreferenceRewriter(lang="fr").warm_up()
