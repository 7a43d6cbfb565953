"""Fixtures. Tests that need the corpora look for their archives in ANAPHOR_SHARED, or else beside the checkout."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

import anaphor

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

CHECKOUT = Path(__file__).parents[1]
SHARED = Path(os.environ.get("ANAPHOR_SHARED", CHECKOUT.parent / "shared"))
RELEASE = "c3ccd1b"
TRAINING_ARCHIVES = (
    *("en-gum", "en-litbank", "en-litbank-original", "en-tne", "en-gap", "en-ewt", "en-onestop", "en-canard"),
    *("en-redocred", "en-winogrande", "de-ud-gsd", "de-ud-pud", "de-gerdracor-coref", "de-klexikon", "de-eltec"),
)


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "corpora").is_dir():
        pytest.skip("needs the corpora")
    return SHARED


@pytest.fixture(scope="session")
def unpack(shared, tmp_path_factory):
    """A function that unpacks an archive of the corpora, once, and gives its folder."""
    folder, done = tmp_path_factory.mktemp("corpora"), {}

    def unpacked(name):
        if name not in done:
            with tarfile.open(shared / "corpora" / f"{name}.tar.xz") as archive:
                archive.extractall(folder, filter="data")
                done[name] = folder / archive.getnames()[0].split("/")[0]
        return done[name]

    return unpacked


@pytest.fixture(scope="session")
def corpora_folder(shared, unpack):
    """The folder of all corpora that training reads, with the model-labelled one among them."""
    [folder] = {unpack(name).parent for name in TRAINING_ARCHIVES}
    (folder / "labelled").symlink_to(CHECKOUT / "data" / "labelled")
    return folder


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The package's folder as it was in the release that wrote model folders of format 1."""
    line = ["git", "archive", RELEASE, "src/anaphor"]
    if (done := subprocess.run(line, cwd=CHECKOUT, capture_output=True)).returncode:
        pytest.skip("needs the git history")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder / "src" / "anaphor"


@pytest.fixture(scope="session")
def resolver():
    return anaphor.load()


@pytest.fixture
def run(tmp_path):
    """A function that runs the command line in a temporary folder."""

    def command(*arguments, stdin=""):
        line = [sys.executable, "-m", "anaphor", *map(str, arguments)]
        return subprocess.run(line, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=300)

    return command


@pytest.fixture
def file(tmp_path):
    """A function that writes a file in the temporary folder and gives its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
