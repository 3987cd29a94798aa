"""The test that keeps or discards a candidate, for a metric with no bounds.

Runs of the candidate alone screen out what is not worth proving. Then a sequential paired t-test on fresh,
interleaved pairs decides, with differences clipped as in Huber's estimator (1964). Its error comes from one
allowance for the whole run, which each keep refills: that is alpha-investing (Foster and Stine 2008).

The constants here and in the methods were tuned on the simulations of tests/evidence, for the most gain
with under 3% of false keeps. The error rates rest on those simulations, and not on a proof.
"""

import math
from statistics import fmean as mean
from typing import Self

from msgspec import Struct, field

from jumar.core.evidence.devices import Devices
from jumar.core.evidence.estimates import (
    FREEDOM_EACH,
    clip,
    resolution,
    same,
    successive_differences,
    sum_of_squares,
    t_quantile,
    winsorized_deviation,
    winsorized_mean,
)
from jumar.core.evidence.noise import EFFORT, Mode, Noise, Sample, Side, pair
from jumar.core.evidence.verdict import Comparison, Verdict, decide

ALLOWANCE = 0.05  # the chance of any keep in a run, however long, where nothing helps
FULL = 0.4  # the most that the allowance holds
PACE = 5  # the first proof after a keep spends one part in this many, and later ones less
LOOKS = 2  # what looking after every pair costs, as a factor on the error
SCREEN = (1.2, 0.55, 0.3)  # in sigmas: how far 1, 2 and 3 runs may fall short of a provable gain
MEMORY = 6  # the incumbent's level is never worth more runs than this, since machines drift
BURST = 6  # sigmas of loss from which a candidate's lone run is repeated
MOVED = 3  # sigmas from its level at which the incumbent's run shows a change of load
AHEAD = 1.7  # the same for a candidate that fell short of the level, and yet leads that run
WINDOW = 80  # recent errors that the noise is estimated from
RECHECK: tuple[Side, ...] = ("candidate", "incumbent", "candidate")
REACH = 4.4  # sigmas of gain that a proof of one pair would have a fair chance with
AFFORDED, LONGEST = 1.6, 64  # pairs that a proof may take for each run that an idea costs, and at most
GROWTH = 2  # pairs that it may take for each attempt since the last keep
TRUSTED = 17  # runs that must agree exactly before a would-be keep is no longer rechecked


class KeepTest(Struct):
    """Judges each attempt against the incumbent. It is plain data, so a run can save it and resume."""

    mode: Mode
    baseline: float
    level: float  # the best estimate of the incumbent
    last: float  # the latest measurement
    agreed: int  # runs that agreed exactly, or 0 once any did not
    sigma: float = 0  # the noise of one run
    step: float = 0  # the metric's resolution
    errors: list[float] = []  # recent distances between runs of the same code
    pair_errors: list[float] = []  # the same for differences within pairs
    weight: int = 4  # how many runs `level` is worth
    judged: int = 0
    allowance: float = ALLOWANCE
    proofs: int = 0  # since the last keep
    idea: float = 0  # the time that an idea takes, in runs
    judged_at_keep: int = 0
    devices: Devices = field(default_factory=Devices)

    @classmethod
    def start(cls, noise: Noise, mode: Mode) -> Self:
        agreed = len(noise.values) if noise.deterministic and mode == "auto" else 0
        test = cls(mode, noise.level, noise.level, noise.values[0], agreed)
        test._learn(list(noise.values))
        return test

    @property
    def deterministic(self) -> bool:
        return self.agreed > 0

    @property
    def runs_per_attempt(self) -> float:
        """A forecast of verify runs."""
        return 1 if self._exact else round(EFFORT[self.mode].runs * math.sqrt(self._stretch), 1)

    @property
    def closing_runs(self) -> int:
        """A forecast of the verify runs that the final claim will take."""
        if self.deterministic:
            return 2
        obvious = self.level - self.baseline > 10 * self.sigma
        return 2 * EFFORT[self.mode].claim[0 if obvious else -1]

    def judge(self, first: float, sample: Sample, margin: float, *, timing: bool = False) -> Comparison:
        """The verdict on a candidate whose first measurement is `first`. Load can move a `timing`, however steady."""
        if self._exact:
            if self._in_doubt(first, sample, margin, timing=timing):
                self.level, first = pair(sample, self.judged)
            once = self._once(first, margin)
            if once.verdict is not Verdict.BETTER or self.mode == "low" or self._repeats(first, sample):
                return once
        runs, self.judged = [first], self.judged + 1
        worth_proving = self._screen(runs, sample, margin) or self._second_look(runs, sample, margin)
        sigma = self.sigma
        self._learn(runs)
        if self.sigma < sigma / 2:  # a burst of load had spoilt the estimate of the noise
            worth_proving = True
        if worth_proving and self._seeded:  # one pair screens better than many lone runs
            incumbent, candidate = pair(sample, self.judged)
            runs = [self.level + candidate - incumbent]
            worth_proving = candidate - incumbent - margin > winsorized_deviation(self.pair_errors, self.step)
        if worth_proving:
            return self._prove(runs, sample, margin)
        gain, error = self._overall([], runs)
        low, high = min(gain - 2 * error, margin), gain + 2 * error
        verdict = Verdict.WORSE if high < 0 else Verdict.NO_GAIN
        return Comparison(verdict, gain, low, high, len(runs), value=self.level + gain)

    def accept(self, comparison: Comparison) -> None:
        """The candidate is the incumbent now."""
        level = self.level + comparison.gain if comparison.value is None else comparison.value
        small, large = sorted((abs(level), abs(self.level)))
        if large > 10 * self.sigma:
            # Noise may scale with the level, so what was learned far from here counts for little.
            del self.errors[: -max(4, round(len(self.errors) * (small / large) ** 2))]
        self.level, self.weight = level, MEMORY
        # Longer proofs let in more changes that do nothing, so each must be stricter.
        self.allowance, self.proofs = min(self.allowance + EFFORT[self.mode].refill / self._stretch, FULL), 0
        self.judged_at_keep = self.judged

    @property
    def _exact(self) -> bool:
        return self.deterministic or self.mode == "low"

    def _once(self, first: float, margin: float) -> Comparison:
        gain = margin if same(first, self.level + margin) else first - self.level
        return Comparison(decide(gain, gain, gain, margin), gain, gain, gain, 1, value=first)

    def _in_doubt(self, first: float, sample: Sample, margin: float, *, timing: bool) -> bool:
        """Could another device, or a slower machine, have caused the verdict of this one run?"""
        if self._once(first, margin).verdict is Verdict.BETTER:
            return first - self.level - margin <= self.devices.doubt(self.level, self.baseline)
        return timing and self.deterministic and not same(sample(("incumbent",))[0], self.level)

    def _repeats(self, first: float, sample: Sample) -> bool:
        """Recheck a would-be keep while determinism is in doubt. One contradiction ends it for good."""
        if self.agreed >= TRUSTED:
            return True
        for side in RECHECK:
            expected = first if side == "candidate" else self.level
            (value,) = sample((side,))
            if not same(value, expected):
                self.agreed = 0
                self._learn([expected, value])
                return False
        self.agreed += len(RECHECK)
        return True

    @property
    def _seeded(self) -> bool:
        """Do seeds cause most of the noise, so that a pair says far more than lone runs?"""
        return (
            len(self.pair_errors) >= 3
            and winsorized_deviation(self.pair_errors, self.step) < 0.4 * self.sigma
        )

    @property
    def _pairs(self) -> float:
        """What a proof usually gets at most. Where ideas are dear and keeps are rare, small gains are worth more."""
        misses = self.judged - self.judged_at_keep
        return max(EFFORT[self.mode].proof, min(AFFORDED * self.idea, GROWTH * misses, LONGEST))

    @property
    def _stretch(self) -> float:
        return 1 if self.mode == "low" else self._pairs / EFFORT[self.mode].proof

    @property
    def smallest_gain(self) -> float:
        """The smallest gain that a proof has a fair chance with."""
        return self.sigma * REACH / math.sqrt(self._pairs)

    def _bar(self, runs: int) -> float:
        return -1.5 * self.sigma if self._seeded else self.smallest_gain - SCREEN[runs - 1] * self.sigma

    def _screen(self, runs: list[float], sample: Sample, margin: float) -> bool:
        """Is the candidate worth a proof? Further runs of it are added to `runs`."""
        while True:
            n, excess = len(runs), winsorized_mean(runs, self.sigma) - self.level - margin
            split = n == 2 and abs(runs[0] - runs[1]) > 3.5 * self.sigma  # one of the two is an outlier
            if excess <= self._bar(n) and not split:
                return False
            if self._seeded or n == len(SCREEN) or (excess > 3 * self.sigma / math.sqrt(n) and not split):
                return True
            runs += sample(("candidate",))

    def _second_look(self, runs: list[float], sample: Sample, margin: float) -> bool:
        """Screen again a candidate that fell short, since the machine may have been slow and not the change."""
        sigma, (now,) = self.sigma, sample(("incumbent",))
        ahead = mean(runs) - now - margin > AHEAD * sigma
        if ahead or abs(now - self.level) > MOVED * sigma:  # the load may have changed, and may again
            for _ in range(len(SCREEN)):  # until the candidate has run between two that agree
                before, (candidate, incumbent) = now, sample(("candidate", "incumbent"))
                self._learn([before, now := incumbent])
                if abs(now - before) <= MOVED * math.sqrt(2) * self.sigma:
                    break
            if abs((level := (before + incumbent) / 2) - self.level) > 1.5 * sigma:
                self.level, self.weight, runs[:] = level, 2, []
            runs[:] = [*runs[-2:], candidate]
            return self._screen(runs, sample, margin)
        self.level += (now - self.level) / (self.weight + 1)
        self.weight = min(self.weight + 1, MEMORY)
        if len(runs) == 1 and runs[0] < self.level - BURST * sigma:  # load may have come and gone
            runs += sample(("candidate",))
            return self._screen(runs, sample, margin)
        return False

    def _prove(self, runs: list[float], sample: Sample, margin: float) -> Comparison:
        """Measure pairs until the gain is proven or a proof is out of reach."""
        # Spent first: a proof that is cut off and tried again has had two chances.
        alpha = self.allowance / (PACE + self.proofs)
        self.allowance -= alpha
        self.proofs += 1
        most = round(self._pairs * max(1, (t_quantile(alpha, 1000) / 2.5) ** 2))
        calm = self.sigma
        old: list[float] = []
        new: list[float] = []
        for n in range(1, most + 1):
            incumbent, candidate = pair(sample, self.proofs + n)
            old.append(incumbent)
            new.append(candidate)
            self._learn(old[-2:])
            self._learn(new[-2:])
            if n == 1:
                continue
            excess = [b - a - margin for a, b in zip(old, new, strict=True)]
            seen, error, half_width = self._test(excess, alpha / LOOKS)
            # Early looks are the ones that outliers fool, so they must clear a higher bar.
            proven = seen > half_width * (most / n) ** 0.1
            futile = seen + 1.3 * error < 0.9 * half_width * math.sqrt(n / most)
            if self._seeded or error * math.sqrt(n) < self.sigma / 2:
                futile &= n > 2
            else:  # the screening runs cannot prove a gain, but they can speak against one
                gain, doubt = self._overall(old, runs + new)
                proven &= gain - margin > 2.5 * doubt
                futile |= gain - margin + doubt < self.smallest_gain
            # A burst of load shows as runs of the same code that are far apart. More pairs must outvote it.
            futile &= n > 4 or all(max(each) - min(each) < 2 * BURST * calm for each in (old, runs + new))
            if proven or futile:
                break
        self.pair_errors = (self.pair_errors + successive_differences(excess))[-WINDOW // 4 :]
        self._track(old)
        gain = margin + max(winsorized_mean(excess, math.sqrt(2) * self.sigma), seen if proven else -math.inf)
        low, high, needed = gain - half_width, gain + half_width, None
        if proven:
            verdict = Verdict.BETTER
        elif gain - margin > error:
            verdict, low = Verdict.PROMISING, min(low, margin)
            needed = max(2, math.ceil(n * (half_width / (gain - margin)) ** 2) - n)
        else:
            verdict = Verdict.WORSE if high < 0 else Verdict.NO_GAIN
        return Comparison(verdict, gain, low, high, n, needed, winsorized_mean(runs + new, self.sigma))

    def _test(self, excess: list[float], alpha: float) -> tuple[float, float, float]:
        """The mean of paired differences, its standard error, and how far chance could take it."""
        n, sigma = len(excess), math.sqrt(2) * self.sigma
        own = max(math.sqrt(sum_of_squares(excess) / (n - 1)), self.step / math.sqrt(2))
        sigma = max(sigma, own / 2)  # this candidate, or this minute, may be noisier than the rest
        # Clipped on both sides of zero: no outlier counts for much, and no gain still averages zero.
        seen = mean([clip(value, 0, 2 * sigma) for value in excess])
        half_width = t_quantile(alpha, FREEDOM_EACH * len(self.errors)) * sigma
        if n > 2 and own < sigma / 3:  # the seeds' noise cancelled within these pairs
            sigma, half_width = own, min(half_width, t_quantile(alpha / 2, n - 1) * own)
        return seen, sigma / math.sqrt(n), half_width / math.sqrt(n)

    def _overall(self, old: list[float], new: list[float]) -> tuple[float, float]:
        """The gain and its standard error from all runs, paired or not."""
        level, weight = self._incumbent(old) if old else (self.level, self.weight)
        return winsorized_mean(new, self.sigma) - level, self.sigma * math.sqrt(1 / len(new) + 1 / weight)

    def _incumbent(self, runs: list[float]) -> tuple[float, int]:
        """The incumbent's level and its weight, given fresh runs. A past that they contradict is dropped."""
        moved, error = self._overall([], runs)
        weight = len(runs) + (0 if abs(moved) > 2 * error else self.weight)
        return self.level + moved * len(runs) / weight, weight

    def _learn(self, runs: list[float]) -> None:
        """Take in runs of one and the same code."""
        self.errors = (self.errors + successive_differences(runs))[-WINDOW:]
        self.step = min(filter(None, (self.step, resolution([self.last, *runs]))), default=0.0)
        self.sigma, self.last = winsorized_deviation(self.errors, self.step), runs[-1]

    def _track(self, runs: list[float]) -> None:
        """Follow the incumbent as the machine drifts."""
        self.level, weight = self._incumbent(runs)
        self.weight = min(weight, MEMORY)
