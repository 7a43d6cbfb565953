"""The default install, in a fresh environment outside the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
WITHOUT_NETWORK = """
import sys
def refuse(event, _):
    if event.startswith("socket."):
        raise SystemExit(event)
sys.addaudithook(refuse)
from anaphor.cli.main import main
main()
"""


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


def pip(environment, *arguments):
    subprocess.run([environment / "bin" / "pip", "--quiet", *arguments], cwd=environment, check=True)


def names(environment, text):
    line = [environment / "bin" / "python", "-I", "-c", WITHOUT_NETWORK, "resolve", "--to", "jsonl"]
    printed = subprocess.check_output(line, input=text, text=True, cwd=environment)
    return [entity["name"] for entity in json.loads(printed)["entities"]]


def test_from_a_wheel(environment):
    pip(environment, "wheel", "--no-deps", CHECKOUT)
    [wheel] = environment.glob("anaphor-*.whl")
    pip(environment, "install", "--force-reinstall", wheel)
    assert wheel.stat().st_size < 90e6
    assert names(environment, "Ilsa Verhoeven sold her boats.") == ["Ilsa Verhoeven"]
    assert names(environment, "Ute Brandl verkaufte ihr Boot.") == ["Ute Brandl"]
    hint = subprocess.run([environment / "bin" / "anaphor", "train", "a", "-o", "b"], capture_output=True, text=True)
    assert "install the train extra" in hint.stderr
    hint = subprocess.run([environment / "bin" / "anaphor", "serve"], capture_output=True, text=True, timeout=60)
    assert "install the serve extra" in hint.stderr


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="needs a git checkout")
def test_from_a_git_url(environment):
    pip(environment, "uninstall", "--yes", "anaphor")
    pip(environment, "install", f"git+{CHECKOUT.as_uri()}")
    assert names(environment, "Ilsa Verhoeven sold her boats.") == ["Ilsa Verhoeven"]
