"""Downloading an encoder's file, from a server of the test's own on the loopback."""

from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from anaphor import ModelError
from anaphor.models.hub import fetch

DATA = bytes(range(256)) * 20_000


@pytest.fixture
def asked(monkeypatch):
    """The requests to a server that breaks its first answer off in the middle."""
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            requests.append((self.path, start))
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(DATA) - start))
            self.end_headers()
            self.wfile.write(DATA[start : len(DATA) // 2 if len(requests) == 1 else None])

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        (thread := Thread(target=server.serve_forever)).start()
        yield requests
        server.shutdown()
        thread.join()


def test_a_broken_download_goes_on_where_it_was(asked, tmp_path):
    with pytest.raises(ModelError, match="the download failed"):
        fetch("makers/encoder", "abc", "weights", tmp_path / "file")
    assert not (tmp_path / "file").exists()
    assert fetch("makers/encoder", "abc", "weights", tmp_path / "file").read_bytes() == DATA
    assert asked == [("/makers/encoder/resolve/abc/weights", start) for start in (0, len(DATA) // 2)]
