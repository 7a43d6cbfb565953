"""Running work on a stream of texts in several processes.

Threads are not enough, because the Python code between the calls of the networks runs on only one core at a time.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import Any

from anaphor.analysis.threads import through
from anaphor.errors import AnaphorError

_work: Callable[[Any], Any]


def can_fork(beside_threads: bool) -> bool:
    """Return whether worker processes can be forked.

    That requires Linux and locks that can be shared between processes, and this process must not itself be a worker.
    Unless `beside_threads` is true, no other thread may be running either, because it might hold a lock at the fork.
    """
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return False
    try:
        multiprocessing.get_context("fork").Lock()
    except OSError:
        return False
    return beside_threads or threading.active_count() == 1


def opening[Item](items: Iterator[Item], size_of: Callable[[Item], int], least: int) -> Iterator[Item]:
    """Yield the next items until their sizes add up to at least `least`. The rest stay in the iterator."""
    for item in items:
        yield item
        if (least := least - size_of(item)) <= 0:
            return


def in_copies[Item, Value](work: Callable[[Item], Value], items: Iterable[Item], count: int) -> Iterator[Value]:
    """Do the same as `threads.in_order`, but in `count` forked processes.

    The workers share everything that is already loaded. The items and the results are pickled.
    """
    context = multiprocessing.get_context("fork")
    end, signal_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _start, (work, end))
    try:
        yield from through(pool, _do, items, 3 * count)
    except BrokenProcessPool:
        raise AnaphorError("a worker process was killed, perhaps for want of memory") from None
    except BaseException:
        signal_end.send(None)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any], end: Connection) -> None:
    """Set up a worker process. It ignores Ctrl-C, which its parent handles."""
    global _work
    _work = work
    gc.freeze()  # Otherwise garbage collection would copy the memory that is shared with the parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_watch, args=(end,), daemon=True).start()


def _watch(end: Connection) -> None:
    """End the worker at once when its parent gives up, or dies."""
    parent = multiprocessing.parent_process()
    wait([end, parent.sentinel] if parent else [end])
    os._exit(1)


def _do(item: Any) -> Any:
    return _work(item)


def batches[Item](items: Iterator[Item], size_of: Callable[[Item], int], least: int) -> Iterator[list[Item]]:
    """Group the items into batches that are large enough to be worth sending to a process.

    If iterating over `items` raises an error, the items read so far are yielded before it is passed on.
    """
    while True:
        batch: list[Item] = []
        try:
            batch.extend(opening(items, size_of, least))
        except Exception:
            yield batch
            raise
        if not batch:
            return
        yield batch
