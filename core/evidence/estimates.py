"""Robust estimators of location and scale, and Student's t."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from statistics import NormalDist, median
from statistics import fmean as mean

FREEDOM_EACH = 0.7  # degrees of freedom in each of a series of successive differences


def sum_of_squares(values: Sequence[float]) -> float:
    """The sum of squared distances from the mean."""
    middle = mean(values)
    return math.fsum((value - middle) ** 2 for value in values)


def clip(value: float, middle: float, reach: float) -> float:
    return min(max(value, middle - reach), middle + reach)


def winsorized_mean(values: Sequence[float], sigma: float) -> float:
    """A winsorized mean: values more than two sigmas from the median count as that far."""
    middle = median(values)
    return middle + mean([clip(value - middle, 0, 2 * sigma) for value in values])


def successive_differences(values: Sequence[float]) -> list[float]:
    """Successive differences (von Neumann 1941), scaled to one run's noise. Slow drift hardly shows in them."""
    return [abs(b - a) / math.sqrt(2) for a, b in pairwise(values)]


def winsorized_deviation(distances: Sequence[float], step: float) -> float:
    """A winsorized standard deviation, from absolute errors. The factor 1.02 makes up for the clipping.

    A metric that moves in steps often ties, and may still flip between two of them like a coin.
    """
    if not distances:
        return step / 2
    reach = max(4 * median(distances), step)
    pulled = math.hypot(*[min(distance, reach) for distance in distances]) / math.sqrt(len(distances))
    return max(1.02 * pulled, step / 2)


def resolution(values: Iterable[float]) -> float:
    """The smallest step between any two values, or 0 if they are all the same."""
    return min((b - a for a, b in pairwise(sorted(values)) if not same(a, b)), default=0.0)


def same(a: float, b: float) -> bool:
    """Equal, but for the rounding of floats."""
    return math.isclose(a, b, rel_tol=1e-13)


def to_noise(value: float, noise: float) -> float:
    """A value to the place of the second digit of its noise, as later digits say nothing."""
    return round(value, 1 - math.floor(math.log10(noise))) + 0.0 if 0 < noise < math.inf else value


def t_quantile(alpha: float, freedom: float) -> float:
    """Student's t with `alpha` above it, by Wallace's approximation (1959), which errs on the high side."""
    z = -NormalDist().inv_cdf(alpha) * (8 * freedom + 3) / (8 * freedom + 1)
    return math.sqrt(freedom * math.expm1(z * z / freedom))


def edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Find by bisection the last point on the way from `inside` to `outside` where something holds."""
    for _ in range(20):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
