import shutil

import pytest

from anaphor.models.folder import SHIPPED

spacy = pytest.importorskip("spacy", reason="needs the spacy extra")

BOAT = "Ilsa Verhoeven sold her boat. She regrets it."
CHAINS = {"coref_clusters_1": ["Ilsa Verhoeven", "her", "She"], "coref_clusters_2": ["her boat", "it"]}


def chains(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def pipeline(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("anaphor", config=config)
    return nlp


def test_on_a_blank_pipeline():
    doc = pipeline()(BOAT)
    assert chains(doc) == CHAINS
    assert doc.spans["coref_clusters_1"].attrs["name"] == "Ilsa Verhoeven"
    assert doc._.rewritten.startswith("Ilsa Verhoeven sold Ilsa Verhoeven's boat.")
    assert chains(spacy.tokens.Doc(doc.vocab).from_bytes(doc.to_bytes())) == CHAINS
    assert chains(pipeline("de")("Ute Brandl sucht ihren Hund.")) == {"coref_clusters_1": ["Ute Brandl", "ihren"]}


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe(processes):
    assert [chains(doc) for doc in pipeline().pipe([BOAT, "", BOAT], n_process=processes)] == [CHAINS, {}, CHAINS]


def test_to_disk_keeps_the_settings_and_a_model_of_ones_own(tmp_path):
    own = shutil.copytree(SHIPPED / "default", tmp_path / "own")
    pipeline(model=str(own), prefix="entity").to_disk(tmp_path / "saved")
    pipeline().to_disk(tmp_path / "plain")
    shutil.rmtree(own)
    assert list(chains(spacy.load(tmp_path / "saved")(BOAT))) == ["entity_1", "entity_2"]
    assert chains(spacy.load(tmp_path / "plain")(BOAT)) == CHAINS
