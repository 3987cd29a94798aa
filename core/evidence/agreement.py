"""How well two raters agree on scores from 0 to 1."""

import random
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.estimates import sum_of_squares
from jumar.core.evidence.monitoring import t_interval

# These are judgements. tests/bench/drift.py simulates how often they call a good judge poor.
FEWEST = 5  # runs
TOLERANCE = 0.15  # the mean difference that parts good agreement from poor
RESAMPLES = 200
Pairs = Sequence[tuple[float, float]]  # of one run: the reference's score and the rater's, by criterion


class Standing(StrEnum):
    GOOD = "good"  # the mean difference is proven to be under the tolerance
    POOR = "poor"  # or over it
    UNCLEAR = "unclear"
    TOO_FEW = "too few to say"


class Bounded(Struct, frozen=True):
    """A figure, with its 95% interval if there are enough runs for one."""

    value: float
    low: float | None = None
    high: float | None = None


class Agreement(Struct, frozen=True):
    runs: int
    standing: Standing
    difference: Bounded  # the mean absolute difference
    bias: Bounded  # how much higher the rater scores, on average (Bland and Altman 1986)
    alpha: Bounded | None  # Krippendorff's; None with too few runs, or where all scores are the same


def agreement(runs: Sequence[Pairs], *, with_alpha: bool = True) -> Agreement:
    """Compare two raters. The unit is the run, since a rater who misreads one errs on all its criteria."""
    distances = [mean([abs(rated - reference) for reference, rated in run]) for run in runs]
    errors = [mean([rated - reference for reference, rated in run]) for run in runs]
    if len(runs) < FEWEST:
        return Agreement(len(runs), Standing.TOO_FEW, Bounded(mean(distances)), Bounded(mean(errors)), None)
    low, high = t_interval(distances)
    standing = Standing.POOR if low > TOLERANCE else Standing.GOOD if high <= TOLERANCE else Standing.UNCLEAR
    difference = Bounded(mean(distances), max(low, 0), min(high, 1))
    bias = Bounded(mean(errors), *t_interval(errors))
    return Agreement(len(runs), standing, difference, bias, _bootstrapped(runs) if with_alpha else None)


def krippendorff_alpha(pairs: Pairs) -> float | None:
    """Alpha for interval data and two raters: 1 is full agreement, and 0 is what chance gives."""
    values = list(chain(*pairs))
    if max(values) == min(values):
        return None
    expected = 2 * sum_of_squares(values) / (len(values) - 1)
    return 1 - mean([(a - b) ** 2 for a, b in pairs]) / expected


def _bootstrapped(runs: Sequence[Pairs]) -> Bounded | None:
    """Alpha with a percentile interval. The seed is fixed, so that the same scores show the same figures."""
    if (alpha := krippendorff_alpha(list(chain(*runs)))) is None:
        return None
    draw = random.Random(0)
    resampled = (krippendorff_alpha(list(chain(*draw.choices(runs, k=len(runs))))) for _ in range(RESAMPLES))
    alphas = sorted(each for each in resampled if each is not None)
    tail = len(alphas) // 40
    return Bounded(alpha, alphas[tail], alphas[-1 - tail])
