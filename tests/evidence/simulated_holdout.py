"""A holdout with simulated noise, judged by the code that a search uses."""

import random

from jumar.core.evidence.claim import claim
from jumar.core.evidence.estimates import successive_differences
from jumar.core.search.holdout import CALIBRATION, Carryover, Holdout
from jumar.core.search.meter import Metric

LEVEL = 100  # a time, so the signed metric is its negative
VERIFY_NOISE = 0.01


class Timer:
    """Two commits whose times have a relative noise. A share of the runs are `outliers`, of four times that."""

    def __init__(self, rng, gain, noise, outliers=0.0):
        self.rng, self.gain, self.noise, self.outliers, self.runs = rng, gain, noise, outliers, 0

    def __call__(self, sides):
        self.runs += len(sides)
        return [-LEVEL * (1 - self.gain * (side == "candidate")) * (1 + self._error()) for side in sides]

    def _error(self):
        return self.rng.gauss(0, self.noise) * (4 if self.rng.random() < self.outliers else 1)


def trial(seed, gain, share, noise=0.05, outliers=0.0):
    """One change that gains so much in verify, of which a `share` carries over, from calibration to the offer."""
    rng = random.Random(seed)
    calibration = Timer(rng, 0, noise, outliers)(["incumbent"] * CALIBRATION)
    holdout = Holdout(Metric("", "", -1), 0, successive_differences(calibration))
    first, last = (Timer(rng, gain * share, noise, outliers) for _ in range(2))
    vetoed = not holdout.bears_out(first, LEVEL * gain, -LEVEL)
    final = Carryover(claim(last, None), claim(Timer(rng, gain, VERIFY_NOISE), None))
    return {
        "vetoed": vetoed,
        "stopped": vetoed or final.refuted,
        "runs": first.runs,
        "final runs": last.runs,
        "covered": not final.share or final.share[1] <= share <= final.share[2],
    }


def rates(seeds, *case, **noise):
    trials = [trial(seed, *case, **noise) for seed in seeds]
    return {name: sum(each[name] for each in trials) / len(trials) for name in trials[0]}
