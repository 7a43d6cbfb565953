"""Why a mention was linked as it was."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

SHOWN = 4
"""How many candidates, and terms of each, people are shown."""
LEAST_SHOWN = 0.005


@dataclass(frozen=True, slots=True)
class Candidate:
    """A choice that was open. Its offsets and text are None for the choice of starting a new entity."""

    start: int | None
    end: int | None
    text: str | None
    score: float
    probability: float
    terms: Mapping[str, float]
    """They add up to the score. Those that are 0 are left out, and the largest come first."""
    values: Mapping[str, str]
    """For the terms of features, the value that was weighed."""
    chosen: bool


@dataclass(frozen=True, slots=True)
class Removed:
    """A candidate that a hard constraint ruled out."""

    start: int
    end: int
    text: str
    constraint: str


@dataclass(frozen=True, slots=True)
class Explanation:
    """The candidates of one mention, the likeliest first."""

    start: int
    end: int
    text: str
    candidates: tuple[Candidate, ...]
    removed: tuple[Removed, ...]

    def to_dict(self) -> dict[str, Any]:
        """A mention of `anaphor explain --to jsonl`."""
        candidates = [
            {"start": c.start, "end": c.end, "score": c.score, "probability": c.probability, "terms": dict(c.terms)}
            for c in self.candidates
        ]
        removed = [{"start": r.start, "end": r.end, "constraint": r.constraint} for r in self.removed]
        return {"start": self.start, "end": self.end, "candidates": candidates, "removed": removed}

    def __str__(self) -> str:
        """The likely candidates with their largest terms, and the nearest that were removed."""
        lines = [_quoted(self.text, self.start)]
        for own in self.likely():
            name = "a new entity" if own.text is None else _quoted(own.text, own.start)
            terms = ", ".join(f"{term} {value:+.1f}" for term, value in own_terms(own))
            lines.append(f"{'→' if own.chosen else ' '} {own.probability:4.0%} {name}: {own.score:.1f} = {terms}")
        lines += [f"     × {_quoted(own.text, own.start)}: {own.constraint}" for own in self.removed[:SHOWN]]
        return "\n".join(lines)

    def likely(self) -> list[Candidate]:
        """The chosen candidate, and the few that came nearest to it."""
        first = self.candidates[:SHOWN]
        return [own for own in self.candidates if own.chosen or (own in first and own.probability >= LEAST_SHOWN)]


def own_terms(candidate: Candidate) -> list[tuple[str, float]]:
    """The largest terms, each with its feature's value, and the sum of the others."""
    terms = list(candidate.terms.items())
    shown = [
        (f"{name} ({candidate.values[name]})" if name in candidate.values else name, term)
        for name, term in terms[:SHOWN]
    ]
    return shown + [("others", sum(term for _, term in terms[SHOWN:]))] * (len(terms) > SHOWN)


def _quoted(text: str, start: int | None) -> str:
    return f'"{" ".join(text.split())}" at {start}'
