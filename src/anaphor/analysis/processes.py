"""Work in several processes, for streams of texts: between the networks, Python runs on one core at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from anaphor.analysis.threads import through
from anaphor.errors import AnaphorError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_work: Callable[[Any], Any]


def can_fork() -> bool:
    """Whether copies of this process are safe: on Linux, unless it is itself a worker."""
    return sys.platform == "linux" and not multiprocessing.current_process().daemon


def in_copies(work: Callable[[Item], Outcome], items: Iterable[Item], count: int) -> Iterator[Outcome]:
    """As `threads.in_order`, in forked processes, which share all that is loaded. Items and outcomes are pickled."""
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
    """A worker leaves Ctrl-C to its parent."""
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_watch, args=(end,), daemon=True).start()


def _watch(end: Connection) -> None:
    """End the worker at once when its parent gives up, or dies."""
    parent = multiprocessing.parent_process()
    wait([end, parent.sentinel] if parent else [end])
    os._exit(1)


def _do(item: Any) -> Any:
    return _work(item)


def batches(items: Iterable[Item], size_of: Callable[[Item], int], least: int) -> Iterator[list[Item]]:
    """Runs of items that are worth sending to a process. If their source fails, those before come first."""
    batch, size = list[Item](), 0
    try:
        for item in items:
            batch.append(item)
            if (size := size + size_of(item)) >= least:
                yield batch
                batch, size = [], 0
    except Exception:
        yield batch
        raise
    yield from filter(None, [batch])
