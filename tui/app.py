"""Opening the app on a terminal, and leaving at once when that terminal is gone."""

import os
import select
import signal
import sys
import threading
from io import StringIO
from pathlib import Path

from jumar.tui.console import JumarApp


def open_console(folder: Path | str, *, read_only: bool = False, start: str = "") -> None:
    """`start` names a workflow to start at once. The operator may go on to other projects."""
    threading.Thread(target=_leave_on_hang_up, daemon=True).start()
    next_folder: Path | str | None = folder
    while next_folder:
        app = JumarApp(next_folder, read_only=read_only, start=start)
        app.error_console.file = crash = StringIO()  # Textual's traceback is for the log
        try:
            next_folder, start = app.run(), ""
        finally:
            app.session.close()
        if app.return_code:
            log = app.session.jumar.project.data / "app.log"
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
