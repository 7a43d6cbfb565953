"""Time and memory of a command, on Linux."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from os import PathLike


def measure(command: Sequence[str | PathLike[str]]) -> tuple[float, float]:
    """Seconds from start to exit, and peak memory in MB.

    A small process starts it, as a child inherits its parent's peak.
    """
    seconds, peak = map(float, subprocess.check_output([sys.executable, __file__, *command]).split())
    return seconds, peak


if __name__ == "__main__":
    start = time.perf_counter()
    subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
    print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
