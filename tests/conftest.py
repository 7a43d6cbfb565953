"""Fixtures. Tests that need the corpora look for their archives in ANAPHOR_SHARED, or else beside the checkout."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SHARED = Path(os.environ.get("ANAPHOR_SHARED", Path(__file__).parents[2] / "shared"))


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
def resolver():
    import anaphor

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
