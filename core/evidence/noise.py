"""How much a metric moves when nothing has changed."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from jumar.core.evidence.estimates import (
    resolution,
    successive_differences,
    t_quantile,
    winsorized_deviation,
    winsorized_mean,
)

Mode = Literal["auto", "low", "medium", "high"]
Side = Literal["candidate", "incumbent"]
Sample = Callable[[Sequence[Side]], list[float]]
"""Measures those sides in that order, on one host, with one fresh seed for the whole call."""
SIGNS = 7  # pairs that must all lean one way: a sign test at 1 in 64
OBVIOUS = 25  # sigmas, beyond any outlier that was seen


class Effort(Struct, frozen=True):
    """What a noise mode spends. The figures were tuned with the keep test."""

    calibration: int  # runs of unchanged code
    proof: int  # pairs that a proof usually gets at most
    refill: float  # what a keep adds to the allowance of error
    claim: tuple[int, ...]  # pairs after which the final claim is looked at
    runs: float  # a forecast, per attempt


EFFORT: dict[Mode, Effort] = {
    "low": Effort(1, 0, 0, (3,), 1),
    "auto": Effort(5, 16, 0.14, (4, 12), 4),
    "medium": Effort(5, 20, 0.09, (4, 12), 4.4),
    "high": Effort(8, 40, 0.04, (6, 24), 6.4),
}


class Noise(Struct, frozen=True):
    """Measurements of unchanged code, each with its own seed."""

    values: tuple[float, ...]

    @property
    def deterministic(self) -> bool:
        """Every run agreed. A coarse timer can do that by luck, so the keep test goes on checking."""
        return len(self.values) > 1 and not resolution(self.values)

    @property
    def sigma(self) -> float:
        return winsorized_deviation(successive_differences(self.values), resolution(self.values))

    @property
    def level(self) -> float:
        return winsorized_mean(self.values, self.sigma)


def calibrate(measure: Callable[[], float], mode: Mode) -> Noise:
    return Noise(tuple(measure() for _ in range(EFFORT[mode].calibration)))


def responds(before: Noise, value: float) -> bool:
    """Is this measurement clearly not one of the unchanged code?"""
    n = len(before.values)
    if not before.sigma:
        return bool(resolution([before.level, value]))
    return bool(abs(value - before.level) > t_quantile(0.01, n - 1) * before.sigma * (1 + 1 / n) ** 0.5)


def differ(noise: Noise, first: float, sample: Sample) -> bool:
    """Do two commits measure differently, given a first value of the candidate? Luck says so once in 64 times."""
    if not noise.sigma:
        return responds(noise, first)
    ahead = set()
    for index in range(SIGNS):
        incumbent, candidate = pair(sample, index)
        ahead.add(candidate > incumbent)
        if len(ahead) > 1 or candidate == incumbent:
            return False
        if min(abs(first - noise.level), abs(candidate - incumbent)) > OBVIOUS * noise.sigma:
            break
    return True


def pair(sample: Sample, index: int) -> tuple[float, float]:
    """Measure (incumbent, candidate) with one seed. They take turns to go first, so drift cancels."""
    if index % 2:
        candidate, incumbent = sample(("candidate", "incumbent"))
    else:
        incumbent, candidate = sample(("incumbent", "candidate"))
    return incumbent, candidate
