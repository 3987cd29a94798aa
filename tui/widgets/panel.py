"""Widgets that draw all their lines at once, and repaint only those that differ."""

from collections.abc import Callable, Sequence

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from jumar.tui.widgets.text import BLANK, QUIET, Part, fit, line, notice, shorten

Picture = Callable[[int, int], list[Strip]]  # rows, for a width and a height


class Surface(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: list[Strip] = []
        self._drawn = Size(0, 0)

    def draw(self, width: int, height: int) -> list[Strip]:
        raise NotImplementedError

    def redraw(self) -> None:
        if not self.is_mounted or not self.size or self._drawn != self.size:
            self._drawn = Size(0, 0)
            self.refresh()
            return
        before, self._rows = self._rows, self._filled()
        changed = [y for y, row in enumerate(self._rows) if row != before[y]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if self._drawn != self.size:
            self._drawn, self._rows = self.size, self._filled()
        return self._rows[y]

    def _filled(self) -> list[Strip]:
        width, height = self.size
        rows = [*self.draw(width, height), *[BLANK] * height][:height]
        return [fit(row, width).simplify() for row in rows]


class Panel(Surface):
    """A surface in a frame. The one that has the keyboard has a heavy frame."""

    def __init__(self, id: str, title: str = "", empty: str = "") -> None:
        super().__init__(id)
        self.heading: Part = title
        self.note: Part = ""
        self.empty = empty
        self.extent = (0.0, 1.0)  # the share of the content that is in view

    def body(self, width: int, height: int) -> list[Strip]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Strip]:
        inner = max(width - 4, 2), max(height - 2, 1)
        rows = self.body(*inner) or notice(self.empty, *inner)
        return frame(rows, width, height, self.heading, self.note, self.screen.focused is self, self.extent)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()


class Drawing(Panel):
    picture: Picture | None = None

    def show(self, heading: Part, picture: Picture | None, note: Part = "") -> None:
        self.heading, self.picture, self.note = heading, picture, note
        self.redraw()

    def body(self, width: int, height: int) -> list[Strip]:
        return self.picture(width, height) if self.picture else []


def frame(
    rows: Sequence[Strip],
    width: int,
    height: int,
    heading: Part,
    note: Part = "",
    focused: bool = False,
    extent: tuple[float, float] = (0, 1),
) -> list[Strip]:
    corners, style = ("┏┓┗┛━┃", "blue") if focused else ("╭╮╰╯─│", QUIET)
    rule, wall, inner = corners[4], corners[5], height - 2

    def edge(ends: str, label: Strip, right: bool) -> Strip:
        label = line(" ", shorten(label, width - 6), " ") if label.cell_length else label
        long = rule * (width - 3 - label.cell_length)
        before, after = (long, rule) if right else (rule, long)
        return line((ends[0] + before, style), label, (after + ends[1], style))

    first = min(int(extent[0] * inner), inner - 1)
    thumb = range(first, max(round(extent[1] * inner), first + 1)) if extent != (0, 1) else ()
    walled = [
        line((wall, style), " ", fit(row, width - 4), " ", ("▐" if y in thumb else wall, style))
        for y, row in enumerate([*rows, *[BLANK] * inner][:inner])
    ]
    title = line((heading, "bold") if isinstance(heading, str) else heading)
    footnote = line((note, QUIET) if isinstance(note, str) else note)
    return [edge(corners[:2], title, False), *walled, edge(corners[2:4], footnote, True)]
