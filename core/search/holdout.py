"""The holdout: its veto on each would-be keep, and how much of the final gain it bears out.

An agent learns that there was a veto, and never a score.
"""

import math
from typing import Any

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.evidence.claim import claim, short_claim
from jumar.core.evidence.differences import BAR, carries_over
from jumar.core.evidence.estimates import FREEDOM_EACH, successive_differences, winsorized_deviation
from jumar.core.evidence.night import OVERHEAD
from jumar.core.evidence.noise import EFFORT, Sample, pair
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.run import Run
from jumar.core.search.meter import Crash, Metric
from jumar.core.store.attempts import Attempt

CALIBRATION = 4  # runs on the baseline
WINDOW = 12  # recent errors that the noise is estimated from, as it may change with the level


class Holdout(Struct):
    metric: Metric
    seconds: float
    errors: list[float] = []  # recent distances between runs of the same code

    @classmethod
    def start(cls, run: Run[Any], metric: Metric, commit: str) -> "Holdout":
        meter = metric.on(run)
        errors = successive_differences([meter.value(commit) for _ in range(CALIBRATION)])
        return cls(meter.metric, meter.seconds / meter.runs, errors)

    @classmethod
    def start_midway(cls, run: Run[Any], metric: Metric, commit: str) -> "Holdout":
        """As `start`, once agents are at work, who may read an error."""
        try:
            return cls.start(run, metric, commit)
        except Crash:
            raise JumarError("The new holdout fails on the best commit: `jumar check` says why.") from None

    def veto(self, run: Run[Any], row: Attempt, gain: float, level: float) -> str | None:
        """Why a change that gains so much over `level` in verify may not be kept."""
        assert row.parent and row.commit
        meter = self.metric.on(run)
        try:
            if self.bears_out(meter.between(row.parent, row.commit), gain, level):
                return None
        except Crash as crash:
            run.store.runs.sealed(run.id, row.iteration).write_text(str(crash), encoding="utf-8")
            meter.require_working(row.parent)
            return "The holdout fails on it."
        return "The holdout does not confirm the gain."

    def bears_out(self, sample: Sample, gain: float, level: float) -> bool:
        """Measure fresh pairs, until they tell a gain that carries over from one that does not."""
        old: list[float] = []
        gains: list[float] = []
        verdict = None
        while verdict is None:
            before, after = pair(sample, len(old))
            old.append(before)
            gains.append(after - before)
            verdict = carries_over(gains, _expected(gain, level, sum(old) / len(old)), self.errors)
        learned = [error / math.sqrt(2) for error in successive_differences(gains)]
        self.errors = (self.errors + learned)[-WINDOW:]
        return verdict


class Carryover(Struct, frozen=True):
    """What fresh pairs showed of the same two commits, on the holdout and in verify."""

    held: Comparison
    fresh: Comparison

    @property
    def share(self) -> tuple[float, float, float] | None:
        """Of verify's gain, with its 95% interval by Fieller's method (1954). None if that gain is unproven."""
        held, fresh = self.held, self.fresh
        if fresh.low <= 0:
            return None
        scale = _expected(1, fresh.before, held.before)
        a, da, b, db = held.gain, held.high - held.gain, scale * fresh.gain, scale * (fresh.gain - fresh.low)
        spread, below = math.sqrt(a * a * db * db + da * da * (b * b - db * db)), b * b - db * db
        return a / b, (a * b - spread) / below, (a * b + spread) / below

    @property
    def confirmed(self) -> bool:
        return self.held.verdict == Verdict.BETTER

    @property
    def refuted(self) -> bool:
        """The holdout shows a loss, or no gain where verify's could not be missed."""
        share = self.share
        missed = share is not None and share[0] < BAR and share[2] < 1 - BAR / 2
        return not self.confirmed and (missed or self.held.high < 0)

    @property
    def flag(self) -> str:
        if self.refuted:
            return "The holdout does not confirm the gain."
        if not (share := self.share):
            return ""
        if not self.confirmed:
            return "The holdout is too noisy to confirm or refute a gain of this size."
        is_partial = share[0] < BAR or share[2] < 1 - BAR / 2
        return "The holdout bears out only part of the gain." if is_partial else ""

    @property
    def public(self) -> str:
        """For the proposal's file, which an agent may come to read."""
        found = "The holdout confirms the gain." if self.confirmed else "The holdout shows no loss."
        return f"{self.flag or found} Its figures are in `jumar show` and the app."

    def sealed(self, metric: Metric) -> str:
        """For the operator alone, as the share and verify's gain together give the holdout's score away."""
        figures = f"Holdout: {metric.describe(self.held)}."
        if not self.share:
            return figures
        share, low, high = (f"{round(100 * each)}%" for each in self.share)
        interval = "" if low == high else f" ({low} to {high}, 95% interval)"
        return f"{figures} It bears out {share} of the gain{interval}, each taken relative to its baseline."


def confirm(
    run: Run[Any],
    metric: Metric,
    base: str,
    commit: str,
    fresh: Comparison,
    known: Holdout | None = None,
    seconds: float | None = None,
) -> Carryover:
    """The holdout's final test. The text of a Crash that it raises is not for any agent.

    A holdout whose noise and speed are `known` takes no more pairs than fit in so many `seconds`.
    """
    sample = metric.on(run).between(base, commit)
    if known and seconds is not None and (sigma := winsorized_deviation(known.errors, 0)):
        fitting = max(int(seconds / (2 * (known.seconds + OVERHEAD))), 2)
        if fitting < EFFORT["auto"].claim[-1]:
            return Carryover(short_claim(sample, sigma, FREEDOM_EACH * len(known.errors), fitting), fresh)
    return Carryover(claim(sample, None), fresh)


def _expected(gain: float, level: float, held_level: float) -> float:
    """A gain in verify, on the holdout's scale."""
    return gain * abs(held_level / level) if held_level and level else gain
