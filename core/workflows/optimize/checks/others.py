"""The other metrics that verify prints, before and after a change, and which of them got clearly worse."""

import re
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.differences import Estimate
from jumar.core.evidence.estimates import successive_differences, to_noise
from jumar.core.search.meter import Metric
from jumar.core.store.measurements import Measurement
from jumar.core.text.document import escaped
from jumar.core.text.limit import Limit
from jumar.core.text.units import count, number, quantity
from jumar.core.workflows.optimize.checks.figures import measured, values
from jumar.core.workflows.optimize.state import OptimizeRun

ALPHA = 0.05  # the chance of any flag where nothing got worse, however many metrics there are
MATERIAL = 0.02  # a loss of a smaller share is shown, and not flagged
ROWS, FLAGGED = 200, 5
_LOWER = re.compile(
    r"time|sec|latenc|duration|elapsed|mem|rss|ram\b|peak|bytes|size|alloc|loss|error|fail|warn|cost|perplex|bpb"
    r"|(\b|_)([nuµm]?s|[kmg]i?b)\b",
    re.IGNORECASE,
)
_HIGHER = re.compile(
    r"accura|(\b|_)acc\b|precision|recall|f1|auc|score|cover|throughput|passed|reward|ops|[qrf]ps|per_s|/s\b",
    re.IGNORECASE,
)
_SPREAD = re.compile(r"std|dev\b|iqr|varian|outlier|rounds|iterations|samples", re.IGNORECASE)


class Shift(Struct, frozen=True):
    name: str
    unit: str
    before: float
    after: float
    is_clear: bool  # noise cannot explain it, allowing for the number of metrics
    is_worse: bool

    @property
    def change(self) -> str:
        gain = self.after - self.before
        return f"{gain / abs(self.before):+.1%}" if self.before and gain else number(gain, sign=True)

    def shown(self, value: float) -> str:
        return quantity(value, self.unit)


def compare(run: OptimizeRun, metric: Metric, base: str, commit: str, pairs: int) -> list[Shift]:
    """From the last so many `pairs` of these commits. Their earlier runs tell of the noise."""
    old, new = measured(run, metric, base), measured(run, metric, commit)
    seeds = {each.seed for each in old} & {each.seed for each in new}
    last = [each.seed for each in new if each.seed in seeds][-pairs:]
    if not last:
        return []
    (before, old), (after, new) = _split(old, last), _split(new, last)
    names = [name for name in before[-1].metrics if all(name in each.metrics for each in before + after)]
    names = [name for name in names if name != metric.key]
    shifts = []
    for name in names:
        unit, was = before[-1].metrics[name].unit, values(before, name)
        errors = [*successive_differences(values(old, name)), *successive_differences(values(new, name))]
        found = Estimate.of([b - a for a, b in zip(was, values(after, name), strict=False)], errors)
        level = mean(was)
        is_clear = abs(found.mean) > found.reach(ALPHA / len(names))
        direction = -1 if name in before[-1].cases else _direction(run, name, unit)
        is_worse = is_clear and direction * found.mean < -MATERIAL * abs(level)
        ends = (to_noise(each, found.error) for each in (level, level + found.mean))
        shifts.append(Shift(name, unit, next(ends), next(ends), is_clear, is_worse))
    return shifts


def table(shifts: list[Shift]) -> list[str]:
    """In Markdown. Those that got worse come first."""
    if not shifts:
        return []
    lines = ["| Other metrics, measured afresh | Before | After | Change |", "|---|--:|--:|---|"]
    for each in sorted(shifts, key=lambda each: not each.is_worse)[:ROWS]:
        note = (
            ", **worse**"
            if each.is_worse
            else ""
            if each.is_clear or each.before == each.after
            else ", may be noise"
        )
        cells = map(escaped, (each.name, each.shown(each.before), each.shown(each.after)))
        lines.append(f"| {' | '.join(cells)} | {each.change}{note} |")
    rest = [f"\n`jumar history --json` has {count(len(shifts) - ROWS, 'more metric')}."]
    return [*lines, *(rest if len(shifts) > ROWS else []), ""]


def flags(shifts: list[Shift]) -> list[str]:
    worse = [each for each in shifts if each.is_worse]
    named = [
        f"{each.name} got worse: {each.shown(each.before)} → {each.shown(each.after)} ({each.change})."
        for each in worse[:FLAGGED]
    ]
    return [*named, f"{count(len(worse) - FLAGGED, 'more metric')} got worse."] if worse[FLAGGED:] else named


def _split(found: list[Measurement], seeds: list[int | None]) -> tuple[list[Measurement], list[Measurement]]:
    """Those with these seeds, in that order, and the rest."""
    by_seed = {each.seed: each for each in found}
    return [by_seed[seed] for seed in seeds], [each for each in found if each.seed not in seeds]


def _direction(run: OptimizeRun, name: str, unit: str) -> int:
    """1 if higher is better, -1 if lower is, and 0 if neither a limit nor the name or unit tells."""
    if name in run.spec.limits:
        return -1 if Limit.parse(run.spec.limits[name]).upper else 1
    if _SPREAD.search(name):
        return 0
    words = f"{name} {unit}"
    lower, higher = bool(_LOWER.search(words)), bool(_HIGHER.search(words))
    return 1 if re.search(r"per_s|/s\b", words) else higher - lower
