"""The holdout's veto on each would-be keep. The agent learns that there was one, and never a score."""

from typing import Any

from msgspec import Struct

from jumar.core.evidence.noise import Noise, contradicts
from jumar.core.run.run import Run
from jumar.core.search.meter import Crash, Metric
from jumar.core.store.attempts import Attempt

CALIBRATION = 3  # runs on the baseline


class Holdout(Struct):
    metric: Metric
    noise: Noise
    level: float  # of the best so far
    seconds: float

    @classmethod
    def start(cls, run: Run[Any], metric: Metric, commit: str) -> "Holdout":
        meter = metric.on(run)
        noise = Noise(tuple(meter.value(commit) for _ in range(CALIBRATION)))
        return cls(metric, noise, noise.level, meter.seconds / meter.runs)

    def veto(self, run: Run[Any], row: Attempt, gain: float, level: float) -> str | None:
        """Why a change that gains so much over `level` in verify may not be kept. Without a veto, it is the best."""
        assert row.parent and row.commit
        meter = self.metric.on(run)
        expected = gain * abs(self.level / level) if self.level and level else gain
        try:
            value = meter.value(row.commit)
            if contradicts(self.noise, value - self.level, expected):  # a fresh pair must say so too
                before, value = meter.between(row.parent, row.commit)(("incumbent", "candidate"))
                if contradicts(self.noise, value - before, expected):
                    return "The holdout does not confirm the gain."
        except Crash as crash:
            run.store.runs.sealed(run.id, row.iteration).write_text(str(crash), encoding="utf-8")
            meter.require_working(row.parent)
            return "The holdout fails on it."
        self.level = value
        return None
