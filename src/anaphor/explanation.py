"""Explanations of why a mention was linked to one antecedent rather than another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

SHOWN = 4
"""How many candidates a readable explanation shows, and how many terms it shows for each."""
LEAST_SHOWN = 0.005


@dataclass(frozen=True, slots=True)
class Candidate:
    """A candidate antecedent, or the choice of starting a new entity, for which the offsets and text are None."""

    start: int | None
    end: int | None
    text: str | None
    score: float
    probability: float
    terms: Mapping[str, float]
    """The terms that add up to the score, largest first. Terms that are 0 are left out."""
    values: Mapping[str, str]
    """For each term that comes from a feature, the value that the feature had."""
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
    """The candidate antecedents of one mention, the likeliest first, and those that constraints ruled out."""

    start: int
    end: int
    text: str
    candidates: tuple[Candidate, ...]
    removed: tuple[Removed, ...]

    def to_dict(self) -> dict[str, Any]:
        """Return the explanation in the form that `anaphor explain --to jsonl` prints for each mention."""
        candidates = [
            {"start": c.start, "end": c.end, "score": c.score, "probability": c.probability, "terms": dict(c.terms)}
            for c in self.candidates
        ]
        removed = [{"start": r.start, "end": r.end, "constraint": r.constraint} for r in self.removed]
        return {"start": self.start, "end": self.end, "candidates": candidates, "removed": removed}

    def __str__(self) -> str:
        """List the likely candidates with their largest terms, and then the nearest ones that were ruled out."""
        lines = [_quoted(self.text, self.start)]
        for own in self.likely():
            name = "a new entity" if own.text is None else _quoted(own.text, own.start)
            terms = ", ".join(f"{term} {value:+.1f}" for term, value in own_terms(own))
            lines.append(f"{'→' if own.chosen else ' '} {own.probability:4.0%} {name}: {own.score:.1f} = {terms}")
        lines += [f"     × {_quoted(own.text, own.start)}: {own.constraint}" for own in self.removed[:SHOWN]]
        return "\n".join(lines)

    def likely(self) -> list[Candidate]:
        """Return the chosen candidate and the few likeliest others, leaving out those that are very improbable."""
        first = self.candidates[:SHOWN]
        return [own for own in self.candidates if own.chosen or (own in first and own.probability >= LEAST_SHOWN)]


def own_terms(candidate: Candidate) -> list[tuple[str, float]]:
    """Return a candidate's largest terms, labelled with their features' values, and the sum of the remaining terms."""
    terms = list(candidate.terms.items())
    shown = [
        (f"{name} ({candidate.values[name]})" if name in candidate.values else name, term)
        for name, term in terms[:SHOWN]
    ]
    return shown + [("others", sum(term for _, term in terms[SHOWN:]))] * (len(terms) > SHOWN)


def _quoted(text: str, start: int | None) -> str:
    return f'"{" ".join(text.split())}" at {start}'
