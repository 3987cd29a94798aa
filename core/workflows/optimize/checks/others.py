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
SHORT = 10  # rows; a longer table leaves out what has not clearly moved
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
    is_watched: bool = True  # it is a benchmark, or has a limit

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
    shifts, limits = [], run.spec.limits
    for name in names:
        unit, was = before[-1].metrics[name].unit, values(before, name)
        errors = [*successive_differences(values(old, name)), *successive_differences(values(new, name))]
        found = Estimate.of([b - a for a, b in zip(was, values(after, name), strict=False)], errors)
        level = mean(was)
        is_clear = abs(found.mean) > found.reach(ALPHA / len(names))
        limit = limits.get(name) or limits.get(name.rpartition(".")[2])
        direction = -1 if name in before[-1].cases else _direction(limit, name, unit)
        is_worse = is_clear and direction * found.mean < -MATERIAL * abs(level)
        ends = (to_noise(each, found.error) for each in (level, level + found.mean))
        is_watched = name in before[-1].cases or bool(limit)
        shifts.append(Shift(name, unit, next(ends), next(ends), is_clear, is_worse, is_watched))
    return shifts


def table(shifts: list[Shift]) -> list[str]:
    """In Markdown. Those that got worse come first."""
    if not shifts:
        return []
    lines = ["| Other metrics, measured afresh | Before | After | Change |", "|---|--:|--:|---|"]
    shown = [each for each in shifts if len(shifts) <= SHORT or each.is_clear or each.is_watched]
    for each in sorted(shown, key=lambda each: not each.is_worse)[:ROWS]:
        note = (
            ", **worse**"
            if each.is_worse
            else ""
            if each.is_clear or each.before == each.after
            else ", may be noise"
        )
        cells = map(escaped, (each.name, each.shown(each.before), each.shown(each.after)))
        lines.append(f"| {' | '.join(cells)} | {each.change}{note} |")
    lines = [*lines, ""] if shown else []
    if steady := len(shifts) - len(shown):
        lines.append(f"Noise explains any change in {count(steady, 'other metric')}.\n")
    if len(shown) > ROWS:
        lines.append(f"`jumar history --json` has {count(len(shown) - ROWS, 'more metric')}.\n")
    return lines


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


def _direction(limit: str | None, name: str, unit: str) -> int:
    """1 if higher is better, -1 if lower is, and 0 if neither a limit nor the name or unit tells."""
    if limit:
        return -1 if Limit.parse(limit).upper else 1
    if _SPREAD.search(name):
        return 0
    words = f"{name} {unit}"
    lower, higher = bool(_LOWER.search(words)), bool(_HIGHER.search(words))
    return 1 if re.search(r"per_s|/s\b", words) else higher - lower
