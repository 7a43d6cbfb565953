"""The command line's defaults: no file is overwritten by mistake, no field is dropped, and nothing is left behind."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
from samples import COREFUD, TEXT

from anaphor import formats

COMMAND = [sys.executable, "-m", "anaphor"]


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_run_leaves_a_fresh_home_folder_empty(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    done = subprocess.run(
        [*COMMAND, "resolve"], input=TEXT, text=True, capture_output=True, env=environment | {"HOME": str(tmp_path)}
    )
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize("source", ["-", "empty.txt", "empty.jsonl", "blank"])
def test_no_input_is_an_error_and_the_earlier_result_stays(run, file, source):
    file("empty.txt", ""), file("empty.jsonl", ""), file("blank", "\ufeff\n \n")
    good = file("good.jsonl", "earlier")
    done = run("resolve", source, "-o", "good.jsonl")
    assert (done.returncode, "there is no text here" in done.stderr, good.read_text()) == (1, True, "earlier")


def test_a_file_on_standard_input_is_not_overwritten(file):
    with (path := file("d.txt", TEXT)).open() as stream:
        done = subprocess.run([*COMMAND, "rewrite", "-o", path], stdin=stream, capture_output=True, text=True)
    assert (done.returncode, "this is an input" in done.stderr, path.read_text()) == (1, True, TEXT)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("resolve", "out.xlsx"),
        ("resolve", "out/"),
        ("rewrite", "a.csv.gz"),
        ("rewrite", "a.conllu"),
        ("explain", "a.html"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(run, tmp_path, command, name):
    done = run(command, "-o", name, stdin=TEXT)
    assert (done.returncode, done.stderr.startswith(f"anaphor: {name}: "), list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_row_with_a_text_is_a_text_row(run, file, encoding):
    row = {"id": "a", "text": "Ben lost his keys.", "url": "u", "sentences": [["Ben"]]}
    [written] = rows(run("resolve", file("a.jsonl", json.dumps(row).encode(encoding)), "--to", "jsonl").stdout)
    assert {name: written[name] for name in row} == row


def test_every_field_is_kept(run):
    row = {"text": "Ben lost his keys.", "lang": "en-GB", "input_lang": "typed", "url": "u"}
    resolved = run("resolve", "--to", "jsonl", stdin=json.dumps(row)).stdout
    [written] = rows(resolved)
    assert [written[name] for name in ("lang", "input_lang", "input_input_lang")] == ["en", "typed", "en-GB"]
    assert rows(run("convert", "-", "--to", "jsonl", stdin=resolved).stdout) == [written]
    assert "a row's other fields (1)" in run("convert", "-", "--to", "conllu", stdin=resolved).stderr


@pytest.mark.parametrize("row", [{"text": "Hello"}, {"sentences": [["Hello"]]}])
def test_the_rows_of_two_files_get_different_ids(run, file, row):
    for name in ("a.jsonl", "b.jsonl"):
        file(name, f"{json.dumps(row)}\n" * 2)
    assert len({own["id"] for own in rows(run("resolve", "a.jsonl", "b.jsonl", "--to", "jsonl").stdout)}) == 4


def test_the_entities_of_two_conllu_files_stay_apart(run, file, tmp_path):
    lines = ["# newdoc id = {}", "1\tAnn\t_\t_\t_\t_\t_\t_\t_\tEntity=(e1-person-1)"]
    lines += [
        "2\tboth\t_\t_\t_\t_\t_\t_\t_\tEntity=(e2-person-1|SplitAnte=e1<e2",
        "3\ttoo\t_\t_\t_\t_\t_\t_\t_\tEntity=e2)",
        "\n",
    ]
    for name in "ab":
        file(f"{name}.conllu", "\n".join(lines).format(name))
    assert run("convert", "a.conllu", "b.conllu", "-o", "ab.conllu").returncode == 0
    first, second = (tmp_path / "ab.conllu").read_text().split("# newdoc id = b")
    assert first == (tmp_path / "a.conllu").read_text()
    assert [line.split("\t")[-1] for line in second.split("\n")[1:4]] == [
        "Entity=(e3-person-1)",
        "Entity=(e4-person-1|SplitAnte=e3<e4",
        "Entity=e4)",
    ]
    assert [len(document.chains) for document in formats.read(tmp_path / "ab.conllu")] == [2, 2]


def test_each_row_on_a_pipe_is_answered_before_the_next_comes():
    with subprocess.Popen(
        [*COMMAND, "resolve", "--to", "jsonl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        watchdog = signal.signal(signal.SIGALRM, lambda *_: process.kill())
        signal.alarm(120)
        for number, text in enumerate([TEXT, TEXT * 300, TEXT]):
            process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == str(number)
        signal.alarm(0)
        signal.signal(signal.SIGALRM, watchdog)
    assert process.returncode == 0


def test_tables_are_printed_whatever_the_consoles_encoding(file):
    key = file("key.conllu", COREFUD)
    done = subprocess.run(
        [*COMMAND, "score", key, key, "--errors"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, "B³" in done.stdout.decode()) == (0, True), done.stderr


def test_a_linked_subfolder_is_read_and_a_circle_is_not(run, file, tmp_path):
    file("in/a.txt", TEXT), file("elsewhere/b.txt", TEXT)
    (tmp_path / "in" / "more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "back").symlink_to(tmp_path / "in")
    (tmp_path / "in" / "broken").symlink_to(tmp_path / "gone")
    done = run("resolve", "in", "--to", "jsonl")
    assert [row["id"] for row in rows(done.stdout)] == ["in/a.txt", "in/more/b.txt"]
    assert done.stderr == "anaphor: in/broken: no such file or directory\n"


def test_a_terminated_run_leaves_no_unfinished_file(tmp_path):
    line = [*COMMAND, "resolve", "-o", "out.jsonl"]
    with subprocess.Popen(line, cwd=tmp_path, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while not list(tmp_path.iterdir()):
            assert process.poll() is None
            time.sleep(0.02)
        time.sleep(0.2)
        process.terminate()
        assert (process.wait(30), process.stderr.read()) == (128 + signal.SIGTERM, b"")
    assert list(tmp_path.iterdir()) == []


def test_a_foreign_paragraph_is_reported(run):
    done = run("rewrite", stdin=f"{TEXT}\n\nJuan dijo que he comido demasiado esta noche.\n\n{TEXT}")
    assert "\n\nJuan dijo que he comido demasiado esta noche.\n\n" in done.stdout
    assert (done.returncode, "were left alone (1, the first at offset" in done.stderr) == (0, True)
