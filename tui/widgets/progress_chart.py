"""How a workflow has gone: a chart of its attempts, or of its scores, or else of its last runs."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from jumar.core.supervisor.reports import by_metric, metric_names, search_chart
from jumar.core.supervisor.text import Chart, count
from jumar.core.supervisor.views import Views
from jumar.tui.widgets.panel import Picture
from jumar.tui.widgets.text import QUIET, Part, inline, line
from jumar.tui.widgets.trends import MARKER, trend_chart

EMPTY = "Attempts and scores are charted here."


def progress_chart(
    name: str, views: Views, around: str = "", selected: Callable[[], str] = str, metric: int = 0
) -> tuple[Part, Picture | None, Part]:
    """A heading, a picture and a note.

    The attempt `around` is among those charted. `selected` gives the one to point out, at each drawing.
    `metric` counts round the search's own metric and then each that verify printed.
    """
    title = line((name or "All runs", "bold"), "  ")
    if attempts := views.charted_attempts(name, around):
        names = ["", *printed] if len(printed := metric_names(attempts)) > 1 else [""]
        chart = search_chart(by_metric(attempts, shown := names[metric % len(names)]), selected)
        return line(title, f"{shown} {chart.title}".strip()), partial(chart_rows, chart), inline(chart.legend)
    if trends := views.trends(name):
        note = line(MARKER, " program changed") if trends.markers else ""
        return line(title, (count(trends.runs, "scored run"), QUIET)), partial(trend_chart, trends), note
    if runs := [run for run in views.charted_runs(name) if run.finished]:
        chart = views.jumar.reports.durations(runs)
        return line(title, (chart.title, QUIET)), partial(chart_rows, chart), ""
    return name or "Chart", None, ""


def chart_rows(chart: Chart, width: int, height: int) -> list[Text]:
    return [inline(row) for row in chart.draw(width, height)]
