import numpy as np
import pytest

from anaphor.linking.calibration import Calibration
from anaphor.training.calibration_fit import MadeLink, fit_lines


def test_each_kind_of_anaphor_gets_its_own_line():
    random = np.random.default_rng(0)
    truth = {1: lambda p: p, 5: lambda p: p / (3 - 2 * p)}
    links = [
        MadeLink(kind, p, random.random() < truth[kind](p)) for kind in truth for p in random.uniform(0.3, 1, 4000)
    ]
    calibration = Calibration(fit_lines(links))
    for kind, p in ((1, 0.5), (1, 0.9), (5, 0.5), (5, 0.9)):
        assert calibration(kind, p) == pytest.approx(truth[kind](p), abs=0.03)
