"""Keep or discard, for an unbounded metric.

Cheap runs of the candidate alone screen out what is not worth proving. Only fresh, interleaved pairs can
prove a gain, and each proof spends from one allowance of error for the whole run, which keeps refill.
"""

import math
from typing import Self

from msgspec import Struct

from jumar.core.evidence.estimates import (
    centre,
    clip,
    critical,
    jitter,
    mean,
    resolution,
    same,
    spread,
    squares,
)
from jumar.core.evidence.noise import Mode, Noise, Sample, Side, pair
from jumar.core.evidence.verdict import Comparison, Verdict, decide

ALLOWANCE = 0.05  # the chance of any keep in a run, however long, where nothing helps
REFILL = 0.05  # what a keep adds to the allowance
PACE = 5  # the first proof after a keep spends one part in this many, and later ones less
LOOKS = 2.0  # what looking after every pair costs, as a factor on the error
TRUSTED = 17  # runs that must agree before a would-be keep is no longer checked
RECHECK: tuple[Side, ...] = ("candidate", "incumbent", "candidate")
SCREEN = (0.0, 0.45, 0.65)  # in sigmas: the mean gain that 1, 2 and 3 runs must show to go on
CLEAR = 2.5
PAIRS = 10
CLIP = 2.0
FUTILE = 0.9
SLACK = 1.0
MEMORY = 8
WINDOW = 80
STALE = 6
CLAIM_PAIRS: dict[Mode, tuple[int, ...]] = {"low": (3,), "auto": (4, 12), "medium": (4, 12), "high": (6, 24)}


class Referee(Struct):
    """Judges each attempt against the incumbent. It is plain data, so a run can save it and resume."""

    mode: Mode
    baseline: float
    level: float  # the best estimate of the incumbent
    agreed: int  # runs that agreed exactly, or 0 once any did not
    step: float  # the metric's resolution
    errors: list[float]  # recent distances between runs of the same code
    pair_errors: list[float] = []  # the same for paired differences
    allowance: float = ALLOWANCE
    proofs: int = 0  # since the last keep
    weight: float = 1  # how many runs `level` is worth
    stale: int = 0  # attempts since the incumbent was measured

    @classmethod
    def start(cls, noise: Noise, mode: Mode) -> Self:
        n = len(noise.values)
        agreed = n if noise.deterministic and mode == "auto" else 0
        return cls(
            mode, noise.level, noise.level, agreed, resolution(noise.values), jitter(noise.values), weight=n
        )

    @property
    def deterministic(self) -> bool:
        return self.agreed > 0

    @property
    def sigma(self) -> float:
        return max(spread(self.errors), self.step / 2)

    @property
    def runs_per_attempt(self) -> float:
        """A forecast of verify runs."""
        return 1.0 if self._exact else 5.0 if self.mode == "high" else 3.2

    @property
    def closing_runs(self) -> int:
        """A forecast of the verify runs that the final claim will take."""
        if self.deterministic:
            return 2
        obvious = self.level - self.baseline > 10 * self.sigma
        return 2 * CLAIM_PAIRS[self.mode][0 if obvious else -1]

    def hopeless(self, first: float, margin: float) -> bool:
        """Is a candidate with this first measurement not worth another run?"""
        if self._exact:
            return self._once(first, margin).verdict is not Verdict.BETTER
        return self.stale < STALE and first - self.level - margin <= self._bar(1)

    def judge(self, first: float, sample: Sample, margin: float) -> Comparison:
        """The verdict on a candidate whose first measurement is `first`."""
        if self._exact:
            once = self._once(first, margin)
            if once.verdict is not Verdict.BETTER or self.mode == "low" or self._repeats(first, sample):
                return once
        return self._screen(first, sample, margin) or self._prove(sample, margin)

    def accept(self, comparison: Comparison) -> None:
        """The candidate is the incumbent now."""
        level = self.level + comparison.gain if comparison.value is None else comparison.value
        small, large = sorted((abs(level), abs(self.level)))
        if large > 10 * self.sigma:
            # Noise may scale with the level, so what was learned far from here counts for little.
            del self.errors[: -max(4, round(len(self.errors) * (small / large) ** 2))]
        self.level, self.weight, self.stale = level, min(comparison.n, MEMORY), 0
        self.allowance, self.proofs = min(self.allowance + REFILL, 2 * ALLOWANCE), 0

    @property
    def _exact(self) -> bool:
        return self.deterministic or self.mode == "low"

    @property
    def _paired(self) -> bool:
        """Do seeds cause most of the noise, so that a pair says far more than two lone runs?"""
        return len(self.pair_errors) >= 3 and spread(self.pair_errors) < 0.4 * spread(self.errors)

    def _bar(self, runs: int) -> float:
        if self._paired:
            return -2 * self.sigma
        return (SCREEN[runs - 1] - (0.5 if self.mode == "high" else 0)) * self.sigma

    def _once(self, first: float, margin: float) -> Comparison:
        gain = first - self.level
        if same(first, self.level + margin):
            gain = margin
        return Comparison(decide(gain, gain, gain, margin), gain, gain, gain, 1, value=first)

    def _repeats(self, first: float, sample: Sample) -> bool:
        """Check a would-be keep while determinism is in doubt. One contradiction ends it for good."""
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

    def _learn(self, runs: list[float]) -> None:
        """Take in runs of one and the same code."""
        self.errors = (self.errors + jitter(runs))[-WINDOW:]
        self.step = min(filter(None, (self.step, resolution(runs))), default=0.0)

    def _track(self, runs: list[float]) -> None:
        """Follow the incumbent as the machine drifts."""
        now, sigma = centre(runs, self.sigma), self.sigma
        if len(runs) > 1 and abs(now - self.level) > 2.5 * sigma * math.sqrt(1 / len(runs) + 1 / self.weight):
            self.weight = 0
        self.level += (now - self.level) * len(runs) / (len(runs) + self.weight)
        self.weight, self.stale = min(self.weight + len(runs), MEMORY), 0

    def _screen(self, first: float, sample: Sample, margin: float) -> Comparison | None:
        """The verdict on a candidate that is not worth a proof, or None."""
        if self.stale >= STALE:  # a long row of losers may only mean that the machine has slowed
            fresh = sample(("incumbent",))
            if abs(fresh[0] - self.level) > 2 * self.sigma:
                fresh += sample(("incumbent",)) + sample(("incumbent",))
                self._learn(fresh)
            self._track(fresh)
        runs, sigma = [first], self.sigma
        while (gain := centre(runs, sigma) - self.level) - margin > self._bar(len(runs)):
            if (
                len(runs) == len(SCREEN)
                or self._paired
                or gain - margin > CLEAR * sigma / math.sqrt(len(runs))
            ):
                self._learn(runs)
                return None
            runs += sample(("candidate",))
        self._learn(runs)
        self.stale += 1
        reach = 2 * sigma * math.sqrt(1 / len(runs) + 1 / self.weight)
        verdict = Verdict.WORSE if gain + reach < 0 else Verdict.NO_GAIN
        return Comparison(verdict, gain, gain - reach, gain + reach, len(runs), value=self.level + gain)

    def _prove(self, sample: Sample, margin: float) -> Comparison:
        """Measure pairs until the gain is proven or a proof is out of reach."""
        # Spent first: a proof that is cut off and tried again has had two chances.
        alpha = self.allowance / (PACE + self.proofs)
        self.allowance -= alpha
        self.proofs += 1
        most = round(PAIRS * (2 if self.mode == "high" else 1) * max(1, (critical(alpha, 1000) / 2.5) ** 2))
        old: list[float] = []
        new: list[float] = []
        while True:
            incumbent, candidate = pair(sample, self.proofs + len(old))
            old.append(incumbent)
            new.append(candidate)
            self._learn(old[-2:])
            self._learn(new[-2:])
            excess = [b - a - margin for a, b in zip(old, new, strict=True)]
            n = len(excess)
            sigma = math.sqrt(2) * max(self.sigma, resolution(old + new) / 2 if not self.step else 0)
            seen = mean([clip(x, 0, CLIP * sigma) for x in excess])
            reach = critical(alpha / LOOKS, 0.7 * len(self.errors)) * sigma / math.sqrt(n)
            own = max(math.sqrt(squares(excess) / max(n - 1, 1)), self.step / math.sqrt(2))
            if n >= 3 and own < sigma / 3:  # the seeds' noise cancelled within these pairs
                reach, sigma = min(reach, critical(alpha / LOOKS / 2, n - 1) * own / math.sqrt(n)), own
            proven = n >= 2 and seen > reach
            futile = seen + SLACK * sigma / math.sqrt(n) < FUTILE * reach * math.sqrt(n / most)
            if proven or n == most or (futile and (n >= 3 or not self._paired)):
                break
        self.pair_errors = (self.pair_errors + jitter(excess))[-WINDOW // 4 :]
        self._track(old)
        over = centre(excess, sigma)
        proven = proven and over > 0
        gain, low = margin + over, margin + (max(over, seen) if proven else min(over, seen)) - reach
        verdict = decide(gain, min(low, gain), gain + reach, margin)
        if not proven:
            low = min(low, margin)
            if verdict is not Verdict.WORSE:
                verdict = Verdict.PROMISING if over > sigma / math.sqrt(n) else Verdict.NO_GAIN
        needed = max(1, math.ceil(n * (reach / over) ** 2) - n) if verdict is Verdict.PROMISING else None
        return Comparison(verdict, gain, min(low, gain), gain + reach, n, needed, centre(new, self.sigma))
