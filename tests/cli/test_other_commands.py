import json
import re

from samples import CONLL, COREFUD


def test_score_from_raw_text(run, file):
    file("key.conllu", COREFUD)
    converted = run("convert", "key.conllu", "-o", "texts.jsonl")
    assert converted.stderr.startswith("anaphor: jsonl cannot hold: trees (1); tokens and sentences (1)")
    run("resolve", "texts.jsonl", "-o", "response.jsonl")
    scores = json.loads(run("score", "key.conllu", "response.jsonl", "--json").stdout)
    assert list(scores) == ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions", "conll", "signature"]
    assert (scores["muc"], scores["conll"]) == ({"recall": 1, "precision": 1, "f1": 1}, 1)
    assert scores["signature"].startswith("match:head|heads:file|singletons:no")


def test_score_with_every_report(run, file):
    file("key", CONLL)
    file("response", CONLL.replace("PRP * - - - Bo * (1)", "PRP * - - - Bo * -"))
    options = ["score", "key", "response", "--per-document", "--intervals", "--against", "key", "--errors"]
    table = run(*options).stdout
    assert re.search(r"MUC +66\.67 +100\.00 +80\.00 +80\.00 – 80\.00 +100\.00 +1\.0000", table)
    assert "news/boat:2: …Ann Orr sold her boat [She] misses it…" in table
    data = json.loads(run(*options, "--json").stdout)
    assert (data["errors"][0]["by_type"], data["documents"][0]["id"], data["p"]["muc"]) == (
        {"pronoun": 1},
        "news/boat:2",
        1,
    )


def test_a_wrong_format_is_an_error_and_no_score(run, file):
    done = run("score", file("key", CONLL).name, file("notes", "Some prose.").name)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("anaphor: notes, line 1: this is in none of the formats")


def test_a_corpus_as_input_and_as_key(run, unpack):
    corpus = [unpack("en-gap"), "--corpus", "gap", "--split", "validation"]
    run("convert", *corpus, "-o", "gold.jsonl")
    scores = json.loads(run("score", corpus[0], "gold.jsonl", *corpus[1:], "--json").stdout)
    assert set(scores) == {"overall", "masculine", "feminine"}
    assert scores["overall"]["recall"] == 1


def test_features(run):
    listed = json.loads(run("features", "--json").stdout)
    binding = next(row for row in listed if row["name"] == "binding")
    assert (binding["group"], binding["hard"]) == ("syntax", True)
    assert len(run("features").stdout.splitlines()) == len({row["name"] for row in listed})
