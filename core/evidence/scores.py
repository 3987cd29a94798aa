"""Comparisons of bounded scores.

`BettingTest` is a mixture of test supermartingales (Waudby-Smith and Ramdas 2024). If the hypothesis is true, the
stake grows 1/alpha-fold with probability at most alpha, however often one looks (Ville's inequality).
`two_sample_test` is the wider of Student's and Welch's t-intervals, for one look.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean as mean

from jumar.core.evidence.estimates import edge, sum_of_squares, t_quantile
from jumar.core.evidence.verdict import Comparison, Verdict, decide

# Shares of the capital, spread so that one suits any effect.
STAKES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
HORIZON = 1_000_000  # more observations than this are not worth forecasting


class BettingTest:
    """Values from `lo` to `hi`, added one at a time. `above` and `below` are cheap enough for every step."""

    def __init__(self, values: Iterable[float] = (), *, lo: float = -1, hi: float = 1) -> None:
        self.lo, self.hi = lo, hi
        self.n, self.total = 0, 0.0
        self._counts: Counter[tuple[float, float, float]] = Counter()
        for value, times in Counter(values).items():
            self.add(value, times)

    def add(self, value: float, times: int = 1, within: tuple[float, float] | None = None) -> None:
        """Count a value. `within` gives wider bounds that were known before it was seen."""
        lo, hi = within or (self.lo, self.hi)
        if not lo <= value <= hi:
            raise ValueError(f"{value} is not between {lo} and {hi}")
        # Rounding to a fine grid bounds the work, however many values there are.
        grid = (self.hi - self.lo) / 2000
        self._counts[min(max(round(value / grid) * grid, lo), hi), lo, hi] += times
        self.n += times
        self.total += value * times

    @property
    def mean(self) -> float:
        return self.total / self.n if self.n else (self.lo + self.hi) / 2

    def above(self, level: float, alpha: float = 0.05) -> bool:
        """Is the true mean proven to lie above `level`?"""
        return self._wins(level, 1, alpha)

    def below(self, level: float, alpha: float = 0.05) -> bool:
        return self._wins(level, -1, alpha)

    def bounds(self, alpha: float = 0.05) -> tuple[float, float]:
        """Bounds on the true mean. Each is ever wrong with probability at most `alpha`."""
        middle = min(max(self.mean, self.lo), self.hi)
        return (
            edge(lambda level: self.above(level, alpha), self.lo, middle),
            edge(lambda level: self.below(level, alpha), self.hi, middle),
        )

    def compare(self, margin: float = 0, alpha: float = 0.05, worthwhile: float = 0) -> Comparison:
        low, high = self.bounds(alpha)
        verdict = decide(self.mean, low, high, margin, worthwhile) if self.n else Verdict.UNDECIDED
        needed = None
        if self.n and verdict in (Verdict.PROMISING, Verdict.UNDECIDED):

            def settled(log_times: float) -> bool:
                times = math.exp(log_times)
                return self._wins(margin, 1, alpha, times) or self._wins(
                    margin + worthwhile, -1, alpha, times
                )

            if settled(far := math.log(1 + HORIZON / self.n)):
                needed = max(1, math.ceil(self.n * math.expm1(edge(settled, far, 0))))
        return Comparison(verdict, self.mean, low, high, self.n, needed)

    def _wins(self, level: float, sign: int, alpha: float, times: float = 1) -> bool:
        """Would betting on this side of `level` have paid off, had the values come `times` over?"""
        if not self.lo < level < self.hi:
            return sign * (self.mean - level) > 0
        returns = [
            (sign * (value - level) / (level - lo if sign > 0 else hi - level), count * times)
            for (value, lo, hi), count in self._counts.items()
        ]
        logs = [sum(count * math.log1p(stake * x) for x, count in returns) for stake in STAKES]
        return mean([math.exp(min(log, 700)) for log in logs]) >= 1 / alpha


def compare(
    values: Iterable[float], *, lo: float = -1, hi: float = 1, margin: float = 0, alpha: float = 0.05
) -> Comparison:
    """Is the mean of paired differences above `margin`? A negative margin asks for non-inferiority."""
    return BettingTest(values, lo=lo, hi=hi).compare(margin, alpha)


def interval(
    values: Iterable[float], lo: float = 0, hi: float = 1, alpha: float = 0.05
) -> tuple[float, float]:
    """An interval for a rate or a mean score that stays valid however often it is looked at."""
    return BettingTest(values, lo=lo, hi=hi).bounds(alpha / 2)


def two_sample_test(
    before: Sequence[float],
    after: Sequence[float],
    *,
    margin: float = 0,
    alpha: float = 0.05,
    worthwhile: float = 0,
) -> Comparison:
    """Compare two unpaired groups of scores, once. Divide `alpha` among repeated looks."""
    a, b = len(before), len(after)
    gain = mean(after) - mean(before) if a and b else 0.0
    if min(a, b) < 2:
        return Comparison(Verdict.UNDECIDED, gain, min(gain, -1), max(gain, 1), a + b)
    old, new = sum_of_squares(before), sum_of_squares(after)
    # A few scores often tie by luck, so the pooled variance gets one imagined score half their range away.
    span = max(max(before), max(after)) - min(min(before), min(after))
    pooled = (old + new + span**2 / 4) / (a + b - 2) * (1 / a + 1 / b)
    half_width = t_quantile(alpha, a + b - 2) * math.sqrt(pooled)
    u, v = old / (a - 1) / a, new / (b - 1) / b
    if u + v > 0:  # Welch's test, for a small group that is also the noisier one
        share = u / (u + v)
        freedom = 1 / (share**2 / (a - 1) + (1 - share) ** 2 / (b - 1))
        half_width = max(half_width, t_quantile(alpha, freedom) * math.sqrt(u + v))
    if span < 1e-12:
        gain = half_width = 0.0
    verdict = decide(gain, gain - half_width, gain + half_width, margin, worthwhile)
    distance = max(gain - margin, margin + worthwhile - gain)
    needed = None
    within_reach = distance > half_width * math.sqrt((a + b) / HORIZON)
    if verdict in (Verdict.PROMISING, Verdict.UNDECIDED) and within_reach:
        needed = max(1, math.ceil((a + b) * ((half_width / distance) ** 2 - 1)))
    return Comparison(verdict, gain, gain - half_width, gain + half_width, a + b, needed)
