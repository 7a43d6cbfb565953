"""Tables and documents on the command line: a document a row, and files written back as they came."""

import datetime
import json

import pytest

from anaphor import InputError
from anaphor.formats.inputs import read_inputs

BEN, NAMED = "Ben lost his keys.", "Ben lost Ben's keys."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'id,text\n7,"{BEN}"\n8,"He, ""too"""\n'),
        ("a.csv", f'\ufeffExport;;\r\n;;\r\nID; Text ;\r\n7;{BEN};\r\n;;\r\n8;"He, ""too"""'),
        ("a.csv", f'sep=|\nid|text\n7|{BEN}\n\n8|He, "too"\n'),
        ("a.tsv", f'id\tnote\ttext\n7\t"open\t{BEN}\n8\t\tHe, "too"\n'),
        ("a.json", json.dumps([{"id": "7", "text": BEN}, {"id": "8", "text": 'He, "too"'}])),
        ("a", json.dumps({"n": 2, "rows": [{"id": "7", "text": BEN}, {"id": "8", "text": 'He, "too"'}]}, indent=1)),
    ],
)
def test_each_row_is_a_document_with_its_place_in_the_file(file, name, content):
    first, second = read_inputs([file(name, content)])
    assert [(own.document.id, own.document.text) for own in (first, second)] == [("7", BEN), ("8", 'He, "too"')]
    assert first.frame.source.text[first.frame.start : first.frame.end].strip('"') == BEN


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id;body\n1;a\n", "line 1: no column is called 'text'; the table has 'id', 'body'"),
        ("a.csv", "id,text\n1,a, b\n", "line 2: the row has 3 cells and the header 2"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "line 2: a quotation mark"),
        ("a.csv", "id,text\n", "no rows"),
        ("a.json", '[{"body": "a"}, {"body": "b"}]', "line 1: the field 'text' is missing"),
        ("a.json", '[\n{"text": "a"},\n]', "not JSON"),
    ],
)
def test_a_bad_table_gives_one_error(file, name, content, message):
    [error] = read_inputs([file(name, content)])
    assert isinstance(error, InputError)
    assert message in str(error)


def test_no_cell_becomes_a_formula(file):
    plain, formula = read_inputs([file("a.csv", "text\nHe left\n=he\n")])
    assert (plain.frame.spell("@ben, left"), formula.frame.spell("=Ben")) == ('"\'@ben, left"', "=he")


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", f'Übersicht\r\nn;text\r\n007;{BEN}\r\n;\r\n"2";He swore.\r\n', "cp1252"),
        ("a.json", f'[{{"n": 1.10, "text": "{BEN}"}},\n "He swore."]', "utf-8"),
        ("a.html", f"\ufeff<p title='his'>{BEN}</p>\r\n", "utf-16-le"),
    ],
)
def test_a_file_is_written_back_with_every_other_byte(run, file, tmp_path, name, content, encoding):
    done = run("rewrite", file(name, content.encode(encoding)), "-o", f"new-{name}")
    assert (done.stderr, (tmp_path / f"new-{name}").read_bytes()) == ("", content.replace(BEN, NAMED).encode(encoding))


def test_parquet_keeps_its_columns_and_their_types(run, tmp_path):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {"id": pa.array([7, 8], pa.int16()), "day": [datetime.date(2020, 1, 2), None], "lang": ["en", "x"]}
    pq.write_table(table := pa.table(columns | {"text": [BEN, None]}), tmp_path / "a.parquet")
    assert run("resolve", "a.parquet", "-o", "b.parquet").stderr == ""
    written = pq.read_table(tmp_path / "b.parquet")
    assert written.select(["id", "day", "input_lang"]).rename_columns(list(columns)) == table.select(list(columns))
    first, _ = map(json.loads, run("rewrite", "b.parquet", "--to", "jsonl").stdout.splitlines())
    assert (first["id"], first["day"], first["rewritten"]) == (7, "2020-01-02", NAMED)


def test_a_stored_result_is_obeyed(run, file, resolver):
    row = resolver(BEN).to_dict()
    row["entities"][0]["name"] = "Benjamin"
    file("a.json", json.dumps(row, indent=1))
    assert run("rewrite", "a.json").stdout == "Ben lost Benjamin's keys."
    assert "Benjamin" in run("resolve", "a.json", "--to", "html").stdout
    file("names.toml", '[names]\n"Ben Orr" = ["Ben"]')
    assert run("rewrite", "--corrections", "names.toml", stdin=BEN).stdout == "Ben lost Ben Orr's keys."
