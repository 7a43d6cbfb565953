"""Reading input that arrives with pauses, as it does from a person or a service at the other end of a pipe."""

from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from threading import Thread

_PAUSE = 0.03
"""After this many seconds without input, everything that has arrived so far is answered."""
_READ_AHEAD = 16


def bursts[Item](items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """Split the items into bursts, each of which ends at a pause in the input.

    A background thread reads the items, so that the rest of the program is not blocked while waiting for the next one.
    """
    queue: Queue[tuple[Item] | Exception] = Queue(_READ_AHEAD)

    def read() -> None:
        try:
            for item in items:
                queue.put((item,))
            queue.put(StopIteration())
        except Exception as error:
            queue.put(error)

    def burst(entry: tuple[Item] | Exception) -> Iterator[Item]:
        while isinstance(entry, tuple):
            yield entry[0]
            try:
                entry = queue.get(timeout=_PAUSE)
            except Empty:
                return
        queue.put(entry)  # The end of the input is left for the loop below to find.

    Thread(target=read, daemon=True).start()
    while isinstance(first := queue.get(), tuple):
        yield burst(first)
    if not isinstance(first, StopIteration):
        raise first
