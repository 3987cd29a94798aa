"""Statistics of a series of runs that goes on growing."""

import math
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.estimates import sum_of_squares, t_quantile
from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict

FEW = (2, 3, 4, 5, 6, 8, 12)  # the numbers of last scores that are tested exactly
COMPARED = 120  # scores in an exact test
GRID = 50  # steps to which it rounds their range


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


def recent_fall(scores: Sequence[float], most: int, share: float, alpha: float) -> int:
    """Return how many of the last scores, `most` at most, lie `share` under the earlier ones beyond noise; or 0.

    A few scores say nothing of their own spread, and are far from normal, so they get an exact test.
    """

    def steep(last: int) -> bool:
        return last <= most and mean(scores[-last:]) < mean(scores[:-last]) * (1 - share) - 1e-9

    near = scores[-COMPARED:]
    chances = {n: permutation_test(near, n) for n in FEW if n + FEW[1] <= len(near) and steep(n)}
    if chances and min(chances.values()) <= alpha:
        # The test only ranks, so it would count in any run before the fall that was a little low.
        return max(
            chances, key=lambda n: (mean(near[:-n]) - mean(near[-n:])) * math.sqrt(n * (len(near) - n))
        )
    step = step_down(scores, max(len(scores) - most, FEW[-1]), len(scores) - FEW[-1])
    if step < FEW[-1] or not steep(last := len(scores) - step):
        return 0
    # The error is shared among all the scores that might have been the step.
    found = two_sample_test(scores[:step], scores[step:], alpha=alpha / most)
    return last if found.verdict == Verdict.WORSE else 0


def permutation_test(scores: Sequence[float], last: int) -> float:
    """The chance that so many scores, drawn at random from all, sum to no more than the last do (Pitman 1937)."""
    low, span = min(scores), max(scores) - min(scores)
    steps = [round((score - low) / span * GRID) if span else 0 for score in scores]
    ways = math.comb(len(steps), last)
    # draws[k] is a polynomial, packed into one integer: its term of degree s counts the draws of k that sum to s.
    width, draws = ways.bit_length() + 1, [1] + [0] * last
    for step in steps:
        for k in range(last, 0, -1):
            draws[k] += draws[k - 1] << step * width
    as_low = draws[last] % (1 << (sum(steps[-last:]) + 1) * width)
    return as_low % ((1 << width) - 1) / ways  # the sum of its terms


def t_interval(values: Sequence[float]) -> tuple[float, float]:
    """Return Student's 95% interval for the mean of two values or more."""
    n = len(values)
    half_width = t_quantile(0.025, n - 1) * math.sqrt(sum_of_squares(values) / (n - 1) / n)
    return mean(values) - half_width, mean(values) + half_width
