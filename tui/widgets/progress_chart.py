"""How a workflow has gone: a chart of its attempts, or of its scores, or else of its last runs."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.runs import RunRecord
from jumar.core.supervisor.views import Views
from jumar.core.text.units import count, span
from jumar.tui.widgets.charts import BAND, Plot, best_so_far, search_chart
from jumar.tui.widgets.marks import change, dated, noise, sign
from jumar.tui.widgets.panel import Picture
from jumar.tui.widgets.text import QUIET, Part, joined, line
from jumar.tui.widgets.trends import MARKER, trend_chart

Chart = tuple[Part, Picture | None, Part]  # a heading, a picture and a note
EMPTY = "Attempts and scores are charted here."


def progress_chart(name: str, views: Views, around: str = "", selected: Callable[[], str] = str) -> Chart:
    """The attempt `around` is among those charted. `selected` gives the one to point out, at each drawing."""
    title = line((name or "All runs", "bold"), "  ")
    if attempts := views.course(name, around):
        heading = line(title, _gain(attempts))
        return heading, lambda *size: search_chart(attempts, selected(), *size), _legend(attempts)
    if trends := views.trends(name):
        note = line(MARKER, " program changed") if trends.markers else ""
        return line(title, (count(trends.runs, "scored run"), QUIET)), partial(trend_chart, trends), note
    if runs := [run for run in views.last_runs(name) if run.finished]:
        return line(title, ("how long each run took", QUIET)), partial(_durations, runs), ""
    return name or "Chart", None, ""


def _gain(attempts: list[Attempt]) -> str:
    levels = [level for level in best_so_far(attempts) if level is not None]
    return change(levels[0], levels[-1]) if levels else ""


def _legend(attempts: list[Attempt]) -> Text:
    signs = [line(sign(AttemptStatus.KEEP), " kept"), line(sign(AttemptStatus.DISCARD), " discarded")]
    spreads = [attempt.noise for attempt in attempts if attempt.noise]
    return joined("  ", signs + [line(BAND, f" {noise(each)}") for each in spreads[-1:]])


def _durations(runs: list[RunRecord], width: int, height: int) -> list[Text]:
    took = [(run.finished or 0) - (run.started or run.finished or 0) for run in runs]
    plot = Plot(0, max(took) or 1, width, height - 1, span)
    for n, (run, seconds) in enumerate(zip(runs, took, strict=True)):
        plot.put(plot.x(n / max(len(runs) - 1, 1)), plot.y(seconds), sign(run.status))
    return [*plot.rows(), plot.axis(dated(runs[0].created), dated(runs[-1].created))]
