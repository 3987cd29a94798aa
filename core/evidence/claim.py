"""The final comparison of two commits, from fresh pairs of measurements that chose nothing.

It is a t-interval for the trimmed mean of the differences (Tukey and McLaughlin 1963), with the error split
between an early look and a last one.
"""

import math
from statistics import fmean as mean
from statistics import median

from msgspec.structs import replace

from jumar.core.evidence.estimates import (
    clip,
    resolution,
    same,
    sum_of_squares,
    t_quantile,
    to_noise,
    winsorized_mean,
)
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.noise import EFFORT, Sample, pair
from jumar.core.evidence.verdict import Comparison, decide

CONFIDENCE = 0.95
EARLY = 0.2  # the share of the error that the early look spends; a judgement
TIES = 3  # pairs that must repeat exactly before a metric of unknown noise counts as deterministic


def claim(sample: Sample, test: KeepTest | None, margin: float = 0) -> Comparison:
    """Compare the baseline ("incumbent") with the best ("candidate"). With no `test`, the noise is unknown."""
    looks = EFFORT[test.mode if test else "auto"].claim
    known = test.step if test else 0.0
    old: list[float] = []
    new: list[float] = []
    while True:
        before, after = pair(sample, len(old))
        old.append(before)
        new.append(after)
        n = len(old)
        step = min(filter(None, (known, resolution(old), resolution(new))), default=0.0)
        foreseen = test and test.deterministic and same(before, test.baseline) and same(after, test.level)
        if not step and (foreseen or n >= TIES):
            gain = margin if same(after, before + margin) else after - before
            return Comparison(decide(gain, gain, gain, margin), gain, gain, gain, n, value=after)
        if n in looks:
            share = EARLY if n < looks[-1] else 1 - EARLY * (len(looks) - 1)
            gains = [b - a for a, b in zip(old, new, strict=True)]
            gain, half_width = _trimmed(gains, (1 - CONFIDENCE) * share, step)
            low, before = gain - half_width, _trimmed(old, 1 - CONFIDENCE, step)[0]
            if low > margin or n == looks[-1]:
                verdict = decide(gain, low, gain + half_width, margin)
                needed = math.ceil(n * (half_width / gain) ** 2) - n if 0 < abs(gain) < half_width else None
                return Comparison(verdict, gain, low, gain + half_width, n, needed, before + gain)


def rounded(found: Comparison) -> Comparison:
    """With the digits that its interval allows, and so that its figures still add up."""
    noise = min((found.high - found.low) / 2, abs(found.gain) or math.inf)
    before, after = to_noise(found.before, noise), to_noise(found.after, noise)
    gain = to_noise(after - before, noise) if noise else found.gain
    return replace(found, gain=gain, value=after)


def _trimmed(values: list[float], alpha: float, step: float) -> tuple[float, float]:
    """A trimmed mean and the half-width of its interval. Ties cannot shrink that below the rounding."""
    n, cut = len(values), len(values) // 6
    kept = sorted(values)[cut : n - cut]
    winsorized = [kept[0]] * cut + kept + [kept[-1]] * cut
    error = math.sqrt(sum_of_squares(winsorized) / (len(kept) * (len(kept) - 1)))
    return mean(kept), t_quantile(alpha / 2, len(kept) - 1) * max(error, step / math.sqrt(2 * n))


def short_claim(sample: Sample, sigma: float, freedom: float, most: int, margin: float = 0) -> Comparison:
    """As `claim`, in two to `most` pairs, where other runs have measured the noise with this `freedom`."""
    old: list[float] = []
    gains: list[float] = []
    while True:
        before, after = pair(sample, len(old))
        old.append(before)
        gains.append(after - before)
        if (n := len(gains)) < 2:
            continue
        # Of two differences either may be the outlier, so both count in full, and widen the interval.
        middle, reach = median(gains), 2 * math.sqrt(2) * sigma if n > 2 else math.inf
        pulled = [clip(gain, middle, reach) for gain in gains]
        variance = (2 * freedom * sigma**2 + sum_of_squares(pulled)) / (freedom + n - 1)
        share = EARLY / (most - 2) if n < most else 1 - EARLY if most > 2 else 1
        half_width = t_quantile((1 - CONFIDENCE) * share / 2, freedom + n - 1) * math.sqrt(variance / n)
        gain = mean(pulled)
        agree = max(gains) - min(gains) < 2 * half_width
        if n == most or (agree and gain - half_width > margin):
            low, high = gain - half_width, gain + half_width
            after = winsorized_mean(old, sigma) + gain
            return Comparison(decide(gain, low, high, margin), gain, low, high, n, value=after)
