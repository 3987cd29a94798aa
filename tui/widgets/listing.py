"""A list of any length, of which only the rows in view are ever read. DataTable would load them all."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual import events

from jumar.core.supervisor.records import Paged
from jumar.tui.widgets.keys import moves
from jumar.tui.widgets.panel import Scrolling
from jumar.tui.widgets.text import BLANK, KEY, Part, columns, fit, line

T = TypeVar("T")
NEARBY = 500  # rows in which a selection that has moved is looked for; a judgement


class Listing(Scrolling, Generic[T]):
    BINDINGS = moves("a row")

    def __init__(
        self,
        id: str,
        title: str,
        cells: Callable[[T], Sequence[Part]],
        align: str,
        *,
        identity: Callable[[T], Hashable] = lambda row: getattr(row, "id", row),
        chosen: Callable[[], None] = lambda: None,
        empty: str = "",
    ) -> None:
        super().__init__(id, title, empty)
        self.cells, self.align, self.identity, self.chosen = cells, align, identity, chosen
        self.rows: list[T] | Paged[T] = []
        self.current: T | None = None
        self.index = self.top = 0
        self.loaded = False  # until then, it must not say that it is empty

    def show(self, rows: list[T] | Paged[T], select: Hashable = None) -> None:
        """Take new rows. The selection stays with its item, wherever that has gone."""
        if self.needle and isinstance(rows, list):  # a paged list comes filtered already
            rows = [row for row in rows if self.needle.lower() in self._words(row)]
        if select is None and self.current is not None:
            select = self.identity(self.current)
        expected = max(self.index + len(rows) - len(self.rows), 0)
        start, size = (0, len(rows)) if isinstance(rows, list) else (max(expected - 20, 0), NEARBY)
        places = (
            start + n for n, row in enumerate(rows[start : start + size]) if self.identity(row) == select
        )
        index = next(places, self.index)
        self.top += index - self.index if self.top else 0
        self.rows, self.loaded = rows, True
        self.select(index)

    def clear(self) -> None:
        self.rows, self.current, self.index, self.top, self.loaded = [], None, 0, 0, False

    def select(self, index: int) -> None:
        self.index = max(min(index, len(self.rows) - 1), 0)
        self.current = next(iter(self.rows[self.index : self.index + 1]), None)
        self.redraw()
        self.chosen()

    def body(self, width: int, height: int) -> list[Text]:
        total = len(self.rows)
        self.top = max(min(self.top, self.index, total - height), self.index - height + 1, 0)
        self.extent = (self.top / total, (self.top + height) / total) if total > height else (0, 1)
        place = f"{self.index + 1:,} of {total:,}" if total > height else ""
        self.note = line((f"/{self.needle}", KEY), f" {place or total}") if self.needle else place
        rows = columns(
            [self.cells(row) for row in self.rows[self.top : self.top + height]], self.align, width - 2
        )
        if not self.loaded:
            return [BLANK]
        if self.needle and not rows:
            return [line("Nothing matches. ", ("Esc", KEY), " shows all.")]
        return [self._row(row, width, self.top + y == self.index) for y, row in enumerate(rows)]

    def _row(self, row: Text, width: int, selected: bool) -> Text:
        if not selected:
            return line("  ", row)
        if self.screen.focused is self:
            return line((fit(line("› ", row), width).plain, "bold bright_white on blue"))
        return line(("› ", KEY), row)

    def _words(self, row: T) -> str:
        return " ".join(line(cell).plain for cell in self.cells(row)).lower()

    def action_move(self, rows: int) -> None:
        self.select(self.index + rows)

    def action_edge(self, way: int) -> None:
        self.action_move(way * len(self.rows))

    def on_click(self, event: events.Click) -> None:
        if 0 < event.y < self.size.height - 1:
            self.select(self.top + event.y - 1)
