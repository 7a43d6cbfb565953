"""The log-linear ranker, which scores each of an anaphor's choices as a sum of named terms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, Protocol

import numpy as np

from anaphor.features.feature import AMOUNT, Feature, Reads
from anaphor.lang import LANGUAGES
from anaphor.linking.calibration import Calibration
from anaphor.linking.links import Links
from anaphor.linking.shortlist import FeatureSet
from anaphor.mentions.detection import Found
from anaphor.mentions.table import KINDS, Mentions
from anaphor.mentions.tree import Tree


@dataclass(frozen=True)
class System:
    """The definition of a coreference system: which features remove candidates, and which the ranker weighs."""

    name: str
    hard: tuple[Feature, ...]
    """The constraints that remove candidates.

    If several are broken, the reason given is the first one that the pair itself breaks, or else one that is broken by
    the candidate's entity.
    """
    soft: tuple[Feature, ...]
    """The features that the ranker weighs in addition to those that the networks read."""
    forcing: tuple[Feature, ...] = ()
    """Constraints that force a link: if any candidates satisfy all of them, the nearest of those is chosen."""
    must_links: tuple[Feature, ...] = ()
    """Rules that link a mention to an earlier one without consulting the ranker. The first that applies wins."""
    absolute: tuple[Feature, ...] = ()
    """The hard constraints that not even a must-link constraint may break."""
    candidate_rules: tuple[Feature, ...] = ()
    """Rules that put a mention on the shortlist, however far back it is, or even if it comes after the anaphor."""
    rules: tuple[Feature, ...] = ()
    """The soft features that express a linguistic rule, and so may be given a large weight."""
    feature_set: FeatureSet = field(default_factory=FeatureSet)
    """The features that the networks read.

    It is empty for a system that takes only tags, trees and entity types from the networks.
    """
    sums_entities: bool = False
    """Whether candidates of the same entity pool their probabilities, instead of each competing alone."""
    has_second_pass: bool = False
    """Whether characters are joined and speakers found once the whole text is linked (see `linking.dialogue`)."""
    find_mentions: Callable[[Tree], Found] | None = None
    """A function that finds the mentions by rule, or None if the network finds them."""
    read_linker: Callable[[System, Mapping[str, Any]], PairLinker] | None = None
    """For a system without a ranker, a function that builds its linker from the data stored in a model folder."""
    languages: tuple[str, ...] = tuple(LANGUAGES)

    @property
    def constraints(self) -> tuple[Feature, ...]:
        """All the features that can remove a candidate: the hard, the forcing and the must-link constraints."""
        return (*self.hard, *self.forcing, *self.must_links)

    def numbered(self, rules: Sequence[Feature]) -> list[tuple[int, Feature]]:
        """Pair each of the given constraints with the number that stands for it in arrays, where 0 means none."""
        return [(self.constraints.index(rule) + 1, rule) for rule in rules]

    def constraint_name(self, number: int) -> str:
        """The name of the constraint with this number."""
        return self.constraints[number - 1].name

    def reading(self, reads: Reads) -> tuple[Feature, ...]:
        """Return the soft features whose `reads` has this value. No network has computed these already."""
        return tuple(feature for feature in self.soft if feature.reads == reads)

    @cached_property
    def link_features(self) -> tuple[Feature, ...]:
        """All the features that contribute to the score of a link."""
        return (*self.feature_set.links, *self.reading("pair"), *self.reading("entity"))

    @cached_property
    def new_features(self) -> tuple[Feature, ...]:
        """All the features that contribute to the score for starting a new entity."""
        return (*self.feature_set.mentions, *self.reading("anaphor"))


@dataclass(frozen=True)
class Weights:
    """The weights of several features.

    `table` has a row for each kind of anaphor and a column for each feature value. The columns of one feature are
    followed by those of the next.
    """

    features: tuple[Feature, ...]
    table: np.ndarray

    @classmethod
    def from_dict(cls, features: Sequence[Feature], stored: Mapping[str, Any]) -> Weights:
        """Read weights that are stored by feature name and value. Any that are not listed are zero."""
        nothing = [0.0] * len(KINDS)
        rows = [stored.get(feature.name, {}).get(value, nothing) for feature in features for value in feature.values]
        return cls(tuple(features), np.array(rows, dtype=np.float64).reshape(len(rows), len(KINDS)).T.copy())

    def to_dict(self) -> dict[str, dict[str, list[float]]]:
        """Return the weights in the form that `from_dict` reads."""
        rows = iter(self.table.T.round(3).tolist())
        return {feature.name: {value: next(rows) for value in feature.values} for feature in self.features}

    @cached_property
    def offsets(self) -> np.ndarray:
        """The column of each feature's first value."""
        return np.array([*accumulate((len(feature.values) for feature in self.features), initial=0)])[:-1]

    @cached_property
    def _is_amount(self) -> np.ndarray:
        return np.array([feature.values == AMOUNT for feature in self.features], dtype=bool)

    def column(self, feature: Feature, value: str) -> int:
        """Return the column of `table` that holds the weights for one value of a feature."""
        return self.offsets[self.features.index(feature)] + feature.values.index(value)

    def cells(self, values: np.ndarray, features: slice = slice(None)) -> tuple[np.ndarray, np.ndarray | int]:
        """Return the column of `table` for each value, and the factor by which its weight is multiplied.

        The last axis of `values` has one entry for each feature in the slice `features`.
        """
        if values.dtype == np.int64:
            return values + self.offsets[features], 1
        is_amount = self._is_amount[features]
        return np.where(is_amount, 0, values).astype(np.int64) + self.offsets[features], np.where(is_amount, values, 1)

    def terms(self, kinds: np.ndarray, values: np.ndarray, features: slice = slice(None)) -> np.ndarray:
        """Return the amount that each value adds to the score."""
        columns, factors = self.cells(values, features)
        return self.table[kinds, columns] * factors


@dataclass(frozen=True)
class Ranker:
    """A system together with its weights and calibration for one annotation scheme."""

    system: System
    scale: np.ndarray
    """For each kind of anaphor, the factor by which the network's terms are multiplied."""
    link: Weights
    new: Weights
    calibration: Calibration = field(default_factory=Calibration)

    @classmethod
    def from_dict(cls, system: System, stored: Mapping[str, Any]) -> Ranker:
        """Read a stored ranker. An empty mapping gives a ranker that uses the network's scores unchanged."""
        return cls(
            system,
            np.array(stored.get("scale", [1.0] * len(KINDS)), dtype=np.float64).reshape(len(KINDS)),
            Weights.from_dict(system.link_features, stored.get("link", {})),
            Weights.from_dict(system.new_features, stored.get("new", {})),
            Calibration(**stored.get("calibration", {})),
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the ranker in the form that `from_dict` reads. Each list has one entry per kind of anaphor."""
        weights = {"scale": self.scale.round(3).tolist(), "link": self.link.to_dict(), "new": self.new.to_dict()}
        return weights | {"calibration": vars(self.calibration)}


class PairLinker(Protocol):
    """A linker that judges each pair alone, as the systems of Soon et al. and of Uryupina do."""

    @property
    def system(self) -> System:
        """The system that defines the linker's features."""

    @property
    def calibration(self) -> Calibration:
        """The calibration that converts the linker's probabilities into confidences."""

    def link(self, m: Mentions, threshold: float, explain: bool) -> Iterator[Links]:
        """Yield the decision on each mention. The scores behind it are kept only if `explain` is true."""

    def to_dict(self) -> dict[str, Any]:
        """Return the data that a model folder stores for this linker."""


type Linker = Ranker | PairLinker
