"""`merge` from texts and results, in Python and on the command line."""

import json

import pytest

import anaphor
from anaphor.merging import EntityTable, merge
from anaphor.merging.matching import named_things

VELMORA = [
    "Velmora Group opened a plant in Leeds. It employs 300 people.",
    "Velmora said on Monday that profits had risen.",
    "Shares in Velmora Group Ltd fell.",
]
SMITHS = [
    "John Smith is a dentist in Leeds. He opened his practice in 1990.",
    "John Smith, the Australian cricketer, scored a century in Perth.",
    "The Leeds dentist John Smith has won an award.",
]


def rows(texts):
    return "".join(json.dumps({"text": text}) + "\n" for text in texts)


def documents_of(entity):
    return sorted({mention.document for mention in entity.mentions})


def test_names_are_joined_and_things_named_once_count(resolver):
    table = merge(resolver.pipe(VELMORA))
    assert [entity.key for entity in table] == ["velmora-group", "leeds"]
    velmora = table["velmora-group"]
    assert (velmora.name, velmora.type, documents_of(velmora)) == ("Velmora Group", "organization", ["0", "1", "2"])
    assert sorted(velmora.other_names) == ["Velmora", "Velmora Group Ltd"]
    assert all(VELMORA[int(own.document)][own.start : own.end] == own.text for own in velmora.mentions)


def test_namesakes(resolver):
    table = merge(resolver.pipe(SMITHS))
    assert [documents_of(table[key]) for key in ("john-smith", "john-smith-2")] == [["0", "2"], ["1"]]


def test_german_names_are_in_the_nominative(resolver):
    texts = ["Mit Petra Brandls Plan gehen wir heute zur Deutschen Bank.", "Die Deutsche Bank lobt Petra Brandl."]
    found = {entity.name: documents_of(entity) for entity in merge(resolver.pipe(texts))}
    assert found == {"Petra Brandl": ["0", "1"], "Deutsche Bank": ["0", "1"]}


@pytest.mark.parametrize(
    ("text", "field", "wanted"),
    [
        ("Ann Orr (1931–2004) painted ships.", "facts", {"born": "1931"}),
        ("Ann Orr (born 3 May 1931) paints ships.", "facts", {"born": "1931"}),
        ("Ann Orr was born in Leeds in 1931.", "facts", {"born": "1931"}),
        ("Ann Orr (2004) describes the method.", "facts", {}),
        ("Ann Orr is a painter and a poet.", "roles", ("painter", "poet")),
        ("We flew to Portland, Oregon.", "regions", ("oregon",)),
        ("We saw Paris, London and Rome.", "regions", ()),
    ],
)
def test_what_a_text_states(resolver, text, field, wanted):
    assert getattr(named_things(resolver(text))[0], field) == wanted


def test_stored_results_give_the_same_table_and_a_document_counts_once(resolver):
    results = [*map(resolver, SMITHS), *resolver.pipe([None])]  # The first three have the same id.
    table = merge(results)
    lines = list(table.lines())
    assert list(merge(anaphor.Document.from_json(own.to_json()) for own in results).lines()) == lines
    table.add(results)
    assert list(table.lines()) == lines
    assert len(table["leeds"].mentions) == 2


def test_texts_are_refused_in_python():
    with pytest.raises(anaphor.InputError, match="resolve texts first"):
        merge(VELMORA)


def test_the_command_adds_to_a_table(run, file, tmp_path):
    file("old.jsonl", rows(VELMORA[:2] + SMITHS[:1]))
    file("new.jsonl", rows([*VELMORA[2:], "The VMG board met in Perth."]))
    file("aliases.txt", "\ufeff# ours\r\nVelmora Group = VMG\r\n")
    assert run("merge", "old.jsonl", "--into", "table.jsonl").returncode == 0
    old = EntityTable.load(tmp_path / "table.jsonl")
    assert run("merge", "new.jsonl", "--into", "table.jsonl", "--aliases", "aliases.txt").returncode == 0
    new = EntityTable.load(tmp_path / "table.jsonl")
    assert [entity.key for entity in new] == [*(entity.key for entity in old), "perth"]
    assert all(new[own.key].mentions[: len(own.mentions)] == own.mentions for own in old)
    assert {"VMG", "Velmora Group Ltd"} <= set(new["velmora-group"].other_names)


def test_the_command_keeps_the_entities_of_a_stored_result(run):
    text = "Mark Twain wrote books. Sam Clemens was a pilot."
    mentions = (anaphor.Mention(0, 10, "Mark Twain", (0, 4)), anaphor.Mention(24, 35, "Sam Clemens", (24, 27), 0))
    stored = anaphor.Document("a", "en", text, (anaphor.Entity(0, "Mark Twain", "person", mentions),))
    lines = run("merge", stdin=stored.to_json()).stdout.splitlines()
    assert [line.split() for line in lines[1:]] == [
        ["mark-twain", "Mark", "Twain", "person", "1", "2", "Sam", "Clemens"]
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--into", "other.jsonl"], "other.jsonl, line 1: not a row of a table of entities"),
        (["--aliases", "names.txt"], "names.txt, line 1: expected two or more names"),
        (["--into", "table.jsonl", "-o", "other.jsonl"], "leave out -o"),
    ],
)
def test_bad_input_is_named_and_nothing_is_overwritten(run, file, arguments, message):
    other, _ = file("other.jsonl", rows(SMITHS)), file("names.txt", "Ann Orr, Anna Orr")
    done = run("merge", *arguments, stdin=VELMORA[0])
    assert (done.returncode, other.read_text()) == (1, rows(SMITHS))
    assert message in done.stderr


ODD = [
    "",
    "& & The. Dr. Jr., Ltd",
    "Ann Orr (",
    "the U.S.-",
    "<p>Orr &amp; Lind hired <b>Ann</b> Orr.</p>",
    "# Leeds\n\nIt was there that `Ann` met [Peter Lind](x).\n\n| York | of |",
    "Ann Orr lives in Leeds, and she likes it there.\n\nPetra Brandl wohnt seit vielen Jahren im Haus der Stadt.",
    "ANN ORR MET THE WHO 😀 \udc80 東京",
    [("Ann Orr", "I met Bo."), ("Bo", "You did, in St. Louis,")],
]


def test_odd_texts_give_mentions_that_point_into_them(resolver, tmp_path):
    results = list(resolver.pipe(ODD))
    merge(results).save(tmp_path / "table.jsonl")
    table = EntityTable.load(tmp_path / "table.jsonl")
    mentions = [mention for entity in table for mention in entity.mentions]
    assert all(results[int(own.document)].text[own.start : own.end] == own.text for own in mentions)
    assert len(set(mentions)) == len(mentions)
    assert {"ann-orr", "peter-lind", "petra-brandl"} <= {entity.key for entity in table}
