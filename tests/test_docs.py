"""The examples in the README and the docs run, and print what they show."""

import doctest
import gzip
import json
import re
from pathlib import Path

import pytest
from samples import COREFUD, MUC, TEXT

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in page.read_text()], ids=lambda page: page.name)
def test_examples(page):
    for module in re.findall(r"(?m)^>>> (?:from|import) (\w+)", page.read_text()):
        pytest.importorskip(module, reason="needs an extra")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0))
    assert outcome.attempted
    assert not outcome.failed


def test_links_between_pages():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


SAMPLES = {
    "story.txt": TEXT,
    "articles/a.txt": TEXT,
    "rows.jsonl": json.dumps({"text": TEXT, "body": TEXT}),
    "rows.jsonl.gz": gzip.compress(json.dumps({"text": TEXT}).encode()),
    "parsed.conllu": COREFUD,
    "key.conllu": COREFUD,
    "muc7/a.sgml": MUC,
}
COMMANDS = {
    line
    for page in PAGES
    for line in re.findall(r"(?m)^anaphor (?:resolve|rewrite|explain|convert) .*", page.read_text())
    if any(name.startswith(line.split()[2]) for name in SAMPLES) and "--model" not in line
}


@pytest.mark.parametrize("command", sorted(COMMANDS))
def test_commands(run, file, tmp_path, command):
    for name, content in SAMPLES.items():
        file(name, content)
    done = run(*command.split()[1:])
    assert done.returncode == 0, done.stderr
    assert (tmp_path / command.split()[-1]).stat().st_size if " -o " in command else done.stdout


def test_the_readmes_first_command_prints_what_it_shows(run):
    text, shown = re.search(r'echo "(.*?)".*?```\s*```\n(.*?)```', PAGES[0].read_text(), re.DOTALL).groups()
    assert run("resolve", stdin=text).stdout.split() == shown.split()
