"""Widgets that draw all their rows at once, and send the terminal only those that differ.

Textual sends a whole widget again when its border's label changes: 5 kB for a list, at each key.
"""

from collections.abc import Callable, Sequence

from rich.align import Align
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from jumar.tui.widgets.text import BLANK, LAYOUT, QUIET, Part, fit, line, prose, rendered

Picture = Callable[[int, int], list[Text]]  # rows, for a width and a height


class Surface(Widget):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: list[Text] = []
        self._drawn = Size(0, 0)

    def draw(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def redraw(self) -> None:
        if not self.is_mounted or not self.size or self._drawn != self.size:
            self._drawn = Size(0, 0)
            self.refresh()
            return
        before, self._rows = self._rows, _filled(self.draw(*self.size), self.size.height)
        changed = [y for y, row in enumerate(self._rows) if row != before[y]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if self._drawn != self.size:
            self._drawn, self._rows = self.size, _filled(self.draw(*self.size), self.size.height)
        segments = fit(self._rows[y], self.size.width).render(LAYOUT)
        return Strip([Segment(text, style or Style.null()) for text, style, _ in segments if text]).simplify()


class Panel(Surface):
    """A surface in a frame. The one that has the keyboard has a heavy frame."""

    def __init__(self, id: str, title: str = "", empty: str = "") -> None:
        super().__init__(id)
        self.heading: Part = title
        self.note: Part = ""
        self.empty = empty  # what to do next, for when there is nothing to show
        self.extent = (0.0, 1.0)  # the share of the content that is in view

    def body(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Text]:
        inner = max(width - 4, 2), max(height - 2, 1)
        rows = self.body(*inner) or self._advice(*inner)
        return frame(rows, width, height, self.heading, self.note, self.screen.focused is self, self.extent)

    def _advice(self, width: int, height: int) -> list[Text]:
        text = Text("\n", justify="center").join(map(prose, self.empty.split("\n")))
        return rendered(Align.center(text, vertical="middle", width=min(width, 64), height=height), width)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()


class Scrolling(Panel, can_focus=True):
    """A panel whose content the operator moves through, and searches."""

    WHEEL = 1  # rows for a turn of the mouse's wheel
    needle = ""

    def action_move(self, rows: int) -> None:
        raise NotImplementedError

    def action_page(self, way: int) -> None:
        self.action_move(way * max(self.size.height - 3, 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(self.WHEEL)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-self.WHEEL)


class Drawing(Panel):
    picture: Picture | None = None

    def show(self, heading: Part, picture: Picture | None, note: Part = "") -> None:
        self.heading, self.picture, self.note = heading, picture, note
        self.redraw()

    def body(self, width: int, height: int) -> list[Text]:
        return self.picture(width, height) if self.picture else []


def frame(
    rows: Sequence[Text],
    width: int,
    height: int,
    heading: Part,
    note: Part = "",
    focused: bool = False,
    extent: tuple[float, float] = (0, 1),
) -> list[Text]:
    """Rows in a border, whose right side is the scroll bar."""
    corners, style = ("┏┓┗┛━┃", "blue") if focused else ("╭╮╰╯─│", QUIET)
    rule, wall, inner = corners[4], corners[5], height - 2

    def edge(ends: str, label: Text, right: bool) -> Text:
        label = line(" ", fit(label, min(label.cell_len, width - 6)), " ") if label else label
        long = rule * (width - 3 - label.cell_len)
        before, after = (long, rule) if right else (rule, long)
        return line((ends[0] + before, style), label, (after + ends[1], style))

    first = min(int(extent[0] * inner), inner - 1)
    thumb = range(first, max(round(extent[1] * inner), first + 1)) if extent != (0, 1) else ()
    walled = [
        Text.assemble((wall, style), " ", fit(row, width - 4), " ", ("▐" if y in thumb else wall, style))
        for y, row in enumerate(_filled(rows, inner))
    ]
    title = line((heading, "bold") if isinstance(heading, str) else heading)
    footnote = line((note, QUIET) if isinstance(note, str) else note)
    return [edge(corners[:2], title, False), *walled, edge(corners[2:4], footnote, True)]


def _filled(rows: Sequence[Text], height: int) -> list[Text]:
    return [*rows, *[BLANK] * height][:height]
