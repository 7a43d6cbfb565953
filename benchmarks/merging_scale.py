"""How the time of `merge` grows with its table: `python benchmarks/merging_scale.py [--entities 1000000]`.

The profiles are made up, since resolving so much text would take days and grows linearly anyway.
"""

import argparse
import gc
import random
import resource
import time
from collections.abc import Iterator

from anaphor.lexicon import genders, surnames
from anaphor.merging import EntityTable, Occurrence
from anaphor.merging.profile import Profile

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_ROLES = ["dentist", "painter", "senator", "cricketer", "farmer", "judge", "singer", "pilot"]


def documents(seed: int = 0) -> Iterator[list[Profile]]:
    """Endless documents of ten things. A third recur, and of the new ones a fifth are people with common names."""
    chance, seen = random.Random(seed), []
    firsts, lasts = sorted(genders.shipped("first-names"))[::25], list(surnames.shipped())

    def thing() -> tuple[str, str]:
        if seen and chance.random() < 1 / 3:
            return seen[int(len(seen) * chance.random() ** 3)]
        word, kind = "".join(chance.choices(_SYLLABLES, k=4)), chance.random()
        last = lasts[int(len(lasts) * chance.random() ** 4)] if kind < 0.2 else word
        name = f"{chance.choice(firsts)} {last}" if kind < 0.5 else f"{word} group" if kind < 0.8 else word
        seen.append((name.title(), "person" if kind < 0.5 else "organization" if kind < 0.8 else "place"))
        return seen[-1]

    for number in range(10**9):
        things = dict(thing() for _ in range(10))
        yield [
            Profile(
                {name: 1},
                {type: 1},
                [Occurrence(number, "", None, place, place + 1, name)],
                roles=(_ROLES[len(name) % len(_ROLES)],) if type == "person" else (),
                neighbours=tuple(other.lower() for other in things if other != name)[:4],
            )
            for place, (name, type) in enumerate(things.items())
        ]


def main() -> None:
    """Print the CPU time for each profile and the memory at each power of ten."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=1_000_000)
    most, mark = parser.parse_args().entities, 1000
    gc.set_threshold(100_000)  # The command line does the same.
    table, added, seconds = EntityTable(), 0, 0.0
    for profiles in documents():
        start = time.process_time()
        table.add_profiles(profiles)
        added, seconds = added + len(profiles), seconds + time.process_time() - start
        if len(table) >= min(mark, most):
            memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{len(table):>9,} entities: {1e6 * seconds / added:.0f} µs a new profile, {memory:.0f} MB")
            if mark >= most:
                return
            mark, added, seconds = 10 * mark, 0, 0.0


if __name__ == "__main__":
    main()
