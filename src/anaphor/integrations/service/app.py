"""The routes of the service, on FastAPI."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anaphor.integrations.service import schemas, tasks
from anaphor.integrations.service.workers import Answer, Task, Workers
from anaphor.version import __version__

_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": schemas.Refusal, "description": "The request is too large."},
    422: {"model": schemas.Refusal, "description": "The request, or its text, cannot be used."},
    503: {"model": schemas.Refusal, "description": "The queue is full. Try again shortly."},
}


def create_app(settings: Mapping[str, Any], workers: int, queue: int, max_bytes: int) -> FastAPI:
    """Return the ASGI application. `settings` are the arguments of each worker's `Resolver`, apart from `threads`."""
    pool = Workers(settings, workers, queue)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            await pool.start()
            yield
        finally:
            pool.stop()

    app = FastAPI(
        title="anaphor",
        summary="Coreference resolution for English and German",
        version=__version__,
        lifespan=lifespan,
        # FastAPI's pages of documentation load scripts from other hosts, and its telemetry can record a request's text.
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )

    async def answer(task: Task, body: schemas.Question) -> Response:
        return _response(await pool.answer(task, dict(body)))

    @app.post("/resolve", response_model=schemas.Resolved, responses=_REFUSALS)
    async def resolve(body: schemas.Text) -> Response:
        """Find the entities of a text."""
        return await answer(tasks.resolve, body)

    @app.post("/rewrite", response_model=schemas.Rewritten, responses=_REFUSALS)
    async def rewrite(body: schemas.Rewriting) -> Response:
        """Replace pronouns with names."""
        return await answer(tasks.rewrite, body)

    @app.post("/stand-alone", response_model=schemas.StandingAlone, responses=_REFUSALS)
    async def stand_alone(body: schemas.FollowUp) -> Response:
        """Rewrite the last turn of a chat so that it can be understood without the others."""
        return await answer(tasks.stand_alone, body)

    @app.post("/explain", response_model=schemas.Explained, responses=_REFUSALS)
    async def explain(body: schemas.Text) -> Response:
        """List each mention's candidate antecedents, the terms of their scores, and those that were ruled out."""
        return await answer(tasks.explain, body)

    @app.get("/health")
    async def health() -> schemas.Health:
        """Say that the model is loaded. This does not wait in the queue."""
        return schemas.Health(status="ok", version=__version__, requests=pool.requests)

    app.add_middleware(_SizeLimit, max_bytes)
    app.exception_handler(RequestValidationError)(_invalid)
    return app


@dataclass
class _SizeLimit:
    """Stops reading a body that is too large. FastAPI's own limit would refuse it without saying what the limit is."""

    app: ASGIApp
    max_bytes: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > self.max_bytes:
                cause = f"the request has over {self.max_bytes:,} bytes; split the text, or raise --max-bytes"
                raise HTTPException(HTTPStatus.CONTENT_TOO_LARGE, cause)
            return message

        await self.app(scope, counted, send)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """Say in one line which fields are wrong. FastAPI's own answer would repeat the whole text."""
    if isinstance(error.body, bytes):
        cause = "send JSON, with the header Content-Type: application/json"
    else:
        causes = dict.fromkeys(f"{_field(own)}: {own['msg']}" for own in error.errors())
        cause = "; ".join(list(causes)[:5])
    return _response(Answer.refusal(HTTPStatus.UNPROCESSABLE_CONTENT, cause))


def _field(error: Mapping[str, Any]) -> str:
    return next((part for part in error["loc"][1:2] if isinstance(part, str)), "body")


def _response(answer: Answer) -> Response:
    headers = {"Retry-After": "1"} if answer.status == HTTPStatus.SERVICE_UNAVAILABLE else None
    return Response(answer.body, answer.status, headers, "application/json")
