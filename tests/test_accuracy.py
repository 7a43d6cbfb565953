"""A floor under the shipped model's scores on the dev splits. Each lies about a point below what it scores."""

import pytest

import anaphor
from anaphor import corpora, scoring
from anaphor.formats.offsets import annotated_from


@pytest.mark.parametrize(
    ("corpus", "archive", "scheme", "match", "floor"),
    [
        ("gum", "en-gum", "gum", "head", 68.0),
        ("ontogum", "en-gum", "ontonotes", "exact", 64.6),
        ("litbank", "en-litbank", "litbank", "exact", 71.0),
        ("pcc", "de-pcc", "ontonotes", "head", 65.0),
    ],
)
def test_conll_f1_from_raw_text(unpack, corpus, archive, scheme, match, floor):
    if singletons := scheme == "litbank":
        unpack("en-litbank-original")
    keys = list(corpora.read(corpus, unpack(archive), "dev"))
    results = anaphor.load(scheme=scheme, singletons=singletons).pipe(
        anaphor.Document(k.id, "und", k.text) for k in keys
    )
    assert 100 * scoring.compare(keys, list(map(annotated_from, results)), match, singletons).scores().conll >= floor
