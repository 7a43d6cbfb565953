import json
import os
import pty
import re
import subprocess
import sys

import pytest
import udapi
from samples import CHAINS, CONLL, COREFUD, texts

from anaphor import formats

BOAT = "Ilsa Verhoeven sold her boat. She regrets it."


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def in_terminal(*line, cwd):
    """What a command shows on a terminal."""
    screen, terminal = pty.openpty()
    environment = {key: value for key, value in os.environ.items() if "COLOR" not in key} | {"TERM": "xterm-256color"}
    process = subprocess.Popen([sys.executable, *line], stdout=terminal, stderr=terminal, cwd=cwd, env=environment)
    os.close(terminal)
    shown = b""
    try:
        while data := os.read(screen, 65536):
            shown += data
    except OSError:  # how Linux says that the other end is closed
        pass
    os.close(screen)
    assert process.wait() == 0
    return shown.decode()


def test_text_from_standard_input(run):
    done = run("resolve", stdin=BOAT)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("[Ilsa Verhoeven]0 sold [[her]0 boat]1. [She]0 regrets [it]1.\n")
    assert re.search(r"0 +Ilsa Verhoeven +person +Ilsa Verhoeven, her, She", done.stdout)


def test_a_terminal_gets_colour_but_none_of_the_texts_own_commands(file):
    path = file("a.txt", BOAT + " \x1b]0;title\x07 [bold]x[/bold] :smile:")
    shown = in_terminal("-m", "anaphor", "resolve", path.name, cwd=path.parent)
    assert re.search(r"\x1b\[\d+mIlsa Verhoeven", shown)
    assert "\x1b]" not in shown
    assert ":smile:" in shown


def test_a_progress_bar_shows_for_long_work_in_a_terminal_only(tmp_path):
    code = """
import time
from anaphor.cli.messages import with_progress
print(list(with_progress((time.sleep(0.6) or k for k in range(3)), shares_screen=False)))
"""
    assert "documents resolved" in in_terminal("-c", code, cwd=tmp_path)
    piped = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (piped.stdout, piped.stderr) == ("[0, 1, 2]\n", "")


def test_json_lines_in_and_out(run):
    lines = json.dumps({"id": 7, "body": BOAT}) + "\n\n" + json.dumps({"body": ""})
    first, second = rows(run("resolve", "--text-field", "body", "--to", "jsonl", stdin=lines))
    assert list(first) == ["id", "lang", "text", "entities", "quotations"]
    assert list(first["entities"][0]["mentions"][0]) == ["start", "end", "text", "head", "antecedent", "confidence"]
    assert (first["id"], first["lang"], second["id"], second["entities"]) == (7, "en", "1", [])


def test_a_folder(run, file):
    file("in/b/two.txt", BOAT.encode("utf-16"))
    file("in/one.txt", BOAT)
    file("in/.hidden", "x")
    one, two = rows(run("resolve", "in", "--to", "jsonl"))
    assert (one["id"], two["id"]) == ("in/b/two.txt", "in/one.txt")
    assert one["entities"] == two["entities"] != []


def test_a_foreign_row_is_reported_and_the_others_go_on(run, file):
    french = "Le capitaine est arrivé hier dans le port avec sa fille, et il ne repartira pas avant la fin du mois."
    file("a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in (french, BOAT)))
    done = run("resolve", "a.jsonl", "--to", "jsonl")
    assert done.returncode == 1
    assert done.stderr.startswith("anaphor: a.jsonl, line 1: the text is neither English nor German")
    assert [("error" in row, bool(row["entities"])) for row in rows(done)] == [(True, False), (False, True)]
    assert run("resolve", "a.jsonl", "--lang", "en").returncode == 0


def test_conllu_changes_only_in_its_coreference(run, file, tmp_path):
    def bare(text):
        return re.sub(r"\t\n", "\t_\n", re.sub(r"(Entity|Bridge)=[^|\n]*\|?", "", text))

    file("a.conllu", COREFUD)
    assert run("resolve", "a.conllu", "-o", "b.conllu").returncode == 0
    assert bare((tmp_path / "b.conllu").read_text()) == bare(COREFUD)
    assert texts(next(formats.read(tmp_path / "b.conllu"))) == CHAINS
    assert len(udapi.Document(str(tmp_path / "b.conllu")).coref_entities) == 2


def test_a_fused_preposition_is_a_multiword_token(run, tmp_path):
    text = "Sie saß im Café am Markt."
    run("resolve", "--singletons", "-o", "out.conllu", stdin=text)
    [document] = formats.read(tmp_path / "out.conllu")
    assert (document.text, document.tokens.forms[2:4]) == (text, ("in", "dem"))
    assert (document.syntax.tags[1], document.syntax.parents[1]) == ("VERB", -1)
    assert 3 in {span.start for chain in document.chains for span in chain}
    assert next(udapi.Document(str(tmp_path / "out.conllu")).trees).compute_text() == text


@pytest.mark.parametrize("to", ["conllu", "conll", "e2e", "muc"])
def test_every_output_format(run, file, tmp_path, to):
    file("a.txt", BOAT)
    file("b.conll", CONLL)
    assert run("resolve", "a.txt", "b.conll", "--to", to, "-o", "out").returncode == 0
    assert [texts(document)[0] for document in formats.read(tmp_path / "out")] == [
        ["Ilsa Verhoeven", "her", "She"],
        CHAINS[0],
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.txt"], "nowhere.txt: no such file or folder"),
        (["bad.jsonl"], "bad.jsonl, line 2: not JSON"),
        (["field.jsonl"], "field.jsonl, line 1: the field 'text' is missing; the row has 'body'"),
        (["a.txt", "--model", "."], ".: not a model folder: it has no model.json"),
        (
            ["a.txt", "--model", "nothing"],
            "nothing: neither a folder nor the name of a model (default, soon, uryupina, versley)",
        ),
        (["a.txt", "--scheme", "muc"], "scheme: 'muc' is not one of"),
        (["a.txt", "--lang", "fr"], "lang: 'fr' is not one of auto, en, de"),
        (["a.txt", "--to", "pdf"], "--to: 'pdf' is not one of"),
        (["a.txt", "-o", "a.txt"], "a.txt: this is an input"),
        (["a.txt", "-o", "no/out.jsonl"], "no/out.jsonl: cannot be written: no such file or directory"),
    ],
)
def test_an_error_is_one_line(run, file, arguments, message):
    file("a.txt", BOAT)
    file("bad.jsonl", '{"text": "Hi"}\n{"text": \n')
    file("field.jsonl", '{"body": "Hi"}')
    done = run("resolve", *arguments)
    assert done.returncode == 1
    assert done.stderr.startswith(f"anaphor: {message}")
    assert done.stderr.count("\n") == 1


def test_rows_before_a_bad_one_are_not_lost(run):
    done = run("resolve", "--to", "jsonl", stdin='{"text": "a"}\n{"text": "b"}\n{"text"')
    assert [row["text"] for row in rows(done)] == ["a", "b"]
    assert "standard input, line 3" in done.stderr
