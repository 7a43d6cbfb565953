"""Time and memory of a child process, on Linux."""

import os
import subprocess
import time
from collections.abc import Sequence
from os import PathLike


def measure(command: Sequence[str | PathLike[str]]) -> tuple[float, float]:
    """Seconds from start to exit, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return time.perf_counter() - start, usage.ru_maxrss / 1024
