"""A line for each criterion, run by run, under the marks of the program's changes."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise

from rich.text import Text

from jumar.core.supervisor.scores import Trends
from jumar.core.supervisor.text import dated
from jumar.tui.widgets.text import BAD, QUIET, WAITS, fit, line, spread

Cell = tuple[str, str]  # a character and its style
BRAILLE = 0x2800
DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # of a cell, by row and column
MARKER = ("▼", WAITS)


def trend_chart(trends: Trends, width: int, height: int) -> list[Text]:
    """Runs are evenly spaced, so that a quiet month does not crowd out a busy day. All lines share a scale."""
    times = sorted({point.time for points in trends.criteria.values() for point in points})
    if not times:
        return []
    margin = min(max(map(len, trends.criteria)), width // 3) + 8
    across = max(width - margin, 2)

    def dot(time: float) -> int:
        return round(min(bisect_left(times, time) / max(len(times) - 1, 1), 1) * (2 * across - 1))

    marks = {dot(marker.time) // 2 for marker in trends.markers}
    cells = [MARKER if x in marks else (" ", "") for x in range(across)]
    rows = [line(" " * margin, merged(cells))] if marks else []
    checked = [fit((f"Agreement {trends.agreement}", QUIET), width)] if trends.agreement else []
    room = max(height - len(rows) - len(checked) - 1, 1)
    shown = list(trends.criteria.items())[:room]
    tall = min(room // len(shown), 5)
    low = min(int(10 * min(point.value for _, points in shown for point in points)) / 10, 0.9)
    for name, points in shown:
        last = points[-1].value
        figure = (f" {last:.2f}!", f"bold {BAD}") if last < trends.floor else (f" {last:.2f} ", "bold")
        dots = [(dot(point.time), (1 - point.value) / (1 - low)) for point in points]
        for y, row in enumerate(_line(dots, across, tall, (1 - trends.floor) / (1 - low), marks)):
            label = line(fit(name, margin - 8), figure) if y == (tall - 1) // 2 else ""
            rows.append(line(fit(label, margin - 1), ("└" if y == tall - 1 else "│", QUIET), row))
    hidden = len(trends.criteria) - len(shown)
    axis = spread(line((dated(times[0]), QUIET)), line((dated(times[-1]), QUIET)), across)
    return [
        *rows,
        line(fit((f"+{hidden} more" if hidden else f"{low:g} to 1", QUIET), margin), axis),
        *checked,
    ]


def _line(
    points: Sequence[tuple[int, float]], width: int, height: int, floor: float, marks: set[int]
) -> list[Text]:
    """Each point is a column of dots, and a depth from 0 at the top to 1. Under the floor the line is red."""
    grid, deepest = [[0] * width for _ in range(height)], 4 * height - 1
    under = set()
    for (x0, depth0), (x1, depth1) in pairwise([points[0], *points]):
        steps = max(x1 - x0, round(abs(depth1 - depth0) * deepest), 1)
        for step in range(steps + 1):
            x, depth = round(x0 + (x1 - x0) * step / steps), depth0 + (depth1 - depth0) * step / steps
            y = round(depth * deepest)
            grid[y // 4][x // 2] |= DOTS[y % 4][x % 2]
            if depth > floor:
                under.add((x // 2, y // 4))

    def cell(x: int, y: int) -> Cell:
        if grid[y][x]:
            return chr(BRAILLE + grid[y][x]), BAD if (x, y) in under else "cyan"
        return ("┊", WAITS) if x in marks else (" ", "")

    return [merged([cell(x, y) for x in range(width)]) for y in range(height)]


def merged(cells: Sequence[Cell]) -> Text:
    runs = groupby(cells, key=lambda cell: cell[1])
    return line(*(("".join(text for text, _ in run), style) for style, run in runs))
