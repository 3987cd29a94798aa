"""The app: its pages and menus, and its life on a terminal."""

import asyncio
import gc
import os
import select
import signal
import sys
import threading
from collections.abc import Hashable
from io import StringIO
from pathlib import Path
from typing import Any

from rich.console import Console

from jumar.core.supervisor.status import Status
from jumar.tui.screens import menus
from jumar.tui.screens.approvals import ApprovalsPage
from jumar.tui.screens.chains import ChainsPage
from jumar.tui.screens.directives import DirectivesPage
from jumar.tui.screens.experiments import ExperimentsPage
from jumar.tui.screens.history import HistoryPage
from jumar.tui.screens.overview import OverviewPage
from jumar.tui.screens.page import Page
from jumar.tui.screens.shell import AppShell
from jumar.tui.widgets.bars import PAGES
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.syntax import lexer_for

SAVE_TITLE, RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"
SCREENS = (OverviewPage, ApprovalsPage, HistoryPage, ExperimentsPage, ChainsPage, DirectivesPage)


class JumarApp(AppShell, inherit_bindings=False):
    """The app returns the folder of the project to open next, if the operator chose one."""

    TITLE = "jumar"
    # All are loaded at once, since a later stylesheet has every other one parsed again during a key press.
    CSS_PATH = ["app.tcss", *(f"screens/{name}.tcss" for name in (*PAGES, "dialogs"))]
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    MODES = dict(zip(PAGES, SCREENS, strict=True))
    DEFAULT_MODE = PAGES[0]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    BINDINGS = [key("ctrl+c", "interrupt")]

    def __init__(self, folder: Path | str, *, read_only: bool = False, start: str = "") -> None:
        super().__init__(folder, read_only)
        self._start = start

    def on_ready(self) -> None:
        self.receipt()
        self.call_after_refresh(self._begin)

    async def _begin(self) -> None:
        gc.freeze()  # a full collection of all that was imported would hold a key up for 30 ms and more
        gc.enable()
        # pygments' first look-up takes 60 ms, which the first diff should not wait for.
        self.session.run("lexer", lambda: lexer_for("any.py"), lambda _: None)
        if not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.session.follow(self._changed)
        if self._start:
            await self.start(self._start, awaited=True)
        elif self.session.status.withheld and not self.session.read_only:
            await self.ask_trust()

    def refresh_css(self, animate: bool = True) -> None:
        """There are no themes, so the styles never change. Textual would parse them again for each page."""

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual would hold every change of page back by 50 ms."""

    async def go(self, name: str, **wanted: Any) -> None:
        if name != self.current_mode:
            await self.switch_mode(name)
        if isinstance(self.screen, Page):
            self.screen.reveal(**wanted)

    async def _changed(self, status: Status, stamp: Hashable) -> None:
        self.session.status, self.stamp = status, stamp
        self.announce(status)
        if not isinstance(page := self.screen, Page):
            return
        page.keep_up()
        if self.awaited and not (run := self.session.jumar.find_run(self.awaited)).active:
            self.awaited = ""
            if run.proposal and self.current_mode == PAGES[0]:
                await self.go("approvals", proposal=run.proposal)
            elif run.error:
                self.complain(run.error)

    async def action_page(self, name: str) -> None:
        await self.go(name)

    async def action_menu(self, name: str) -> None:
        if isinstance(self.screen, Page):
            await menus.MENUS[name](self.screen)

    async def action_interrupt(self) -> None:
        await self.run_action("menu('quit')" if isinstance(self.screen, Page) else "screen.close")


def open_console(folder: Path | str, *, read_only: bool = False, start: str = "") -> None:
    """`start` names a workflow to start at once. The operator may go on to other projects."""
    sys.setswitchinterval(0.001)  # so that a read in the background gives way to a key
    threading.Thread(target=_leave_on_hang_up, daemon=True).start()
    next_folder: Path | str | None = folder
    while next_folder:
        app = JumarApp(next_folder, read_only=read_only, start=start)
        crash = StringIO()  # Textual's traceback is for the log
        app.error_console = Console(file=crash, color_system=None, width=app.console.width)
        print(SAVE_TITLE, end="", flush=True)
        try:
            next_folder, start = app.run(), ""
        finally:
            print(RESTORE_TITLE, end="", flush=True)
            app.session.close()
        if app.return_code:
            log = app.session.jumar.data / "app.log"
            log.write_text(crash.getvalue())
            sys.exit(f"jumar: the app itself failed, and the work goes on. The details are in {log}.")
        if app.farewell:
            print(app.farewell)


def _leave_on_hang_up() -> None:
    """SIGHUP may be ignored or never sent, and the event loop may be stuck on a dead link.

    There is nothing to tidy: the kernel frees the locks, and the engine goes on.
    """
    terminal = select.poll()
    terminal.register(sys.stdin.fileno(), select.POLLHUP)
    if any(event & select.POLLHUP for _, event in terminal.poll()):
        os._exit(128 + signal.SIGHUP)
