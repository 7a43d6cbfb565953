"""Fixtures. Tests that need the corpora look for their archives in ANAPHOR_SHARED, or else beside the checkout."""

import os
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
