"""Large inputs, bad rows, and runs that are broken off."""

import gzip
import json
import os
import resource
import signal
import subprocess
import sys
import time
from itertools import islice

import pytest

import anaphor
from anaphor.formats.inputs import read_inputs

COMMAND = [sys.executable, "-m", "anaphor", "resolve"]


def lines(count):
    return "".join(json.dumps({"id": k, "text": f"Ben lost his {k} keys. He swore."}) + "\n" for k in range(count))


def ids(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


def test_gzip_in_and_out(run, file, tmp_path):
    file("a.jsonl.gz", gzip.compress(lines(3).encode()))
    assert run("resolve", "a.jsonl.gz", "-o", "b.jsonl.gz").returncode == 0
    assert ids(gzip.decompress((tmp_path / "b.jsonl.gz").read_bytes())) == [0, 1, 2]


def test_rows_are_read_as_they_are_needed(file):
    cut_short = file("a.jsonl.gz", gzip.compress(lines(20_000).encode())[:-30])
    assert [item.document.id for item in islice(read_inputs([cut_short]), 3)] == [0, 1, 2]


def test_other_fields_pass_through(run):
    row = {"text": "Hi", "url": "a/b", "meta": {"n": [1, None]}, "lang": "en-GB"}
    written = json.loads(run("resolve", "--to", "jsonl", stdin=json.dumps(row)).stdout)
    assert (written["url"], written["meta"], written["lang"], written["input_lang"]) == (
        "a/b",
        row["meta"],
        "en",
        "en-GB",
    )


def test_bad_rows_and_files_are_reported_and_the_others_go_on(run, file):
    file("in/a.jsonl", b'{"text": "a"}\n{"text": \n[1]\n{"text": 5}\n{"text": "\x81"}\n{"text": "b"}')
    file("in/b.txt", b"%PDF-1.4\n1 0 obj\n")
    file("in/c.docx", b"PK\x03\x04 and so on")
    file("in/d.bin", bytes(range(20)) * 9 + bytes(40))
    file("in/e.jsonl.gz", gzip.compress(b'{"text": "c"}\n')[:-4])
    file("in/f.txt", "d")
    done = run("resolve", "in", "--to", "jsonl")
    assert done.returncode == 1
    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == ["a", "b", "c", "d"]
    starts = [*(f"a.jsonl, line {k}: " for k in range(2, 6)), "b.txt: this is a PDF; extract", "c.docx: this is a Word"]
    starts += ["d.bin: this is binary", "e.jsonl.gz: the gzip file is damaged"]
    for line, start in zip(done.stderr.splitlines(), starts, strict=True):
        assert line.startswith(f"anaphor: in/{start}")


def test_a_run_with_failures_leaves_an_earlier_result(run, file, tmp_path):
    file("out.jsonl", "earlier")
    file("bad.jsonl", "{\n")
    file("mixed.jsonl", lines(1) + "{\n")
    assert run("resolve", "bad.jsonl", "-o", "out.jsonl").returncode == 1
    assert "the rest is in new-out.jsonl" in run("resolve", "mixed.jsonl", "-o", "out.jsonl").stderr
    assert ((tmp_path / "out.jsonl").read_text(), ids((tmp_path / "new-out.jsonl").read_text())) == ("earlier", [0])
    assert len(list(tmp_path.iterdir())) == 4


def under_way(tmp_path, *arguments):
    """A run that has marked some of its output as done."""
    process = subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True)
    mark = tmp_path / ".out.jsonl.mark"
    while not mark.exists() or json.loads(mark.read_text())[2] < 50:
        assert process.poll() is None
        time.sleep(0.02)
    return process


@pytest.mark.parametrize("stop", [lambda pid: os.kill(pid, signal.SIGKILL), lambda pid: os.killpg(pid, signal.SIGINT)])
def test_an_interrupted_run_resumes_with_nothing_lost_or_doubled(run, file, tmp_path, stop):
    file("a.jsonl", "{\n" + lines(700))
    process = under_way(tmp_path, "a.jsonl", "-o", "out.jsonl")
    stop(process.pid)
    assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode != 0
    assert not (tmp_path / "out.jsonl").exists()
    done = run("resolve", "a.jsonl", "-o", "out.jsonl")
    assert (done.returncode, "going on after" in done.stderr) == (1, True)
    assert ids((tmp_path / "out.jsonl").read_text()) == list(range(700))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl", "out.jsonl"]


def test_a_changed_input_starts_anew(run, file, tmp_path):
    file("a.jsonl", lines(700))
    process = under_way(tmp_path, "a.jsonl", "-o", "out.jsonl")
    process.kill()
    process.communicate()
    file("a.jsonl", lines(2))
    assert run("resolve", "a.jsonl", "-o", "out.jsonl").stderr == ""
    assert ids((tmp_path / "out.jsonl").read_text()) == [0, 1]


def test_a_full_disk_leaves_the_earlier_result(file, tmp_path):
    file("a.jsonl", lines(60))
    file("out.jsonl", "earlier")
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))  # noqa: E731
    done = subprocess.run([*COMMAND, "a.jsonl", "-o", "out.jsonl"], cwd=tmp_path, preexec_fn=limit, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"anaphor: out.jsonl: cannot be written: file too large\n")
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


def test_a_closed_pipe_ends_the_run_quietly(file):
    line = [*COMMAND, file("a.jsonl", lines(2000)), "--to", "jsonl"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_processes_give_what_threads_give():
    resolver = anaphor.load(threads=2, constraints=[lambda anaphor, candidate: anaphor.text == "his"])
    texts = [json.loads(line)["text"] for line in lines(200).splitlines()]
    results = list(resolver.pipe(texts, processes=True))
    assert results == list(resolver.pipe(texts, processes=False))
    assert results[-1].rewrite() == resolver(texts[-1]).rewrite()
    assert results[-1].explain((9, 12)).removed[0].constraint == "lambda"


def test_too_long_a_text_is_refused(resolver):
    with pytest.raises(anaphor.InputError, match="over 25,000,000 characters"):
        resolver("a " * 13_000_000)
    assert [bool(result.error) for result in resolver.pipe(["a " * 13_000_000, "Hi"])] == [True, False]
