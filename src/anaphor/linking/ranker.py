"""The log-linear ranker: a choice's score is a sum of named terms."""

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
    """Which features remove candidates, and which are weighed."""

    name: str
    hard: tuple[Feature, ...]
    """Constraints. Of several that are broken, the reason is the first on the pair itself, else one on its entity."""
    soft: tuple[Feature, ...]
    """What the ranker weighs beside the features that the networks read."""
    forcing: tuple[Feature, ...] = ()
    """Constraints under which a link is forced: if any candidate keeps them all, the nearest such is taken."""
    must_links: tuple[Feature, ...] = ()
    """Rules that link a mention to an earlier one without asking the ranker. The first that applies holds."""
    absolute: tuple[Feature, ...] = ()
    """Those of the hard constraints that not even a must-link constraint may break."""
    candidate_rules: tuple[Feature, ...] = ()
    """Rules that put a mention on the shortlist, however far back it is, or even if it comes after the anaphor."""
    rules: tuple[Feature, ...] = ()
    """Those of the soft features that state a rule, and so may be given a large weight."""
    feature_set: FeatureSet = field(default_factory=FeatureSet)
    """Empty for a system that takes only tags, trees and entity types from the networks."""
    sums_entities: bool = False
    """Whether the candidates of one entity compete together, or each alone."""
    find_mentions: Callable[[Tree], Found] | None = None
    """The rule that finds mentions, if the network does not."""
    read_linker: Callable[[System, Mapping[str, Any]], PairLinker] | None = None
    """For a system that has no ranker, this makes its linker from what a model folder stores."""
    languages: tuple[str, ...] = tuple(LANGUAGES)

    @property
    def constraints(self) -> tuple[Feature, ...]:
        """All that can remove a candidate."""
        return (*self.hard, *self.forcing, *self.must_links)

    def numbered(self, rules: Sequence[Feature]) -> list[tuple[int, Feature]]:
        """Some of the constraints, each with the number that stands for it in arrays. The number 0 is for none."""
        return [(self.constraints.index(rule) + 1, rule) for rule in rules]

    def constraint_name(self, number: int) -> str:
        """The name of the constraint with this number."""
        return self.constraints[number - 1].name

    def reading(self, reads: Reads) -> tuple[Feature, ...]:
        """The soft features of one sort that no network has computed already."""
        return tuple(feature for feature in self.soft if feature.reads == reads)

    @cached_property
    def link_features(self) -> tuple[Feature, ...]:
        """All that is weighed for a link."""
        return (*self.feature_set.links, *self.reading("pair"), *self.reading("entity"))

    @cached_property
    def new_features(self) -> tuple[Feature, ...]:
        """All that is weighed for a new entity."""
        return (*self.feature_set.mentions, *self.reading("anaphor"))


@dataclass(frozen=True)
class Weights:
    """`table[kind of anaphor, value]`, with the values of several features side by side."""

    features: tuple[Feature, ...]
    table: np.ndarray

    @classmethod
    def from_dict(cls, features: Sequence[Feature], stored: Mapping[str, Any]) -> Weights:
        """Weights by feature and value. What is not listed weighs nothing."""
        nothing = [0.0] * len(KINDS)
        rows = [stored.get(feature.name, {}).get(value, nothing) for feature in features for value in feature.values]
        return cls(tuple(features), np.array(rows, dtype=np.float64).reshape(len(rows), len(KINDS)).T.copy())

    def to_dict(self) -> dict[str, dict[str, list[float]]]:
        """The reverse of `from_dict`."""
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
        """Where one value's weights stand."""
        return self.offsets[self.features.index(feature)] + feature.values.index(value)

    def cells(self, values: np.ndarray, features: slice = slice(None)) -> tuple[np.ndarray, np.ndarray | int]:
        """Each value's column, and the factor on its weight. The last axis of `values` runs over `features`."""
        if values.dtype == np.int64:
            return values + self.offsets[features], 1
        is_amount = self._is_amount[features]
        return np.where(is_amount, 0, values).astype(np.int64) + self.offsets[features], np.where(is_amount, values, 1)

    def terms(self, kinds: np.ndarray, values: np.ndarray, features: slice = slice(None)) -> np.ndarray:
        """What each value adds to the score."""
        columns, factors = self.cells(values, features)
        return self.table[kinds, columns] * factors


@dataclass(frozen=True)
class Ranker:
    """The weights for one scheme."""

    system: System
    scale: np.ndarray
    """For each kind of anaphor, the factor on the network's terms."""
    link: Weights
    new: Weights
    calibration: Calibration = field(default_factory=Calibration)

    @classmethod
    def from_dict(cls, system: System, stored: Mapping[str, Any]) -> Ranker:
        """From an empty mapping comes the ranker that follows the network."""
        return cls(
            system,
            np.array(stored.get("scale", [1.0] * len(KINDS)), dtype=np.float64).reshape(len(KINDS)),
            Weights.from_dict(system.link_features, stored.get("link", {})),
            Weights.from_dict(system.new_features, stored.get("new", {})),
            Calibration(**stored.get("calibration", {})),
        )

    def to_dict(self) -> dict[str, Any]:
        """The reverse of `from_dict`. Each list runs over the kinds of anaphor."""
        weights = {"scale": self.scale.round(3).tolist(), "link": self.link.to_dict(), "new": self.new.to_dict()}
        return weights | {"calibration": vars(self.calibration)}


class PairLinker(Protocol):
    """A linker that judges each pair alone, as the systems of Soon et al. and of Uryupina do."""

    @property
    def system(self) -> System:
        """Its features."""

    @property
    def calibration(self) -> Calibration:
        """From its probabilities to confidences."""

    def link(self, m: Mentions, threshold: float, explain: bool) -> Iterator[Links]:
        """The decision on each mention. It keeps its arithmetic only to `explain`."""

    def to_dict(self) -> dict[str, Any]:
        """What a model folder stores."""


type Linker = Ranker | PairLinker
