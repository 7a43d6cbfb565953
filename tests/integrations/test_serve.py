"""`anaphor serve`, as a real process on a free port of the loopback."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

pytest.importorskip("fastapi", reason="needs the serve extra")

from anaphor.integrations.service import schemas, tasks, workers

TEXT = "Ilsa Verhoeven lost her key."
LIMIT = 5000


class Service:
    def __init__(self):
        line = [sys.executable, "-m", "anaphor", "serve", "--port=0", "--workers=1", f"--max-bytes={LIMIT}"]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.port = int(
            re.fullmatch(r"anaphor: listening on http://127.0.0.1:(\d+)\n", self.process.stdout.readline())[1]
        )

    def ask(self, path, body=None, type="application/json"):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            data = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, data, {"Content-Type": type})
            response = connection.getresponse()
            return response.status, json.load(response)


@pytest.fixture(scope="module")
def service():
    """The running service. Whatever the tests send, it must log nothing, and it must end with its workers."""
    service = Service()
    yield service
    service.process.terminate()
    assert service.process.communicate(timeout=60)[0] == ""


def test_answers_equal_those_of_the_library_and_fit_the_description(service, resolver):
    result = resolver(TEXT, id=7)
    explained = [result.explain(mention).to_dict() for mention, _ in result.mentions()]
    for path, schema, wanted in (
        ("/resolve", schemas.Resolved, result.to_dict()),
        ("/rewrite", schemas.Rewritten, {"id": 7, **result.rewrite().to_dict()}),
        ("/explain", schemas.Explained, {"id": 7, "mentions": explained}),
    ):
        assert service.ask(path, {"text": TEXT, "id": 7}) == (200, wanted)
        schema.model_validate(wanted, extra="forbid")


def test_chunks_and_chats(service):
    chunks = ["Ben Orr runs a mill.", "He lives in Leeds."]
    _, body = service.ask("/rewrite", {"text": " ".join(chunks), "per": chunks})
    assert body["rewritten_chunks"] == [chunks[0], "Ben Orr lives in Leeds."]
    chat = [{"role": "user", "content": "Who is Ben Orr?"}, ["assistant", "A miller."], ["user", "Where does he live?"]]
    assert service.ask("/stand-alone", {"messages": chat}) == (200, {"rewritten": "Where does Ben Orr live?"})
    resolved = schemas.Resolved.model_validate(service.ask("/resolve", {"text": chat})[1], extra="forbid")
    assert resolved.text.startswith("user: Who is Ben Orr?")


def test_formats_and_protected_spans(service):
    body = {"text": "<p>Ben Orr lost <b>his</b> key. He swore.</p>", "format": "html", "protect": [[32, 34]]}
    assert service.ask("/rewrite", body)[1]["rewritten"] == "<p>Ben Orr lost <b>Ben Orr's</b> key. He swore.</p>"


def test_health_and_description(service):
    assert service.ask(f"/health?text={TEXT.replace(' ', '+')}")[1]["status"] == "ok"
    paths = service.ask("/openapi.json")[1]["paths"]
    assert paths.keys() == {"/resolve", "/rewrite", "/stand-alone", "/explain", "/health"}
    assert paths["/resolve"]["post"]["responses"].keys() == {"200", "413", "422", "503"}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"text": "a" * LIMIT}, 413, "over 5,000 bytes"),
        ([b'{"text": "', b"a" * LIMIT, b'"}'], 413, "over 5,000 bytes"),  # A list is sent without a length.
        ({"txt": TEXT}, 422, "text: Field required; txt: Extra inputs"),
        ({"text": TEXT, "format": "pdf"}, 422, "format: 'pdf' is not one of"),
        ({"text": TEXT, "threshold": 2}, 422, "threshold: "),
        ({"text": TEXT, "per": ["elsewhere"]}, 422, "chunk 0 is not in the text"),
        ({"text": "Le chat dort sur le canapé depuis ce matin, et il ne veut pas manger."}, 422, "neither English"),
        ('{"text": "Ilsa', 422, "body: JSON decode error"),
    ],
)
def test_refusals(service, body, status, cause):
    found, answer = service.ask("/rewrite", body)
    assert found == status
    assert cause in answer["detail"]
    assert "Ilsa" not in answer["detail"]


def test_a_body_that_is_not_declared_as_json(service):
    assert "Content-Type" in service.ask("/resolve", {"text": TEXT}, "text/plain")[1]["detail"]


def test_a_port_in_use(service, run):
    done = run("serve", "--port", service.port)
    assert done.stderr == f"anaphor: cannot listen on 127.0.0.1, port {service.port}: address already in use\n"


def test_a_full_queue_refuses_and_a_dead_worker_is_replaced():
    async def statuses():
        pool, fields = workers.Workers({}, count=1, queue=1), {"text": TEXT, "id": 0, "format": "text"}
        try:
            answers = await asyncio.gather(*(pool.answer(tasks.resolve, fields) for _ in range(3)))
            pool._pool.submit(os._exit, 1)
            return answers + [await pool.answer(tasks.resolve, fields) for _ in range(2)]
        finally:
            pool.stop()

    answers = asyncio.run(statuses())
    assert [answer.status for answer in answers] == [200, 200, 503, 503, 200]
    assert "queue of 1 requests is full" in answers[2].body


def test_a_failure_is_logged_without_the_text(monkeypatch, caplog):
    monkeypatch.setattr(workers, "_resolver", None, raising=False)
    assert workers._run(lambda _, text: {}[text], {"text": TEXT}).status == 500
    assert "KeyError" in caplog.text
    assert "Ilsa" not in caplog.text
