"""What every page has: the bars, the keys that work everywhere, and keeping up with the store."""

import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, TypeVar, cast

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from jumar.core.supervisor.views import Views
from jumar.tui.screens.dialogs import InputDialog
from jumar.tui.screens.shell import AppShell
from jumar.tui.widgets.bars import PAGES, KeyBar, StatusBar
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.panel import Scrolling

T = TypeVar("T")
Hints = list[tuple[str, str]]
REST = 10  # a load is not repeated until so many times its cost has passed; a judgement
JUMPS = [
    key("}", "jump('hunk', 1)", "Next hunk"),
    key("{", "jump('hunk', -1)", "Previous hunk"),
    key(">", "jump('file', 1)", "Next file"),
    key("<", "jump('file', -1)", "Previous file"),
    key("|", "sides", "One column, or side by side when there is room"),
]


class Page(Screen[None], inherit_bindings=False):
    ALLOW_IN_MAXIMIZED_VIEW = "StatusBar, KeyBar"
    ESCAPE_TO_MINIMIZE = False
    BINDINGS = [
        *(key(str(n), f"app.page('{name}')") for n, name in enumerate(PAGES, 1)),
        key("]", "turn(1)", "Next page"),
        key("[", "turn(-1)", "Previous page"),
        key("tab", "app.focus_next", "Next panel"),
        key("shift+tab", "app.focus_previous", "Previous panel"),
        key("J", "scroll_preview(3)", "Scroll the preview down"),
        key("K", "scroll_preview(-3)", "Scroll the preview up"),
        key("+", "zoom", "Zoom the panel, or back"),
        key("/", "search", "Filter the list, or search the text"),
        key("n", "match(1)", "Next match"),
        key("N", "match(-1)", "Previous match"),
        key("y", "copy", "Copy the id"),
        key("escape", "back", "Back"),
        key(":,ctrl+p", "app.menu('palette')", "Command palette"),
        key("!", "app.menu('attention')", "Go to what needs you"),
        key("E", "app.menu('files')", "Edit the config, a program or the notes in your editor"),
        key("o", "app.menu('projects')", "Open another project"),
        key("T", "app.menu('trust')", "Review what the config asks for, and trust it"),
        key("?", "app.menu('help')", "Help"),
        key("q", "app.menu('quit')", "Quit"),
    ]
    home: Listing[Any]  # the panel that Esc leads back to
    preview: Pager | None = None

    def __init__(self) -> None:
        super().__init__()
        self.shell = cast("AppShell", self.app)
        self.session = self.shell.session
        self.jumar, self.views = self.session.jumar, self.session.views
        self.page_name = type(self).__name__.removesuffix("Page").lower()
        self.header = StatusBar(self.session, self.page_name)
        self.footer = KeyBar(self.hints)
        self._stamp: Hashable = self
        self._rested = 0.0

    def compose(self) -> ComposeResult:
        yield self.header
        yield from self.panels()
        yield self.footer

    def panels(self) -> Iterator[Widget]:
        raise NotImplementedError

    def hints(self) -> Hints:
        """The keys worth showing now, the most useful first."""
        raise NotImplementedError

    def reload(self) -> None:
        raise NotImplementedError

    def reveal(self, **wanted: Any) -> None:
        """Select what another page has led here for, if it has."""

    # Keeping up

    def fetch(self, name: str, read: Callable[[Views], T], show: Callable[[T], object]) -> None:
        """Read in the background. The selection may have moved by the time `show` is called."""

        def timed() -> T:
            began = time.thread_time()
            found = read(self.session.reader)
            self._rested = max(self._rested, time.monotonic() + min(REST * (time.thread_time() - began), 5))
            return found

        def shown(found: T) -> None:
            show(found)
            self.footer.redraw()

        self.session.run((self, name), timed, shown)

    def keep_up(self) -> None:
        self.header.redraw()
        if self._stamp != self.shell.stamp and time.monotonic() >= self._rested:
            self._stamp = self.shell.stamp
            self.reload()

    def on_screen_resume(self) -> None:
        self._rested = 0
        self.footer.show(self.shell.message)
        self.keep_up()

    def on_descendant_focus(self) -> None:
        self.footer.redraw()

    # Keys

    def writable(self) -> bool:
        if self.session.read_only:
            self.shell.complain("This view is read-only: open jumar without --read-only to act.")
        return not self.session.read_only

    def enter(self, panel: Widget) -> None:
        """Give a panel the keyboard, and end any zoom that would hide it."""
        self.minimize()
        self.set_focus(panel)

    async def action_turn(self, way: int) -> None:
        await self.shell.go(PAGES[(PAGES.index(self.shell.current_mode) + way) % len(PAGES)])

    def action_scroll_preview(self, rows: int) -> None:
        if self.preview:
            self.preview.action_move(rows)

    def action_jump(self, kind: str, way: int) -> None:
        if self.preview:
            self.preview.jump(kind, way)

    def action_sides(self) -> None:
        if self.preview:
            self.preview.side_by_side = not self.preview.side_by_side
            self.preview.redraw()

    def action_zoom(self) -> None:
        if self.maximized:
            self.minimize()
        elif self.focused:
            self.maximize(self.focused, container=False)

    async def action_open(self) -> None:
        """Go into the preview, which on a narrow terminal takes the whole screen."""
        if self.preview:
            self.enter(self.preview)
            if self.has_class("-narrow"):
                self.maximize(self.preview, container=False)

    def action_back(self) -> None:
        focused = self.focused
        if isinstance(focused, Scrolling) and focused.needle:
            self._search(focused, "")
        else:
            self.enter(self.home)

    def action_copy(self) -> None:
        row = self.focused.current if isinstance(self.focused, Listing) else self.home.current
        if text := getattr(row, "id", None) or getattr(row, "name", None):
            self.app.copy_to_clipboard(text)
            self.shell.tell(f"Sent {text} to the terminal's clipboard.")

    async def action_search(self) -> None:
        if isinstance(panel := self.focused, Scrolling):
            title = "Filter" if isinstance(panel, Listing) else "Search"
            await InputDialog(title, partial(self._search, panel), panel.needle).open()

    def _search(self, panel: Scrolling, needle: str) -> None:
        panel.needle = needle
        if isinstance(panel, Listing):
            panel.index = 0
            self.reload()
        elif isinstance(panel, Pager):
            panel.redraw()
            self._find(panel, panel.at, 1)

    def action_match(self, way: int) -> None:
        pager = self.focused if isinstance(self.focused, Pager) else self.preview
        if pager:
            self._find(pager, pager.document.after(pager.place) if way > 0 else pager.place, way)

    def _find(self, pager: Pager, at: int, way: int) -> None:
        document, needle, subject = pager.document, pager.needle, pager.subject

        def find(_: Views) -> int | None:
            found = document.find(needle, at, way)
            return document.find(needle, 0 if way > 0 else document.size, way) if found is None else found

        def show(place: int | None) -> None:
            if place is None:
                self.shell.complain(f"There is no {needle!r} in this text.")
            elif pager.subject == subject:
                pager.go(place)

        if needle:
            self.fetch("find", find, show)
