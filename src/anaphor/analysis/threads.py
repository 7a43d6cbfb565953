"""Work on several threads. None outlives its work, so a process may fork afterwards."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def available_cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[Item], Outcome], items: Iterable[Item], threads: int) -> Iterator[Outcome]:
    """A lazy `map` that reads a few items ahead. If their source fails, the outcomes before that come first."""
    if threads == 1:
        yield from map(work, items)
        return
    pool, running, source = ThreadPoolExecutor(threads), deque[Future[Outcome]](), iter(items)
    try:
        while True:
            try:
                item = next(source)
            except Exception as stop:
                yield from (future.result() for future in running)
                if isinstance(stop, StopIteration):
                    return
                raise
            running.append(pool.submit(work, item))
            while running and (len(running) > 2 * threads or running[0].done()):
                yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
