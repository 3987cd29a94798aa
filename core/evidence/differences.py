"""Sequential tests on the differences within pairs of runs, where earlier runs say something of the noise.

Their constants were tuned with tests/bench/holdout.py. The error rates rest on that, and not on a proof.
"""

import math
from collections.abc import Callable, Sequence
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.estimates import FREEDOM_EACH, sum_of_squares, t_quantile, winsorized_deviation

MOST_PAIRS = 10  # of the holdout, for one change
BAR = 0.5  # the share of a gain that the holdout must be able to rule out before it vetoes
SURE, LIKELY = 0.005, 0.05  # one-sided errors of one look


class Estimate(Struct, frozen=True):
    """A mean difference, with its standard error and that error's degrees of freedom."""

    mean: float
    error: float
    freedom: float

    @classmethod
    def of(cls, differences: Sequence[float], errors: Sequence[float], sides: int = 2) -> "Estimate":
        """`errors` are distances between earlier runs of the same code. So many `sides` of a difference vary."""
        known, n = FREEDOM_EACH * len(errors), len(differences)
        squares = known * sides * winsorized_deviation(errors, 0) ** 2 + sum_of_squares(differences)
        freedom = known + n - 1
        return cls(mean(differences), math.sqrt(squares / freedom / n) if freedom else math.inf, freedom)

    def reach(self, alpha: float) -> float:
        """How far chance takes the mean, to one side, no more often than `alpha`."""
        return t_quantile(alpha, max(self.freedom, 1)) * self.error

    def is_above(self, level: float, alpha: float) -> bool:
        return self.mean - self.reach(alpha) > level

    def is_below(self, level: float, alpha: float) -> bool:
        return self.mean + self.reach(alpha) < level


def carries_over(gains: Sequence[float], expected: float, errors: Sequence[float]) -> bool | None:
    """Do these gains on a holdout bear out one that is `expected`? None: another pair is needed.

    A gain that is too small for the holdout to see passes, unless the holdout shows a loss.
    """
    seen, n, bar = Estimate.of(gains, errors), len(gains), BAR * expected
    if seen.is_above(0, LIKELY if seen.mean > bar else SURE):
        return True
    if n < 2:
        return None
    if seen.is_below(bar, SURE) or (
        seen.mean < bar and seen.is_below(bar, LIKELY) and n > 2 and _visible(seen, n, expected)
    ):
        return False
    if n == MOST_PAIRS:
        return not (seen.mean < bar and seen.is_below(expected, SURE))
    return True if not _visible(seen, n, expected) and seen.mean > -seen.error else None


def _visible(seen: Estimate, n: int, expected: float) -> bool:
    """Could the most pairs tell such a gain from none?"""
    return expected > 2 * seen.error * math.sqrt(n / MOST_PAIRS)


def exceeds(
    excess: Callable[[int], float], errors: Sequence[float], sides: int, most: int, alpha: float
) -> bool:
    """Is a value clearly past its bound? `excess` measures by how much, afresh. At the bound, about `alpha` say so."""
    seen: list[float] = []
    while True:
        seen.append(excess(len(seen)))
        found = Estimate.of(seen, errors, sides)
        if found.mean + found.reach(LIKELY) <= 0:
            return False
        if len(seen) == most or (len(seen) > 1 and found.is_above(0, alpha / 10)):
            return found.is_above(0, alpha)
