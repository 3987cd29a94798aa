"""Charts in text. Each is a function of its data, a width and a height."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rich.text import Text

from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.text.units import number
from jumar.tui.widgets.marks import dated, sign
from jumar.tui.widgets.text import GOOD, KEY, QUIET, fit, line, spread

Cell = tuple[str, str]
BAND: Cell = ("░", QUIET)


class Plot:
    """A grid of cells beside a labelled axis. The rest of the height is the caller's."""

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
        self.cells: list[list[Cell]] = [[(" ", "")] * self.width for _ in range(self.height)]

    def y(self, value: float) -> int:
        share = (self.high - value) / (self.high - self.low)
        return round(min(max(share, 0), 1) * (self.height - 1))

    def x(self, share: float) -> int:
        return round(share * (self.width - 1))

    def put(self, x: int, y: int, cell: Cell) -> None:
        self.cells[y][x] = cell

    def band(self, x: int, level: float, spread: float) -> None:
        """As wide on both sides of the level. One that is thinner than a row is hidden by the line."""
        middle, reach = self.y(level), round(spread / (self.high - self.low) * (self.height - 1))
        for y in range(max(middle - reach, 0), min(middle + reach + 1, self.height)):
            self.put(x, y, BAND)

    def steps(self, levels: Sequence[float | None], style: str) -> None:
        """A line through a level for each column."""
        previous = None
        for x, level in enumerate(levels):
            y = None if level is None else self.y(level)
            if y is not None and previous is not None and y != previous:
                for between in range(min(y, previous), max(y, previous)):
                    self.put(x, between, ("│", style))
                self.put(x, previous, ("╮" if y > previous else "╯", style))
                self.put(x, y, ("╰" if y > previous else "╭", style))
            elif y is not None:
                self.put(x, y, ("─", style))
            previous = y

    def rows(self) -> list[Text]:
        return [
            line(
                (f"{self.labels.get(y, ''):>{self.margin - 2}} {'┤' if y in self.labels else '│'}", QUIET),
                merged(row),
            )
            for y, row in enumerate(self.cells)
        ]

    def axis(self, first: str, last: str) -> Text:
        return line(" " * self.margin, spread(line((first, QUIET)), line((last, QUIET)), self.width))


def merged(cells: Sequence[Cell]) -> Text:
    runs = groupby(cells, key=lambda cell: cell[1])
    return line(*(("".join(text for text, _ in run), style) for style, run in runs))


def _rounded(value: float, step: float) -> float:
    """No finer than a row of the chart can show."""
    places = 1 - int(f"{step:e}".partition("e")[2])
    return round(value, max(places, 0)) + 0.0


def best_so_far(attempts: Sequence[Attempt]) -> list[float | None]:
    """Before the first keep in view, an attempt's delta still tells what it was compared with."""
    levels: list[float | None] = []
    best = None
    for attempt in attempts:
        if attempt.metric is not None and attempt.status in (AttemptStatus.KEEP, AttemptStatus.BASELINE):
            best = attempt.metric
        elif best is None and attempt.metric is not None and attempt.delta is not None:
            best = attempt.metric - attempt.delta
        levels.append(best)
    return levels


def search_chart(attempts: Sequence[Attempt], selected: str, width: int, height: int) -> list[Text]:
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
        n = at_column.get(x, n)
        column_levels.append(level := levels[n])
        if level is not None:
            plot.band(x, level, attempts[n].noise or noise)
    plot.steps(column_levels, GOOD)
    weighty = (AttemptStatus.KEEP, AttemptStatus.BASELINE)
    order = sorted(
        zip(places, attempts, strict=True), key=lambda at: (at[1].id == selected, at[1].status in weighty)
    )
    for x, attempt in order:
        mark, style = sign(attempt.status)
        value = attempt.metric
        if value is not None and not plot.low <= value <= plot.high:
            mark = "↑" if value > plot.high else "↓"
        if value is not None or attempt.status == AttemptStatus.CRASH:
            y = plot.height - 1 if value is None else plot.y(value)
            plot.put(x, y, (mark, f"{KEY} reverse" if attempt.id == selected else style))
    ends = attempts[0], attempts[-1]
    one_run = ends[0].run_id == ends[1].run_id
    return [
        *plot.rows(),
        plot.axis(*(f"#{end.iteration}" if one_run else dated(end.created) for end in ends)),
    ]


def meter(share: float, width: int, style: str) -> Text:
    filled = round(min(max(share, 0), 1) * width)
    return fit(line(("━" * filled, style), ("─" * (width - filled), QUIET)), width)
