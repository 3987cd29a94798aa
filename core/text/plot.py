"""The grid on which every chart is drawn, in characters."""

from collections.abc import Callable, Sequence
from itertools import groupby

from jumar.core.text.inline import Span, Tone, quiet
from jumar.core.text.units import dated, number

BAND = quiet("░")


class Plot:
    """A grid of cells beside a labelled axis."""

    def __init__(
        self, low: float, high: float, width: int, height: int, label: Callable[[float], str] = number
    ) -> None:
        pad = (abs(low) * 0.05 or 1) if low == high else 0
        self.low, self.high, self.height = low - pad, high + pad, max(height, 2)
        ticks = {0, self.height - 1, *([self.height // 2] if self.height > 4 else [])}
        step = (self.high - self.low) / (self.height - 1)
        self.labels = {y: label(_rounded(self.high - y * step, step)) for y in ticks}
        self.margin = max(map(len, self.labels.values())) + 2
        self.width = max(width - self.margin, 2)
        self.cells: list[list[Span]] = [[Span(" ")] * self.width for _ in range(self.height)]

    def y(self, value: float) -> int:
        share = (self.high - value) / (self.high - self.low)
        return round(min(max(share, 0), 1) * (self.height - 1))

    def x(self, share: float) -> int:
        return round(share * (self.width - 1))

    def put(self, x: int, y: int, cell: Span) -> None:
        self.cells[y][x] = cell

    def band(self, levels: Sequence[float | None], spread: float) -> None:
        """Shade both sides of the line of `steps`, its risers too. A band that is thinner than a row stays hidden."""
        reach = round(spread / (self.high - self.low) * (self.height - 1))
        for x, level in enumerate(levels):
            if level is not None and reach:
                ys = [self.y(each) for each in levels[max(x - 1, 0) : x + 2] if each is not None]
                for y in range(max(min(ys) - reach, 0), min(max(ys) + reach + 1, self.height)):
                    self.put(x, y, BAND)

    def steps(self, levels: Sequence[float | None], tone: Tone) -> None:
        """Draw a line through a level for each column."""
        previous = None
        for x, level in enumerate(levels):
            y = None if level is None else self.y(level)
            if y is not None and previous is not None and y != previous:
                for between in range(min(y, previous), max(y, previous)):
                    self.put(x, between, Span("│", tone))
                self.put(x, previous, Span("╮" if y > previous else "╯", tone))
                self.put(x, y, Span("╰" if y > previous else "╭", tone))
            elif y is not None:
                self.put(x, y, Span("─", tone))
            previous = y

    def rows(self, first: str, last: str) -> list[list[Span]]:
        """The grid, and one more row that names its left and right ends."""
        rows = [
            [
                quiet(f"{self.labels.get(y, ''):>{self.margin - 2}} {'┤' if y in self.labels else '│'}"),
                *_merged(row),
            ]
            for y, row in enumerate(self.cells)
        ]
        room = self.width - len(first)
        return [*rows, [quiet(" " * self.margin + first + (last.rjust(room) if len(last) < room else ""))]]


def scatter(
    points: Sequence[tuple[float, float, Span]],
    label: Callable[[float], str],
    floor: float | None,
    width: int,
    height: int,
) -> list[list[Span]]:
    """A mark for each (time, value, mark), evenly spaced. The axis starts at `floor`, or else at the least value."""
    values = [value for _, value, _ in points]
    low, high = (min(values), max(values)) if floor is None else (floor, max(values) or 1)
    plot = Plot(low, high, width, height - 1, label)
    for n, (_, value, mark) in enumerate(points):
        plot.put(plot.x(n / max(len(points) - 1, 1)), plot.y(value), mark)
    return plot.rows(dated(points[0][0]), dated(points[-1][0]))


def _merged(cells: Sequence[Span]) -> list[Span]:
    runs = groupby(cells, key=lambda cell: cell.tone)
    return [Span("".join(cell.text for cell in run), tone) for tone, run in runs]


def _rounded(value: float, step: float) -> float:
    """A value, no finer than a row of the chart can show."""
    places = 1 - int(f"{step:e}".partition("e")[2])
    return round(value, max(places, 0)) + 0.0
