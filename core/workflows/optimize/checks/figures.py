"""The figures of an attempt: all that verify printed for it, and a metric and a delta that add up."""

from statistics import median

from msgspec.structs import replace

from jumar.core.evidence.estimates import same, to_noise
from jumar.core.evidence.noise import Noise
from jumar.core.run.checks import Check
from jumar.core.search.meter import Metric
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.measurements import Measurement
from jumar.core.workflows.optimize.state import OptimizeRun, State

RECENT = 40  # measurements of one commit


def measured(run: OptimizeRun, metric: Metric, commit: str) -> list[Measurement]:
    """The latest runs of verify on a commit, oldest first."""
    terms = Check(metric.command).terms(run.spec)
    found = run.store.measurements.find(commit=commit, terms=terms, passed=True, newest=True, limit=RECENT)
    return [each for each in reversed(found) if not each.is_of(run.spec.holdout)]


def values(measurements: list[Measurement], name: str) -> list[float]:
    """Of one metric, in the unit that it has in the last of them."""
    found = [each.metrics[name] for each in measurements if name in each.metrics]
    return [each.value for each in found if each.unit == found[-1].unit]


def medians(run: OptimizeRun, metric: Metric, commit: str) -> dict[str, float]:
    """Each metric that verify printed for a commit, with the digits that its noise allows."""
    found = measured(run, metric, commit)
    names = found[-1].metrics if found else {}
    return {name or "metric": _middle(values(found, name)) for name in names}


def completed(run: OptimizeRun, state: State, row: Attempt) -> Attempt:
    """The row as it is recorded."""
    row = replace(row, metric_name=state.metric.label, unit=state.metric.unit)
    if row.commit:
        row = replace(row, metrics=medians(run, state.metric, row.commit) or row.metrics)
    if row.metric is None or not row.noise:
        return row if row.delta is None else replace(row, delta=_tidy(row.delta))
    if row.delta is None:
        return replace(row, metric=to_noise(row.metric, row.noise))
    before, after = row.metric - row.delta, row.metric
    kept = (AttemptStatus.BASELINE, AttemptStatus.KEEP)
    best = run.store.attempts.last(run_id=run.id, commit=row.parent, status=kept)
    # A gain that shared seeds revealed may be far below the noise of one run.
    noise = min(row.noise, abs(row.delta) or row.noise) if row.status in kept else row.noise
    if best and best.metric is not None and not state.shared:
        before, after = best.metric, _rebased(before, after, best.metric)
    else:
        before = to_noise(before, noise)
    after = to_noise(after, noise)
    return replace(row, metric=after, delta=0.0 if same(after, before) else _tidy(after - before))


def _middle(runs: list[float]) -> float:
    return _tidy(to_noise(median(runs), Noise(tuple(runs)).sigma))


def _rebased(before: float, after: float, best: float) -> float:
    """What `after` would have been had `before` measured `best`. A machine drifts, and mostly by a factor."""
    return after * best / before if before and 0.5 < best / before < 2 else best + after - before


def _tidy(value: float) -> float:
    """Without the last digits, which are an artefact of arithmetic."""
    return float(f"{value:.12g}") if abs(value) < 1e11 else value
