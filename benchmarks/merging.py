"""How right `merge` is on GUM's Wikipedia titles: `python benchmarks/merging.py CORPORA [--split dev test]`."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

import anaphor
from anaphor import corpora
from anaphor.formats.annotated import Annotated, Span
from anaphor.formats.offsets import words_between
from anaphor.merging import merge
from anaphor.merging.extraction import profiles_of

type Unit = tuple[str, str | int]
"""An entity of the key: its document, and its Wikipedia title or, if it has none, the number of its chain."""
type Marked = tuple[Hashable, str, int, int]
"""A mention that a system has put in a group: the group, the document and the offsets."""

_IDENTITY = 7
"""The place of the field `identity` in GUM's brackets."""


def units_by_head(key: Annotated) -> dict[int, Unit]:
    """The entity of the key for each word that heads a name or a noun phrase."""
    titles: dict[str, str] = {}
    for value in re.findall(r"Entity=([^|\n]*)", "\n".join(key.source.lines)):
        for fields in (opening.split("-", _IDENTITY) for opening in re.findall(r"\(([^()]+)", value)):
            titles[fields[0]] = titles.get(fields[0]) or "".join(fields[_IDENTITY:])
    # The chains are in the order in which their first brackets open, as the titles are.
    chains = enumerate(zip(titles.values(), key.chains, strict=True))
    spans = [(span, (key.id, title or number)) for number, (title, chain) in chains for span in chain]
    spans.sort(key=lambda item: item[0].start - item[0].end)
    return {head: unit for span, unit in spans if key.syntax.tags[head := key.head_word(span)] != "PRON"}


def groups_of(marked: Iterable[Marked], keys: Sequence[Annotated]) -> dict[Unit, Hashable]:
    """Give each entity of the key the group that holds most of its mentions, matched by their heads."""
    known, votes = {key.id: (key, units_by_head(key)) for key in keys}, defaultdict(Counter)
    for group, document, start, end in marked:
        key, units = known[document]
        head = key.head_word(Span(*words_between(key.tokens.starts, key.tokens.ends, start, end)))
        if head in units:
            votes[units[head]][group] += 1
    return {unit: own.most_common(1)[0][0] for unit, own in votes.items()}


def pairs_of(groups: dict[Unit, Hashable]) -> set[tuple[Unit, Unit]]:
    """The pairs of entities from different documents that are in one group."""
    members = defaultdict(list)
    for unit in sorted(groups, key=str):
        members[groups[unit]].append(unit)
    return {(a, b) for own in members.values() for a, b in combinations(own, 2) if a[0] != b[0]}


def scores(right: float, found: float, wanted: float) -> np.ndarray:
    """Precision, recall and F1, in per cent."""
    return 100 * np.array([right / max(found, 1), right / max(wanted, 1), 2 * right / max(found + wanted, 1)])


def show(label: str, groups: dict[Unit, Hashable], wanted: set[tuple[Unit, Unit]], errors: bool) -> None:
    """Print a system's scores: on the entities with titles, on those apart from the commonest, and more strictly."""
    joined = pairs_of(groups)
    found = {pair for pair in joined if all(isinstance(title, str) for _, title in pair)}
    judged = {pair for pair in joined if any(isinstance(title, str) for _, title in pair)}
    [(commonest, _)] = Counter(a[1] for a, _ in wanted).most_common(1)
    rest = [{(a, b) for a, b in own if commonest not in (a[1], b[1])} for own in (found, wanted)]
    cells = [
        " ".join(f"{score:.1f}" for score in scores(len(ours & theirs), len(ours), len(theirs)))
        for ours, theirs in ((found, wanted), rest)
    ]
    strict = 100 * len(found & wanted) / len(judged)
    print(f"{label}: P R F1 {cells[0]}; without {commonest} {cells[1]}; P with untitled entities {strict:.1f}")
    if errors:
        print("  wrong:", Counter((a[1], b[1]) for a, b in found - wanted).most_common(40))
        print("  missed:", Counter(a[1] for a, _ in wanted - found).most_common(40))


def compare(keys: Sequence[Annotated], results: Sequence[anaphor.Document], errors: bool = False) -> None:
    """Score `merge` and two ways of joining equal names. The results must list their singletons."""
    titled = {unit: unit[1] for key in keys for unit in units_by_head(key).values() if isinstance(unit[1], str)}
    wanted = pairs_of(titled)
    print(f"{len(keys)} documents, {len(titled)} entities with titles, {len(wanted)} pairs")
    systems = {
        "equal Entity.name": (
            (entity.name.casefold(), result.id, own.start, own.end)
            for result in results
            for own, entity in result.mentions()
        ),
        "equal names as merge finds them": (
            (profile.name.casefold(), own.document, own.start, own.end)
            for result in results
            for profile in profiles_of(result)
            for own in profile.mentions
        ),
        "merge": (
            (entity.key, own.document, own.start, own.end) for entity in merge(results) for own in entity.mentions
        ),
    }
    for label, marked in systems.items():
        show(label, groups_of(marked, keys), wanted, errors and label == "merge")


def main() -> None:
    """Print the figures for the splits taken together."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", nargs="+", choices=["train", "dev", "test"], default=["dev", "test"])
    parser.add_argument("--model", default="default")
    parser.add_argument("--errors", action="store_true", help="list the commonest wrong and missed pairs")
    arguments = parser.parse_args()
    keys = [key for split in arguments.split for key in corpora.read("gum", arguments.corpora / "gum", split)]
    resolver = anaphor.load(arguments.model, "en", singletons=True)
    compare(keys, list(resolver.pipe(anaphor.Document(key.id, "en", key.text) for key in keys)), arguments.errors)


if __name__ == "__main__":
    main()
