"""On a real Ray, on this machine's loopback."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ray = pytest.importorskip("ray", reason="needs the ray extra")

import pyarrow as pa  # noqa: E402
from pyarrow import parquet  # noqa: E402

from anaphor.integrations.private_ray import private_environment, private_ray  # noqa: E402
from anaphor.integrations.ray import Resolve  # noqa: E402

TEXTS = [f"Ben lost his {k} keys. He swore." if k % 3 else f"Ute sucht ihre {k} Hunde." for k in range(200)]


@pytest.fixture(scope="module")
def address():
    with private_ray(num_cpus=2) as context:
        assert context.address_info["gcs_address"].startswith("127.0.0.1:")
        yield context.address_info["gcs_address"]


def test_our_ray_does_not_ask_the_metadata_addresses(monkeypatch, tmp_path):
    from ray._common.usage import usage_lib

    asked = []
    monkeypatch.setattr(usage_lib.requests, "get", lambda url, **_: asked.append(url))
    monkeypatch.setenv("HOME", str(tmp_path))

    def as_ray_does_at_its_start():
        usage_lib.get_cluster_config_to_report(os.path.expanduser("~/ray_bootstrap_config.yaml"))

    with private_environment():
        as_ray_does_at_its_start()
    assert (asked, os.environ["HOME"], list(tmp_path.iterdir())) == ([], str(tmp_path), [])
    as_ray_does_at_its_start()
    assert asked, "Ray no longer asks in this place, so its source must be read again"


def test_a_stage_whose_worker_is_killed_gives_the_single_processs_results(address, resolver, tmp_path):
    class Dying(Resolve):
        """The first worker to reach the middle of the data is killed."""

        def __call__(self, batch):
            if 100 in batch["id"].to_pylist() and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().__call__(batch)

    rows = ray.data.from_items([{"id": k, "text": text} for k, text in enumerate(TEXTS)], override_num_blocks=5)
    done = rows.map_batches(Dying, batch_format="pyarrow", compute=ray.data.ActorPoolStrategy(size=1)).take_all()
    assert (tmp_path / "killed").exists()
    wanted = [resolver(text, id=k).to_dict() | {"error": None} for k, text in enumerate(TEXTS)]
    assert sorted(done, key=lambda row: row["id"]) == wanted


def test_json_lines_to_json_lines(address, run, file, tmp_path):
    rows = [json.dumps({"text": text, "day": "2020-01-01", "any": k % 2 or "even"}) for k, text in enumerate(TEXTS)]
    file("in/a.jsonl", "\n".join([*rows[:150], "{"]))
    file("in/b.jsonl", "\n".join(rows[150:]))
    done = run("ray", "in", "-o", "out", "--address", address)
    assert (done.returncode, "a.jsonl, line 151: not JSON" in done.stderr) == (1, True), done.stderr
    written = "".join(path.read_text() for path in sorted((tmp_path / "out").iterdir()))
    assert written == run("resolve", "in", "--to", "jsonl").stdout


def test_parquet_to_parquet_on_a_ray_of_its_own(resolver, tmp_path):
    parquet.write_table(pa.table({"id": [7, 8, 9], "body": [TEXTS[1], "", None]}), tmp_path / "a.parquet")
    line = [sys.executable, "-m", "anaphor", "ray", "a.parquet", "-o", "out", "--text-field", "body", "--rewrite"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "id 9: row: the field 'body' must be" in done.stderr) == (1, True), done.stderr
    first, empty, _ = parquet.read_table(Path(tmp_path / "out")).to_pylist()
    assert (first["id"], first["entities"]) == (7, resolver(TEXTS[1]).to_dict()["entities"])
    assert (first["rewritten"], empty["entities"]) == ("Ben lost Ben's 1 keys. Ben swore.", [])
