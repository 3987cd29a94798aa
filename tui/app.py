"""Opening the app on a terminal, and leaving at once when that terminal is gone."""

import gc
import os
import select
import signal
import sys
import threading
from pathlib import Path


def open_console(folder: Path | str, *, read_only: bool = False, start: str = "") -> None:
    """`start` names a workflow to start at once. The operator may go on to other projects."""
    gc.disable()  # until the app is loaded: what is made before that lives for good
    sys.setswitchinterval(0.001)  # so that a read in the background gives way to a key
    os.environ["TEXTUAL_FPS"] = "240"  # read on import: the longest that a change waits to be painted
    from jumar.tui.console import Console

    del os.environ["TEXTUAL_FPS"]
    threading.Thread(target=_leave_on_hang_up, daemon=True).start()
    next_folder: Path | str | None = folder
    while next_folder:
        console = Console(next_folder, read_only=read_only, start=start)
        try:
            next_folder, start = console.run(), ""
        finally:
            console.session.close()
        if console.return_code:
            sys.exit(console.return_code)
        if console.farewell:
            print(console.farewell)


def _leave_on_hang_up() -> None:
    """SIGHUP may be ignored or never sent, and the event loop may be stuck on a dead link.

    There is nothing to tidy: the kernel frees the locks, and the engine goes on.
    """
    terminal = select.poll()
    terminal.register(sys.stdin.fileno(), select.POLLHUP)
    if any(event & select.POLLHUP for _, event in terminal.poll()):
        os._exit(128 + signal.SIGHUP)
