"""The processes that answer requests. Threads would not do, as resolving runs Python code between its networks."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from http import HTTPStatus
from typing import Any, NamedTuple

from anaphor.document import json_line
from anaphor.errors import InputError
from anaphor.resolver import Resolver

type Task = Callable[..., dict[str, Any]]

_log = logging.getLogger("anaphor.serve")
_resolver: Resolver


class Answer(NamedTuple):
    """An HTTP status and a body of JSON."""

    status: HTTPStatus
    body: str

    @classmethod
    def refusal(cls, status: HTTPStatus, cause: str) -> Answer:
        """Return an answer that says why a request failed."""
        return cls(status, json_line({"detail": cause}))


class Workers:
    """A pool of processes, each with a resolver, and a queue of bounded length. Use it from one event loop."""

    def __init__(self, settings: Mapping[str, Any], count: int, queue: int) -> None:
        self._settings, self._count, self._queue = settings, count, queue
        self._pool = self._new_pool()
        self.requests = 0
        """The number of requests that are being worked on or are waiting."""

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _start, (self._settings,))

    async def start(self) -> None:
        """Start all the processes, so that the first requests need not wait for the model to load."""
        await asyncio.gather(*(asyncio.wrap_future(self._pool.submit(os.getpid)) for _ in range(self._count)))

    def stop(self) -> None:
        """End the processes."""
        self._pool.terminate_workers()

    async def answer(self, task: Task, fields: Mapping[str, Any]) -> Answer:
        """Run a task in the next free process, or refuse it at once if the queue is full."""
        if self.requests >= self._count + self._queue:
            cause = f"all workers are busy, and the queue of {self._queue} requests is full; try again shortly"
            return Answer.refusal(HTTPStatus.SERVICE_UNAVAILABLE, cause)
        self.requests += 1
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(_run, task, fields))
        except BrokenProcessPool:
            cause = "a worker process was killed, perhaps for want of memory"
            if pool is self._pool:
                _log.error("%s; starting new ones", cause)
                self._pool = self._new_pool()
            return Answer.refusal(HTTPStatus.SERVICE_UNAVAILABLE, f"{cause}; try again")
        finally:
            self.requests -= 1


def _start(settings: Mapping[str, Any]) -> None:
    """Set up a worker process. It ignores Ctrl-C, which its parent handles."""
    global _resolver
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _resolver = Resolver(**settings, threads=1)
    gc.set_threshold(100_000)  # A result has many small objects, and hardly any of them are in a reference cycle.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(task: Task, fields: Mapping[str, Any]) -> Answer:
    try:
        return Answer(HTTPStatus.OK, json_line(task(_resolver, **fields)))
    except InputError as error:
        return Answer.refusal(HTTPStatus.UNPROCESSABLE_CONTENT, str(error))
    except Exception as error:
        # The error's message is left out of the log, because it may quote the text.
        _log.error("%s in a worker:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        return Answer.refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "anaphor failed on this text; the log shows where")
