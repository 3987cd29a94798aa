"""A sequential sign-flip test of paired differences, with a confidence sequence for their centre.

If two candidates are the same, each difference is as likely as its negative. Staking on `1 + tanh(rate * d)` is
then a fair bet whatever the noise, and the capital ever grows 1/alpha-fold with probability at most alpha
(Ramdas, Ruf, Larsson and Koolen 2020; Ville's inequality). A gain doubles the capital at most, while a large loss
takes nearly all of it, so the test never wins against the observed mean.

It needs about half the pairs of `BettingTest`, which also allows for a rare total loss that has not been seen yet.
"""

import math
from collections.abc import Sequence
from statistics import fmean as mean

from jumar.core.evidence.estimates import edge

RATES = (1, 2, 4, 8, 16)  # the best one is the gain over its variance, so these suit scores from 0 to 1


def above(differences: Sequence[float], level: float, alpha: float) -> bool:
    """Is the centre of the differences proven to lie above `level`?"""
    logs = [sum(_log_payoff(rate * (each - level)) for each in differences) for rate in RATES]
    return mean([math.exp(min(log, 700)) for log in logs]) >= 1 / alpha


def below(differences: Sequence[float], level: float, alpha: float) -> bool:
    return above([-each for each in differences], -level, alpha)


def bounds(differences: Sequence[float], alpha: float) -> tuple[float, float]:
    """Bounds on the centre of differences from -1 to 1. Each is ever wrong with probability at most `alpha`."""
    middle = mean(differences) if differences else 0.0
    return (
        edge(lambda level: above(differences, level, alpha), -1, middle),
        edge(lambda level: below(differences, level, alpha), 1, middle),
    )


def _log_payoff(x: float) -> float:
    """The logarithm of 1 + tanh(x), in a form that does not round to that of 0."""
    return math.log(2) - math.log1p(math.exp(-2 * x))
