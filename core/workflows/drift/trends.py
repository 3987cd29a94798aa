"""Finding what is notable in a history of scores. This is arithmetic: no model is asked."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain, takewhile
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.monitoring import recent_fall
from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict
from jumar.core.run.corrections import on_one_scale, with_corrections
from jumar.core.store.scores import Evaluations, Scored
from jumar.core.text.units import DAY, count, span
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.evaluate.follow_up import prompting

# These are judgements. tests/bench/drift.py simulates the rate of false alarms that they give.
SAMPLE = 500  # runs of one period; with more, their mean is known to about 0.01 from so many
FEWEST = 5  # scores under the floor, or complaints, that can count as "staying" or "keeping on"
WORST = 8  # runs that a finding keeps
FALL_SHARE, STEEP_SHARE, FLOOR_SHARE = 0.5, 0.15, 0.2  # of `alpha`, the chance of any false alarm


class TrendKind(StrEnum):
    FELL = "fell"
    LOW = "low"
    FLAGGED = "flagged"
    WEAKEST = "weakest"


class Trend(Struct, frozen=True):
    criterion: str
    kind: TrendKind
    text: str
    runs: tuple[str, ...]  # the worst


Periods = list[list[Scored]]  # the latest first, each oldest first


def history(table: Evaluations, spec: DriftSpec, now: float) -> Periods:
    """The periods end at the latest score, so that a pause in the runs does not empty the last one."""
    start = now - spec.window
    latest = table.latest(spec.of, start, now + DAY)  # a day's grace, for times imported from another zone
    end = latest + 0.0005 if latest else start
    periods = []
    while end > start:
        rows = table.sample(spec.of, max(start, end - spec.period), end, SAMPLE)
        periods.append(with_corrections(table, rows))
        end -= spec.period
    return periods


def analyse(periods: Periods, spec: DriftSpec, looks: int = 1) -> list[Trend]:
    """Find falls, lows and complaints. The chance of a false alarm is shared among the `looks` of a period."""
    series = by_criterion(periods)
    found: list[Trend] = []
    for name, own in series.items():
        alpha = spec.alpha / len(series) / max(min(looks, len(own[0])), 1)
        found += _fell(name, own, spec, alpha)
        found += _low(name, own, spec, alpha * FLOOR_SHARE)
        found += _flagged(name, own, spec)
    return found


def weakest(periods: Periods, spec: DriftSpec) -> list[Trend]:
    """Find the criterion with the lowest mean, unless all are perfect.

    The lowest is partly so by chance, and would rise by itself. So it is chosen on the latest runs alone,
    which follow-up never takes as its baseline.
    """
    latest = {}
    for name, own in by_criterion(periods).items():
        rows = list(chain(*reversed(own)))
        latest[name] = rows[-prompting(rows, spec.period) :]
    means = {name: mean(values(name, rows)) for name, rows in latest.items()}
    if not means or means[name := min(means, key=means.__getitem__)] == 1:
        return []
    runs = count(len(latest[name]), "run")
    text = f"Nothing fell, but {name} is the weakest criterion: it averages {means[name]:.2f} over the last {runs}."
    return [Trend(name, TrendKind.WEAKEST, text, _worst(name, latest[name]))]


def by_criterion(periods: Periods) -> dict[str, Periods]:
    """For each criterion of the latest period, the runs that were scored on it as it is scored now."""
    scales: dict[str, tuple[str, str] | None] = {}
    for row in periods[0] if periods else ():
        for name in row.scores:
            scales[name] = row.scale(name) or scales.get(name)
    return {
        name: [[row for row in rows if row.has(name, scale)] for rows in periods]
        for name, scale in scales.items()
    }


def values(name: str, rows: Sequence[Scored]) -> list[float]:
    return [row.scores[name] for row in rows]


def _is_lower(scores: list[float], than: list[float], alpha: float) -> bool:
    return two_sample_test(than, scores, alpha=alpha).verdict == Verdict.WORSE


def _fell(name: str, periods: Periods, spec: DriftSpec, alpha: float) -> Iterator[Trend]:
    """Harsher scores by the operator, or by a judge that learned from them, are no fall."""
    if not (found := _fall(name, periods, spec, alpha)):
        return
    versions = (by_criterion(each).get(name) for each in on_one_scale(periods))
    if not any(own and _fall(name, own, spec, alpha) for own in versions):
        return
    before, rows, lately = found
    old, new = mean(values(name, before)), mean(values(name, rows))
    text = (
        f"{name} fell {1 - new / old:.0%}, from {old:.2f} ({count(len(before), 'run')}) "
        f"to {new:.2f} ({count(len(rows), 'run')}) {lately}, which is more than noise."
    )
    yield Trend(name, TrendKind.FELL, text, _worst(name, rows))


def _fall(
    name: str, periods: Periods, spec: DriftSpec, alpha: float
) -> tuple[list[Scored], list[Scored], str] | None:
    """Return the runs before a fall, those after it, and when it came: in the last few runs, or the last period."""
    rows = list(chain(*reversed(periods)))
    scores, latest = values(name, rows), len(periods[0])
    now, earlier = scores[-latest:], scores[:-latest]
    before = values(name, periods[1]) if len(periods) > 1 else []
    # A week of daily runs says little about the noise, so the whole window may vouch for the fall too.
    if (
        before
        and mean(now) < mean(before) * (1 - spec.fall) - 1e-9
        and any(_is_lower(now, than, alpha * FALL_SHARE) for than in (before, earlier))
    ):
        return periods[1], periods[0], f"in the last {span(spec.period)}"
    last = recent_fall(scores, latest, spec.fall, alpha * STEEP_SHARE)
    return (rows[:-last], rows[-last:], "just lately") if last else None


def _low(name: str, periods: Periods, spec: DriftSpec, alpha: float) -> Iterator[Trend]:
    under = takewhile(lambda rows: not rows or mean(values(name, rows)) < spec.floor, periods)
    rows = list(chain(*under))
    scores = values(name, rows)
    if len(rows) >= FEWEST and _is_lower(scores, [spec.floor] * len(rows), alpha):
        text = f"{name} stays under {spec.floor:g}: it averages {mean(scores):.2f} over {len(rows)} runs."
        yield Trend(name, TrendKind.LOW, text, _worst(name, rows))


def _flagged(name: str, periods: Periods, spec: DriftSpec) -> Iterator[Trend]:
    rows: list[Scored] = []
    flagged: list[Scored] = []
    for period in periods:
        rows += period
        flagged += [row for row in period if name in row.weak]
        if not spec.flagged or len(flagged) < spec.flagged * len(rows):
            return
        if len(flagged) >= FEWEST:
            text = f"The judge keeps naming {name} as weak: in {len(flagged)} of the last {len(rows)} runs."
            yield Trend(name, TrendKind.FLAGGED, text, _worst(name, flagged))
            return


def _worst(name: str, rows: Sequence[Scored]) -> tuple[str, ...]:
    worst = sorted(rows, key=lambda row: (row.scores[name], -row.time))
    return tuple(row.run_id for row in worst[:WORST])
