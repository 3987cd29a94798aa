"""`limits`: bounds on the other metrics. A change breaks one only if its noise cannot explain that."""

from collections.abc import Iterator
from statistics import median

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence.differences import SURE, Estimate, exceeds
from jumar.core.evidence.estimates import successive_differences, to_noise, winsorized_deviation
from jumar.core.search.meter import Crash, Metric, Reading
from jumar.core.search.reading.amounts import setting_in
from jumar.core.store.measurements import Measurement, Quantity
from jumar.core.text import one_line
from jumar.core.text.limit import Limit
from jumar.core.text.units import quantity
from jumar.core.workflows.optimize.checks.figures import measured, values
from jumar.core.workflows.optimize.state import OptimizeRun

MOST_PAIRS = 8
LOOKED_AT = 4  # of the latest measurements, for one of the same files under another commit


class LimitCheck:
    """The limits of one commit against the baseline. All of them share whatever is measured afresh."""

    def __init__(self, run: OptimizeRun, metric: Metric, base: str, commit: str) -> None:
        self.run, self.metric, self.base, self.commit = run, metric, base, commit
        self.meter = metric.on(run)
        self._fresh: list[dict[str, Reading]] = []

    def breach(self, alpha: float = SURE, most: int = MOST_PAIRS) -> str | None:
        """The first limit that is broken, with its figures. A value right at its bound is so judged at `alpha`."""
        if not self.run.spec.limits:
            return None
        old = self._measured(self.base)
        limits = list(resolved(self.run, old[-1]))
        try:
            new = self._measured(self.commit)
            breaches = (self._judge(*each, old, new, alpha, most) for each in limits)
            return next(filter(None, breaches), None)
        except Crash as crash:
            self.meter.require_working(self.base)
            return f"Its limits cannot be checked. {crash.reason}"

    def _judge(
        self,
        name: str,
        text: str,
        limit: Limit,
        old: list[Measurement],
        new: list[Measurement],
        alpha: float,
        most: int,
    ) -> str | None:
        before, after = values(old, name), values(new, name)
        if not after:
            return f"Verify no longer prints {name}, which has a limit."
        errors = successive_differences(before) + successive_differences(after)
        sides, level, value = 1 + limit.relative, median(before), median(after)
        known = Estimate.of([limit.excess(each, level) for each in after], errors, sides)
        is_exact = self.run.spec.noise == "low" or (len(errors) > 1 and not known.error)
        if is_exact or (limit.relative and self.base == self.commit):
            broken = limit.excess(value, level) > 0
        elif known.is_below(0, SURE):
            broken = False
        else:  # only fresh pairs may speak against a change, as the machine may have drifted
            pairs: list[tuple[float, float]] = []

            def excess(index: int) -> float:
                pairs.append(self._pair(index, name, None if limit.relative else level))
                return limit.excess(pairs[-1][1], pairs[-1][0])

            broken = exceeds(excess, errors, sides, most, alpha)
            level, value = (median(side) for side in zip(*pairs, strict=True))
        if not broken:
            return None
        noise, unit = winsorized_deviation(errors, 0), old[-1].metrics[name].unit
        value_text, level_text = (quantity(to_noise(each, noise), unit) for each in (value, level))
        against = f", against {level_text} on the baseline" if self.base != self.commit else ""
        return f"{name} is {value_text}{against}, which breaks its limit of {text.strip()}."

    def _pair(self, index: int, name: str, level: float | None) -> tuple[float, float]:
        """Fresh values of the baseline and the commit. Given the baseline's `level`, the commit runs alone."""
        if index == len(self._fresh):
            is_paired = any(Limit.parse(text).relative for text in self.run.spec.limits.values())
            commits = list(dict.fromkeys([self.base, self.commit] if is_paired else [self.commit]))
            commits = commits[::-1] if index % 2 else commits
            self._fresh.append(dict(zip(commits, self.meter.readings(commits), strict=True)))
        fresh = self._fresh[index]
        return _value(fresh[self.base], name) if level is None else level, _value(fresh[self.commit], name)

    def _measured(self, commit: str) -> list[Measurement]:
        """The measurements of a commit, or of its files in a shared run, or else a new one."""
        run = self.run
        if found := measured(run, self.metric, commit):
            return found
        for each in run.store.measurements.find(run_id=run.id, newest=True, limit=LOOKED_AT):
            is_twin = each.commit != commit and run.git.tree(each.commit) == run.git.tree(commit)
            if is_twin and (found := measured(run, self.metric, each.commit)):
                return found
        self.meter.value(commit)
        return measured(run, self.metric, commit)


def _value(reading: Reading, name: str) -> float:
    if isinstance(reading.result, Crash):
        raise reading.result
    if name not in reading.metrics:
        raise Crash(f"Verify no longer prints {name}.", "")
    return reading.metrics[name].value


def resolved(run: OptimizeRun, baseline: Measurement) -> Iterator[tuple[str, str, Limit]]:
    """Each limited metric, with its limit as written and in the unit that it has on the baseline.

    A name such as `allocs` stands for that figure of every benchmark.
    """
    for name, text in run.spec.limits.items():
        of_cases = [each for each in baseline.metrics if each.endswith(f".{name}")]
        if name not in baseline.metrics and not of_cases:
            printed = one_line(", ".join(filter(None, baseline.metrics)), 300) or "one number with no name"
            raise JumarError(
                f"`limits` names {name}, but verify prints only {printed}: print it, or correct the name."
            )
        for each in [name] if name in baseline.metrics else of_cases:
            limit, unit = Limit.parse(text), baseline.metrics[each].unit
            if not limit.is_share:
                amount = setting_in(unit, Quantity(limit.amount, limit.unit), f"The limit on {name}")
                limit = replace(limit, amount=amount)
            yield each, text, limit
