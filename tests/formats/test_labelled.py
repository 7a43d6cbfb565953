"""The model-labelled corpus."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from anaphor import InputError, corpora
from anaphor.corpora import labelled, source_texts

FOLDER = Path(__file__).parents[2] / "data" / "labelled"
ROWS = [row for row, _ in labelled.rows(FOLDER)]


def test_it_has_its_size_and_holds_no_public_text():
    words = Counter()
    for row in ROWS:
        assert ("text" in row) != ("source" in row)
        words[row["lang"], "text" in row] += row["words"] * ("pronoun" not in row)
    assert words >= Counter(
        {("en", False): 400_000, ("de", False): 300_000, ("en", True): 60_000, ("de", True): 60_000}
    )
    assert len({row["id"] for row in ROWS}) == len(ROWS)


def test_no_source_document_is_in_both_splits():
    splits = defaultdict(set)
    for row in (row for row in ROWS if "source" in row):
        name = row["source"]["document"]
        name = name.rpartition("-")[0] if "pronoun" in row else name
        splits[row["source"]["corpus"], name].add(row["split"])
    assert [name for name, own in splits.items() if len(own) > 1] == []


def test_every_passage_is_found_in_documents_that_may_ship(corpora_folder):
    used = {(row["source"]["corpus"], row["source"]["document"]) for row in ROWS if "source" in row}
    assert used <= {
        (corpus, name) for corpus in source_texts.READERS for name in source_texts.shippable(corpora_folder, corpus)
    }
    documents = list(corpora.read("labelled", corpora_folder / "labelled"))
    assert len(documents) == sum("pronoun" not in row for row in ROWS)
    for document in documents:
        spans = [span for chain in document.chains for span in chain]
        assert all(span.start <= span.head < span.end for span in spans), document.id
        assert len({span[:2] for span in spans}) == len(spans), document.id


def test_a_missing_or_changed_source_is_named(file, tmp_path):
    row = next(row for row in ROWS if row["genre"] == "klexikon" and row["split"] == "dev")
    file("labelled/a.jsonl", json.dumps(row))
    with pytest.raises(InputError, match=r"a\.jsonl, line 1: its text is in the corpus de-klexikon"):
        list(corpora.read("labelled", tmp_path / "labelled", "dev"))
    file(f"de-klexikon/data/raw/{row['source']['document']}.txt", "Ein anderer Text.")
    with pytest.raises(InputError, match="is not the text that was labelled"):
        list(corpora.read("labelled", tmp_path / "labelled", "dev"))
