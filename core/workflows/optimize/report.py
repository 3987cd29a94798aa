"""Reports of a search: its progress, its chart, what it kept, and one attempt."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.runs import RunRecord
from jumar.core.store.store import Store
from jumar.core.text import one_line
from jumar.core.text.document import Block, Chart, Heading, Lines, Table
from jumar.core.text.inline import Inline, Span, Tone, badge, dotted, quiet, sign
from jumar.core.text.plot import BAND, Plot
from jumar.core.text.units import count, course, dated, number, quantity

KEPT = (AttemptStatus.BASELINE, AttemptStatus.KEEP)
ROWS = 50  # of the table of keeps


class Progress(Struct, frozen=True):
    """A search's progress, by its own measurements."""

    baseline: float
    best: float
    kept: int
    name: str = ""  # of the metric
    unit: str = ""

    @property
    def text(self) -> str:
        return change(self.baseline, self.best, self.name, self.unit)


def progress_of(store: Store, run: RunRecord) -> Progress | None:
    attempts = store.attempts
    baseline = attempts.last(run_id=run.id, status=AttemptStatus.BASELINE)
    named = (baseline.metric_name, baseline.unit) if baseline else ("", "")
    if "best" in run.summary:
        return Progress(run.summary["baseline"], run.summary["best"], run.summary["kept"], *named)
    if not baseline or baseline.metric is None:
        return None
    keep = attempts.last(run_id=run.id, status=AttemptStatus.KEEP)
    best = keep.metric if keep and keep.metric is not None else baseline.metric
    return Progress(baseline.metric, best, attempts.count(run_id=run.id, status=AttemptStatus.KEEP), *named)


def metric_names(attempts: Sequence[Attempt]) -> list[str]:
    """All that verify printed for these attempts."""
    return list(dict.fromkeys(name for attempt in attempts for name in attempt.metrics))


def by_metric(attempts: Sequence[Attempt], name: str) -> Sequence[Attempt]:
    """The attempts with another metric in place of their own. With no name, they stay as they are."""
    if not name:
        return attempts
    if name not in (names := metric_names(attempts)):
        known = f"verify printed {one_line(', '.join(names), 300)}" if names else "none is stored"
        raise InputError(f"No attempt has a metric named {name!r}: {known}.")
    rows = []
    best: float | None = None
    for row in attempts:
        value = row.metrics.get(name)
        delta = (
            None if value is None or best is None or row.status == AttemptStatus.BASELINE else value - best
        )
        rows.append(replace(row, metric=value, delta=delta, noise=None, metric_name="", unit=""))
        best = value if row.status in KEPT else best
    return rows


def summary(attempts: Sequence[Attempt], direction: str, metric: str = "") -> Iterator[Block]:
    attempts = by_metric(attempts, metric)
    kept = [row for row in attempts if row.status in KEPT and row.metric is not None]
    tried = [row.status for row in attempts if row.status != AttemptStatus.BASELINE]
    went = (
        f"The search went from {number(kept[0].metric)} to {quantity(kept[-1].metric, kept[-1].unit)}"
        if kept
        else "Nothing was measured"
    )
    yield Lines(
        [f"{went} ({metric or f'{direction} is better'}), in {count(len(tried), 'attempt')}: {tally(tried)}."]
    )
    if kept:
        rows = [
            (
                str(r.iteration),
                (r.commit or "")[:7],
                quantity(r.metric, r.unit),
                number(r.delta, True),
                r.description + (" (a simplification)" if r.is_simplification else ""),
            )
            for r in kept[-ROWS:]
        ]
        yield search_chart(attempts)
        yield Heading("Kept")
        yield Table(
            ("#", "commit", metric or kept[-1].metric_name or "metric", "delta", "change"), rows, "><>>*"
        )


def tally(statuses: Iterable[str]) -> str:
    return ", ".join(f"{times} {status}" for status, times in Counter(statuses).most_common()) or "none"


def attempt_lines(attempt: Attempt, detail: str) -> Lines:
    facts = dotted(
        badge(attempt.status),
        ""
        if attempt.metric is None
        else f"{attempt.metric_name} {quantity(attempt.metric, attempt.unit)}".strip(),
        f"{quantity(attempt.delta, attempt.unit, sign=True)} against the best" if attempt.delta else "",
        _noise(attempt.noise) if attempt.noise else "",
        count(attempt.runs, "measurement") if attempt.runs else "",
        f"made on attempt {start}" if (start := based_on(attempt)) else "",
        (attempt.commit or "")[:7],
    )
    printed = ", ".join(f"{name} {number(value)}" for name, value in attempt.metrics.items())
    others = [quiet(f"Verify printed {one_line(printed, 400)}")] if len(attempt.metrics) > 1 else []
    title = Span(attempt.description or f"Attempt {attempt.iteration}", Tone.STRONG)
    errors = [Span(line, Tone.BAD) for line in detail.splitlines() if line != attempt.reason]
    return Lines([title, facts, *others, *attempt.reason.splitlines(), *errors])


def based_on(attempt: Attempt) -> str:
    """The number of the attempt on whose commit it was made, unless that was the best."""
    return (attempt.based_on or "").rpartition(":")[2]


def search_chart(attempts: Sequence[Attempt], selected: Callable[[], str] = str) -> Chart:
    """A chart whose title is the gain. `selected` gives the id of the attempt to point out, at each drawing."""
    levels = [level for level in best_so_far(attempts) if level is not None]
    legend: list[Inline] = [sign(AttemptStatus.KEEP), " kept  ", sign(AttemptStatus.DISCARD), " discarded"]
    if spreads := [attempt.noise for attempt in attempts if attempt.noise]:
        legend += ["  ", BAND, f" {_noise(spreads[-1])}"]
    last = next((each for each in reversed(attempts) if each.metric is not None), None)
    title = change(levels[0], levels[-1], last.metric_name, last.unit) if levels and last else ""
    title += " by the search" if title and spreads else ""  # a proposal's figures are measured afresh
    return Chart(title, partial(_draw, attempts, selected), legend)


def change(before: float, after: float, name: str = "", unit: str = "") -> str:
    share = f" ({(after - before) / abs(before):+.1%})" if before and before != after else ""
    return course(name, before, after, unit) + share


def _noise(spread: float) -> str:
    return f"noise ±{number(float(f'{spread:.2g}'))}"


def best_so_far(attempts: Sequence[Attempt]) -> list[float | None]:
    """The best metric at each attempt. Before the first keep in view, an attempt's delta tells it."""
    levels: list[float | None] = []
    best = None
    for attempt in attempts:
        if attempt.metric is not None and attempt.status in KEPT:
            best = attempt.metric
        elif best is None and attempt.metric is not None and attempt.delta is not None:
            best = attempt.metric - attempt.delta
        levels.append(best)
    return levels


def _draw(
    attempts: Sequence[Attempt], selected: Callable[[], str], width: int, height: int
) -> list[list[Span]]:
    """The best so far in its band of noise, and every attempt. One far off the scale is an arrow at its edge."""
    levels = best_so_far(attempts)
    known = [level for level in levels if level is not None]
    if not known:
        return []
    noise = next((attempt.noise for attempt in reversed(attempts) if attempt.noise), 0)
    low, high = min(known) - noise, max(known) + noise
    reach = (high - low) / 2 or float("inf")
    near = [a.metric for a in attempts if a.metric is not None and low - reach <= a.metric <= high + reach]
    plot = Plot(min([low, *near]), max([high, *near]), width, height - 1)
    last = max(len(attempts) - 1, 1)
    places = [plot.x(n / last) for n in range(len(attempts))]
    at_column = dict(zip(places, range(len(attempts)), strict=True))
    n, column_levels = 0, []
    for x in range(plot.width):
        column_levels.append(levels[n := at_column.get(x, n)])
    plot.band(column_levels, noise)
    plot.steps(column_levels, Tone.GOOD)
    order = sorted(
        zip(places, attempts, strict=True), key=lambda at: (at[1].id == selected(), at[1].status in KEPT)
    )
    for x, attempt in order:
        mark, tone = sign(attempt.status)
        value = attempt.metric
        if value is not None and not plot.low <= value <= plot.high:
            mark = "↑" if value > plot.high else "↓"
        if value is not None or attempt.status == AttemptStatus.CRASH:
            y = plot.height - 1 if value is None else plot.y(value)
            plot.put(x, y, Span(mark, Tone.SELECTED if attempt.id == selected() else tone))
    ends = attempts[0], attempts[-1]
    one_run = ends[0].run_id == ends[1].run_id
    return plot.rows(*(f"#{end.iteration}" if one_run else dated(end.created) for end in ends))
