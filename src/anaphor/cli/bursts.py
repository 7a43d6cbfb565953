"""Input that comes with pauses, as from a person or a service on a pipe."""

from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from threading import Thread

_PAUSE = 0.03
"""The seconds without input after which all that has come is answered."""
_READ_AHEAD = 16


def bursts[Item](items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """Runs of items, each of which ends at a pause. A thread reads them, so that nobody else waits for the next."""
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
