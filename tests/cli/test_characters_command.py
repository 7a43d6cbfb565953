"""`anaphor characters`, `--to csv` and `--corrections`, on a text and on stored results."""

import csv
import json
from io import StringIO

import pytest
from hand_built import hand_built

# No model would take "he" for Zoë, so a command that gives these entities has not resolved the text again.
STORED = hand_built('[Zoë]0 met [Ben]1. {0>1 "Hello,"} [he]0 said. Then [Zo]2 left, and [she]2 took a bus.')
FIXES = '[names]\n"Zoë Orr" = ["Zoë", "Zo", "Zoey"]\n'


@pytest.fixture(autouse=True)
def files(file):
    file("book.jsonl", STORED.to_json() + "\n")
    file("fixes.toml", FIXES)


def test_a_text_gives_a_table(run):
    header, first = run("characters", stdin="Ann Orr opened her shop. She sold bread.").stdout.splitlines()
    assert header.split()[:3] == ["name", "other", "names"]
    assert first.split() == ["Ann", "Orr", "she", "3", "0", "line", "1"]


@pytest.mark.parametrize("format", ["csv", "json", "html", "graphml"])
def test_a_stored_result_gives_what_python_gives(run, tmp_path, format):
    assert run("characters", "book.jsonl", "-o", f"cast.{format}").returncode == 0
    written = (tmp_path / f"cast.{format}").read_bytes().decode()
    assert written.removeprefix("\ufeff").strip() == getattr(STORED.characters(), f"to_{format}")().strip()
    assert written.startswith("\ufeff") == (format == "csv")


def test_corrections_reach_every_command(run):
    done = run("characters", "book.jsonl", "--corrections", "fixes.toml", "--to", "json")
    assert [(own["name"], own["mentions"]) for own in json.loads(done.stdout)["characters"]] == [
        ("Zoë Orr", 4),
        ("Ben", 1),
    ]
    assert (done.returncode, done.stderr) == (0, "anaphor: fixes.toml: no entity is called 'Zoey'\n")
    rows = csv.DictReader(StringIO(run("resolve", "book.jsonl", "--corrections", "fixes.toml", "--to", "csv").stdout))
    assert [row["text"] for row in rows if row["name"] == "Zoë Orr"] == ["Zoë", "he", "Zo", "she"]
    assert "and Zoë Orr took a bus" in run("rewrite", "book.jsonl", "--corrections", "fixes.toml").stdout


def test_bad_corrections_stop_the_command_before_it_writes(run, file, tmp_path):
    file("fixes.toml", "[names]\nZoë = Zo\n")
    done = run("characters", "book.jsonl", "--corrections", "fixes.toml", "-o", "cast.csv")
    assert (done.returncode, done.stderr.startswith("anaphor: fixes.toml, line 2: not TOML")) == (1, True)
    assert not (tmp_path / "cast.csv").exists()
