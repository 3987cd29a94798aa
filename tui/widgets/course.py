"""How a workflow has gone: a chart of its attempts, or of its scores, or else of its last runs."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.strip import Strip

from jumar.core.formats.units import count, span
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.runs import RunRecord
from jumar.core.supervisor.views import Views
from jumar.tui.widgets.charts import LEGEND, Cell, Plot, best_so_far, merged, search_chart
from jumar.tui.widgets.marks import change, sign
from jumar.tui.widgets.panel import Drawing, Picture
from jumar.tui.widgets.text import BAD, BLANK, QUIET, WAITS, Part, fit, line, spread

if TYPE_CHECKING:
    from jumar.core.supervisor.scores import Point, Trends

Chart = tuple[Part, Picture | None, Part]  # a heading, a picture and a note
BLOCKS = " ▁▂▃▄▅▆▇█"


class Course(Drawing):
    def __init__(self, fetch: Callable[[str, Callable[[Views], Any], Callable[[Any], object]], None]) -> None:
        super().__init__("course", "Chart", "Attempts and scores are charted here.")
        self.fetch = fetch

    def load(self, name: str, selected: str = "") -> None:
        """`selected` is the attempt or the run to point out."""
        self.fetch("course", partial(_chart, name, selected), lambda chart: self.show(*chart))


def _chart(name: str, selected: str, views: Views) -> Chart:
    title = line((name or "All runs", "bold"))
    attempts = views.course(name, selected if ":" in selected else "")
    if attempts:
        return line(title, "  ", _gain(attempts)), partial(search_chart, attempts, selected), LEGEND
    if name in views.jumar.scoring.workflows():
        trends = views.jumar.scoring.trends(name)
        note = line(("▼", WAITS), " program changed") if trends.markers else ""
        return (
            line(title, (f"  {count(trends.runs, 'scored run')}", QUIET)),
            partial(trend_chart, trends),
            note,
        )
    runs = [run for run in views.jumar.runs(name, 100) if run.finished]
    return (
        line(title, ("  how long each run took" if runs else "", QUIET)),
        partial(_durations, runs[::-1]),
        "",
    )


def _gain(attempts: list[Attempt]) -> str:
    baseline = next((a.metric for a in attempts if a.status == AttemptStatus.BASELINE), None)
    levels = [level for level in best_so_far(attempts) if level is not None]
    return change(levels[0] if baseline is None else baseline, levels[-1]) if levels else ""


def _durations(runs: list[RunRecord], width: int, height: int) -> list[Strip]:
    if not runs:
        return []
    took = [(run.finished or 0) - (run.started or run.finished or 0) for run in runs]
    plot = Plot(0, max(took), width, height - 1, span)
    for n, (run, seconds) in enumerate(zip(runs, took, strict=True)):
        plot.put(plot.x(n / max(len(runs) - 1, 1)), plot.y(seconds), sign(run.status))
    return [*plot.rows(), plot.axis(_date(runs[0].created), _date(runs[-1].created))]


def trend_chart(trends: "Trends", width: int, height: int) -> list[Strip]:
    """A band for each criterion, on one time axis, under the marks of the program's changes."""
    times = [point.time for points in trends.criteria.values() for point in points]
    if not times:
        return []
    start, length = min(times), max(times) - min(times) or 1
    margin = min(max(map(len, trends.criteria)), width // 3) + 7
    across = max(width - margin, 2)

    def column(time: float) -> int:
        return round(min(max((time - start) / length, 0), 1) * (across - 1))

    marks = {column(marker.time) for marker in trends.markers}
    rows = (
        [line(" " * margin, ("".join("▼" if x in marks else " " for x in range(across)), WAITS))]
        if marks
        else []
    )
    room = max(height - len(rows) - 1, 1)
    shown = list(trends.criteria.items())[:room]
    tall = min(room // len(shown), 4)
    for name, points in shown:
        last = points[-1].value
        label = line(fit(name, margin - 7), (f" {last:.2f}", BAD if last < trends.floor else "bold"))
        band = _band(points, [column(point.time) for point in points], across, tall, trends.floor, marks)
        rows += [line(fit(label if y == tall - 1 else BLANK, margin), row) for y, row in enumerate(band)]
    more = f"+{len(trends.criteria) - len(shown)} more" if len(shown) < len(trends.criteria) else ""
    axis = spread(line((_date(start), QUIET)), line((_date(max(times)), QUIET)), across)
    return [*rows, line(fit((more, QUIET), margin), axis)]


def _band(
    points: list["Point"], places: list[int], width: int, height: int, floor: float, marks: set[int]
) -> list[Strip]:
    """Scores from 0 to 1. A column with no run of its own keeps the level of the one before."""
    values: dict[int, list[float]] = {}
    for x, point in zip(places, points, strict=True):
        values.setdefault(x, []).append(point.value)
    rows: list[list[Cell]] = [[] for _ in range(height)]
    level = None
    for x in range(width):
        level = sum(values[x]) / len(values[x]) if x in values else level
        # The top eighth stays clear, which parts one band from the next.
        eighths = 0 if level is None else max(round(level * (8 * height - 1)), 1)
        for y, row in enumerate(rows):
            block = BLOCKS[min(max(eighths - 8 * (height - 1 - y), 0), 8)]
            style = WAITS if x in marks else BAD if level is not None and level < floor else "blue"
            row.append(("┊" if x in marks and block == " " else block, style))
    return [merged(row) for row in rows]


def _date(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%b %d %H:%M}"
