"""The figures that Versley (2006) published, which he measured on TüBa-D/Z."""

from typing import NamedTuple

from anaphor.papers.versley.system import TABLE

OPTIONAL, FORCED, BRIDGING = TABLE
FINAL = (BRIDGING, "+pred_arg")
COLUMNS = ("Pmax", "Rmax", "Pmin", "Rmin", "Perp", "Prec", "Recl")

_ROWS = {
    OPTIONAL: [
        (100.0, 54.4, 0.0, 0.0, 1.89, 62.5, 38.5),
        (100.0, 76.9, 0.0, 0.0, 1.98, 58.3, 40.5),
        (100.0, 74.3, 0.0, 0.0, 1.88, 66.8, 58.4),
    ],
    FORCED: [
        (27.0, 98.7, 0.0, 0.0, 23.68, 1.2, 4.9),
        (31.1, 76.6, 13.3, 37.5, 2.28, 26.3, 54.7),
        (52.1, 54.4, 32.1, 47.1, 1.68, 58.2, 50.5),
        (49.0, 76.9, 33.6, 59.0, 1.65, 51.6, 69.4),
        (52.1, 76.5, 36.3, 60.4, 1.62, 56.0, 69.7),
        (56.4, 71.4, 38.2, 57.7, 1.57, 62.1, 64.8),
        (57.1, 74.3, 40.5, 61.6, 1.57, 62.0, 68.6),
        (64.9, 68.7, 43.8, 59.0, 1.61, 67.8, 63.2),
        (62.8, 71.1, 43.0, 59.8, 1.58, 66.6, 65.8),
    ],
    BRIDGING: [
        (62.3, 92.5, 14.3, 61.6, 1.42, 62.0, 68.6),
        (62.3, 92.5, 14.3, 61.6, 1.28, 62.0, 68.6),
        (61.7, 90.1, 17.1, 61.6, 1.68, 62.0, 68.6),
        (61.7, 90.1, 17.1, 61.6, 1.31, 62.0, 68.6),
        (60.7, 86.3, 21.2, 61.6, 1.51, 62.0, 68.6),
        (60.6, 85.6, 21.4, 61.6, 1.49, 62.0, 68.6),
        (60.6, 85.6, 21.4, 61.6, 1.49, 62.0, 68.6),
        (59.8, 83.0, 21.7, 61.6, 1.28, 61.7, 69.2),
        (59.8, 83.0, 21.7, 61.6, 1.27, 61.9, 69.5),
        (59.8, 83.0, 21.7, 61.6, 1.27, 61.9, 69.7),
        (59.8, 83.0, 21.7, 61.6, 1.26, 61.9, 70.0),
    ],
}


def _measures(row: tuple[float, ...]) -> dict[str, float]:
    return {name: value if name == "Perp" else round(value / 100, 3) for name, value in zip(COLUMNS, row, strict=True)}


TABLE_1 = {block: dict(zip(TABLE[block], map(_measures, rows), strict=True)) for block, rows in _ROWS.items()}

TABLE_2 = {
    "non-resolution bias": ("new_entity", "always", 0.26),
    "new: PER,sg": ("new_class", "PER,sg", -1.83),
    "new: ORG,sg": ("new_class", "ORG,sg", 0.16),
    "new: LOC,sg": ("new_class", "LOC,sg", -0.45),
    "new: TMP,sg": ("new_class", "TMP,sg", 0.72),
    "new: SUBJ": ("new_role", "SUBJ", -0.97),
    "new: PP": ("new_role", "PP", 0.95),
    "PER→PER": ("class_pair", "PER→PER", 1.61),
    "ORG→ORG": ("class_pair", "ORG→ORG", 1.63),
    "LOC→LOC": ("class_pair", "LOC→LOC", 0.92),
    "EVT→EVT": ("class_pair", "EVT→EVT", 0.84),
    "TMP→TMP": ("class_pair", "TMP→TMP", -0.18),
    "sentence distance": ("sentences_between", "per unit", -0.75),
    "GWN node distance": ("wordnet_distance", "per unit", -0.60),
    "GWN dist (hypernym)": ("hypernym_distance", "per unit", None),
    "GWN dist (NE)": ("name_distance", "per unit", -0.65),
    "Pred-Arg odds": ("predicate_argument", "per unit", -0.83),
}
"""For each row of Versley's Table 2: the name of the feature here, the feature's value, and the published weight."""

FINAL_FIGURES = {
    "Prec": 0.619,
    "Recl": 0.700,
    "F": 0.657,
    "F names": 0.875,
    "F descriptions": 0.469,
    "bridging precision": 0.53,
}


class Finding(NamedTuple):
    """The effect of one change to the system on one measure.

    `base` and `changed` are the configurations before and after the change. Each is either a row of Table 1, given as
    (block, row), or the name of a variant.
    """

    change: str
    base: tuple[str, str] | str
    changed: tuple[str, str] | str
    measure: str
    difference: float | None
    """The difference that Versley reports, or None if he gives no figure."""


def _step(change: str, base: tuple[str, str], changed: tuple[str, str]) -> list[Finding]:
    before, after = (TABLE_1[block][row] for block, row in (base, changed))
    return [Finding(change, base, changed, name, round(after[name] - before[name], 3)) for name in ("Prec", "Recl")]


BRIDGING_VARIANTS = ("the encoder's similarity of the heads", "lower bias for non-resolution", "the shipped weights")
_UNIQUE = (FORCED, "uniq_name")

FINDINGS = [
    *_step("lemmas and compounds", (FORCED, "head identity"), (FORCED, "same_head")),
    *_step("number agreement", (FORCED, "same_head"), (FORCED, "+agr_num")),
    *_step("compatible modifiers", (FORCED, "+agr_num"), (FORCED, "+comp_mod")),
    *_step("unique names", (FORCED, "+comp_mod"), _UNIQUE),
    *_step("forcing resolution", (OPTIONAL, "uniq_name"), _UNIQUE),
    *_step("hard window", _UNIQUE, (FORCED, "+hard_seg(8)")),
    *_step("loose for hard window", (FORCED, "+hard_seg(8)"), (FORCED, "+loose_seg(8)")),
    Finding(
        "true grouping for the loose window", (FORCED, "+loose_seg(8)"), "loose window, true grouping", "Prec", 0.012
    ),
    Finding(
        "true grouping for the loose window", (FORCED, "+loose_seg(8)"), "loose window, true grouping", "Recl", 0.012
    ),
    *_step("bridging by classes alone", _UNIQUE, (BRIDGING, "+num")),
    *_step("bridging by the wordnet alone", _UNIQUE, (BRIDGING, "filter_ne +gwn only")),
    *_step("bridging with everything", _UNIQUE, FINAL),
    *_step("q", (BRIDGING, "NE_semdist"), FINAL),
    Finding("binary classifier", FINAL, "binary classifier", "Prec", -0.009),
    Finding("binary classifier", FINAL, "binary classifier", "Recl", -0.009),
    Finding("binary ranking", FINAL, "binary ranking", "F", None),
    *(Finding(name, FINAL, name, measure, None) for name in BRIDGING_VARIANTS for measure in ("Prec", "Recl", "F")),
    Finding("true trees", FINAL, "true trees", "F", None),
    Finding("predicted markables", FINAL, "predicted markables", "F", None),
    Finding("beam, final system with entity features", "final, greedy", "final, beam", "F", None),
    Finding("beam, optional resolution with entity features", "optional, greedy", "optional, beam", "F", None),
]
