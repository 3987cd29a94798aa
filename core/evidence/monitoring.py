"""Statistics of a series of runs that goes on growing."""

import math
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.estimates import sum_of_squares, t_quantile
from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict


class Looks(Struct, frozen=True):
    """A group sequential design: a test is made at fixed sizes, and once more when the wait ends.

    The error is split evenly among the looks (Bonferroni).
    """

    sizes: tuple[int, ...]
    error: float

    @property
    def alpha(self) -> float:
        return self.error / (len(self.sizes) + 1)

    def reached(self, runs: int, final: bool) -> int:
        """Return how many of these runs the current look may use."""
        if final:
            return min(runs, self.sizes[-1])
        return max((size for size in self.sizes if size <= runs), default=0)


def step_down(scores: Sequence[float], earliest: int, latest: int) -> int:
    """Find where the scores fell, as the peak of their CUSUM (Page, 1954). With no clear fall, return `latest`."""
    if latest <= earliest:
        return latest
    middle = mean(scores)
    excess = [0, *accumulate(score - middle for score in scores)]
    step = max(range(earliest, latest + 1), key=excess.__getitem__)
    return step if two_sample_test(scores[:step], scores[step:]).verdict == Verdict.WORSE else latest


def t_interval(values: Sequence[float]) -> tuple[float, float]:
    """Return Student's 95% interval for the mean of two values or more."""
    n = len(values)
    half_width = t_quantile(0.025, n - 1) * math.sqrt(sum_of_squares(values) / (n - 1) / n)
    return mean(values) - half_width, mean(values) + half_width
