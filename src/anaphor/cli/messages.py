"""The messages and progress bars that the command line prints on standard error."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

_PATIENCE = 1.0


def notify(message: str) -> None:
    """Print a message on standard error, as a single line."""
    from anaphor.views.terminal import one_line

    print(f"anaphor: {one_line(message)}", file=sys.stderr)


def report_losses(format: str, lost: Counter[str]) -> None:
    """Report the information that was lost because the output format could not hold it."""
    if +lost:
        notify(f"{format} cannot hold: {'; '.join(f'{what} ({count})' for what, count in (+lost).items())}")


@contextmanager
def progress(lines: bool = False) -> Iterator[Callable[[str, int, int | None], None]]:
    """Yield a progress callback, which takes a description of the work, the amount done and the total.

    In a terminal, a progress bar appears once the work has taken a second. Elsewhere there is no bar, but with `lines`
    each update is printed as a line.
    """
    if not sys.stderr.isatty():
        yield lambda what, done, total: notify(f"{done + 1} of {total}: {what}") if lines else None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, timer = bar.add_task("", total=None), Timer(_PATIENCE, bar.start)
    timer.start()
    try:
        yield lambda what, done, total: bar.update(task, description=what, completed=done, total=total)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()


def with_progress[Item](results: Iterator[Item], shares_screen: bool) -> Iterator[Item]:
    """Yield the results, and count them in a progress bar.

    If the results are printed on the same screen as the bar, the bar is shown only while waiting for the next result.
    """
    done = 0
    while True:
        with progress() as tell:
            tell("documents resolved", done, None)
            for item in results:
                done += 1
                tell("documents resolved", done, None)
                if shares_screen:
                    break
                yield item
            else:
                return
        yield item
