"""Running work on several threads. No thread outlives its work, so the process can fork afterwards."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor


def available_cores() -> int:
    """Return the number of cores that this process may use."""
    return os.process_cpu_count() or 1


def in_order[Item, Value](work: Callable[[Item], Value], items: Iterable[Item], threads: int) -> Iterator[Value]:
    """Yield `work(item)` for each item in order, like a lazy `map` that runs on threads and reads a few items ahead.

    If iterating over `items` raises an error, the results of the earlier items are yielded before it is passed on.
    """
    if threads == 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from through(pool, work, items, 2 * threads)
        pool.shutdown()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def through[Item, Value](
    pool: Executor, work: Callable[[Item], Value], items: Iterable[Item], ahead: int
) -> Iterator[Value]:
    """Do the same as `in_order` in the given pool, reading up to `ahead` items in advance."""
    running, source = deque[Future[Value]](), iter(items)
    while True:
        try:
            item = next(source)
        except Exception as stop:
            yield from (future.result() for future in running)
            if isinstance(stop, StopIteration):
                return
            raise
        running.append(pool.submit(work, item))
        while running and (len(running) > ahead or running[0].done()):
            yield running.popleft().result()
