"""A window on a document. Long lines wrap: nothing lies off to the side, unseen.

Textual's scrolling widgets need the number of rows, which would mean reading all of a huge transcript.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from itertools import chain, islice

from rich.text import Text
from textual.strip import Strip

from jumar.tui.widgets.documents import Document, Row
from jumar.tui.widgets.keys import moves
from jumar.tui.widgets.panel import Scrolling
from jumar.tui.widgets.text import KEY, QUIET, Part, joined


class Pager(Scrolling):
    BINDINGS = moves("a line")
    WHEEL = 3

    def __init__(self, id: str, title: str = "", empty: str = "", document: Document | None = None) -> None:
        super().__init__(id, title, empty)
        self.document = document or Document()
        self.subject: Hashable = None  # what the document is about
        self.painted: Hashable = None  # the subject, once it has been sent to the terminal
        self.at = self.skip = 0  # the top row: a place, and the rows of its line that are above the window
        self.target: int | None = None  # of the last jump, which near the end cannot reach the top
        self.following, self.side_by_side = False, True

    def show(self, subject: Hashable, heading: Part, document: Document, follow: bool = False) -> None:
        """A new version of the same subject keeps its place."""
        if subject != self.subject or self.at >= document.size:
            self.at, self.skip, self.target, self.following = 0, 0, None, follow
        self.subject, self.heading, self.document = subject, heading, document
        self.redraw()

    def body(self, width: int, height: int) -> list[Text]:
        document, size = self.document, self.document.size
        document.side_by_side = self.side_by_side
        below = () if self.following else document.down(self.at, width)
        rows = list(islice(below, self.skip, self.skip + height + 1))
        ended = len(rows) <= height
        rows = list(islice(document.up(size, width), height))[::-1] if ended else rows[:height]
        self.at, self.skip = rows[0][:2] if rows else (0, 0)
        self.extent = (self.at / size, 1 if ended else rows[-1][0] / size) if rows else (0, 1)
        notes = [
            (f"/{self.needle}" if self.needle else "", KEY),
            (document.whereabouts(self.place), ""),
            ("" if self.extent == (0, 1) else "end" if ended else f"{self.extent[1]:.0%}", QUIET),
        ]
        self.note = joined("  ", (note for note in notes if note[0]))
        shown = [row.copy() for _, _, row in rows]
        for row in shown if self.needle else ():
            row.highlight_words([self.needle], "bold reverse yellow", case_sensitive=False)
        return shown

    def render_line(self, y: int) -> Strip:
        self.painted = self.subject
        return super().render_line(y)

    @property
    def place(self) -> int:
        return self.at if self.target is None else self.target

    def go(self, at: int) -> None:
        self.at = self.document.anchor(at, self.size.width - 4)
        self.skip, self.target, self.following = 0, at, False
        self.redraw()

    def jump(self, kind: str, way: int) -> None:
        stops = self.document.stops(kind)
        n = bisect_right(stops, self.place) if way > 0 else bisect_left(stops, self.place) - 1
        if 0 <= n < len(stops):
            self.go(stops[n])

    def action_move(self, rows: int) -> None:
        width = max(self.size.width - 4, 2)
        passed: list[Row]
        if rows > 0:
            passed = list(islice(self.document.down(self.at, width), self.skip + rows + 1))
        else:
            above = reversed(list(islice(self.document.down(self.at, width), self.skip)))
            passed = list(islice(chain(above, self.document.up(self.at, width)), -rows))
            self.following = False
        if passed:
            self.at, self.skip, self.target = *passed[-1][:2], None
        self.redraw()

    def action_edge(self, way: int) -> None:
        self.at, self.skip, self.target, self.following = 0, 0, None, way > 0
        self.redraw()
