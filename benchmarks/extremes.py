"""Texts that nobody means, under a cap on memory and time: `python benchmarks/extremes.py [NAME...]`.

Each is resolved at a quarter of its size and at its whole size, so linear growth shows as a ratio of 4 or less.
"""

import resource
import sys
import tempfile
from pathlib import Path

from measuring import measure

MEMORY = 3 * 2**30
SECONDS = 600
TEXTS = {
    # What is repeated, and how often.
    "no-full-stop": ("the old man told the children that the ship had ", 21_000),
    "no-space": ("Ann'sboat,her-key/it(", 48_000),
    "one-word": ("a", 1_000_000),
    "pronouns": ("she her it they ", 25_000),
    "one-name": ("Ann Orr. ", 100_000),
    "brackets": ("(", 200_000),
    "turns": ('Ann: "I told you."\nBo: You did.\n', 5_000),
}


def main(*names: str) -> None:
    """Print seconds and peak memory for each."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "text.txt"
        for name in names or TEXTS:
            runs, (piece, count) = [], TEXTS[name]
            for times in (count // 4, count):
                file.write_text(piece * times, encoding="utf-8")
                runs.append(
                    measure([sys.executable, "-m", "anaphor", "resolve", file, "--lang", "en", "--to", "jsonl"])
                )
            (short, small), (long, large) = runs
            print(
                f"{name}: {short:.1f} s, {small:.0f} MB; {long:.1f} s, {large:.0f} MB; ratio {long / short:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
