import pytest
from samples import texts

from anaphor import corpora, formats
from anaphor.formats.source import Source


@pytest.mark.parametrize(
    ("name", "archive", "documents", "mentions"),
    [
        ("gum", "en-gum", [177, 30, 30], 65473),
        ("ontogum", "en-gum", [177, 30, 30], 30719),
        ("litbank", "en-litbank", [80, 10, 10], 29103),
        ("gerdracor", "de-gerdracor-coref", [69, 8, 7], 119808),
        ("pcc", "de-pcc", [142, 17, 17], 5412),
        ("parcorfull", "de-parcorfull-ted", [20], 5978),
        ("winobias", "en-winobias", [1584, 1584], 6423),
    ],
)
def test_every_file_reads(unpack, name, archive, documents, mentions):
    if name == "litbank":
        unpack("en-litbank-original")
    splits = [list(corpora.read(name, unpack(archive), split)) for split in corpora.CORPORA[name].splits]
    assert list(map(len, splits)) == documents
    assert sum(len(chain) for split in splits for document in split for chain in document.chains) == mentions


@pytest.mark.parametrize(
    ("name", "archive", "split", "documents"),
    [("tne", "en-tne", "dev", 500), ("gap", "en-gap", "validation", 454), ("craft", "en-craft", "dev", 7)],
)
def test_standoff_corpora_point_at_whole_words(unpack, name, archive, split, documents):
    read = list(corpora.read(name, unpack(archive), split))
    assert len(read) == documents
    assert all(text and text == text.strip() for document in read for chain in texts(document) for text in chain)


def test_pcc_has_content_heads(unpack):
    documents = corpora.read("pcc", unpack("de-pcc"), "dev")
    tags = [d.syntax.tags[d.head_word(span)] for d in documents for chain in d.chains for span in chain]
    assert sum(tag in ("NOUN", "PROPN", "PRON") for tag in tags) > 0.95 * len(tags)


def test_all_of_gum_comes_back_byte_for_byte(unpack, tmp_path):
    for path in sorted((unpack("en-gum") / "dep").glob("*.conllu")):
        formats.write(formats.read(path), tmp_path / "copy.conllu")
        assert (tmp_path / "copy.conllu").read_bytes() == path.read_bytes(), path


def test_long_utf_8_with_few_accents_is_not_taken_for_windows_1252(unpack):
    for path in (unpack("en-craft") / "articles" / "txt").glob("*.txt"):
        assert Source.open(path).text == path.read_bytes().decode("utf-8"), path
