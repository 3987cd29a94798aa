"""The progress of any command that takes a while: a live line on a terminal, and a line now and then in a log."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from jumar.core.supervisor.text import one_line, visible

if TYPE_CHECKING:
    from rich.live import Live

AFTER = 1.5  # seconds; with rich's import, the line is there within two
FRAME, LOG_EVERY = 0.25, 5.0  # seconds
SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class LiveLine:
    """It is on standard error, under all that the command has printed."""

    def __init__(self) -> None:
        self.step: Callable[[], str] = str  # says how far the work has come
        self._label, self._began, self._shown = "", 0.0, False
        self._lock, self._ended = threading.RLock(), threading.Event()
        self._ended.set()

    @contextmanager
    def during(self, label: str) -> Iterator[None]:
        self._label, self._began, self.step = label, time.monotonic(), str
        self._ended = threading.Event()
        threading.Thread(target=self._follow, args=[self._ended], daemon=True).start()
        try:
            yield
        finally:
            self.end()

    def describe(self, label: str) -> None:
        """Show this at once, in place of the command's name."""
        self._label = label
        if sys.stderr.isatty():
            self._draw()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Make way for output. The line is back with its next frame."""
        with self._lock:
            if self._shown:
                self._shown = False
                with suppress(OSError):
                    self._display.stop()
            yield

    def end(self) -> None:
        """Leave the terminal to the command: to a question, an editor, the app or a stream of output."""
        with self.hidden():
            self._ended.set()

    def _follow(self, ended: threading.Event) -> None:
        wait, on_terminal = AFTER, sys.stderr.isatty()
        while not ended.wait(wait):
            if on_terminal:
                wait = FRAME
                self._draw()
            elif step := self.step():
                wait = LOG_EVERY
                with self._lock, suppress(OSError):
                    print(visible(step), file=sys.stderr, flush=True)

    def _draw(self) -> None:
        from rich.text import Text  # a quick command does not wait for rich to load

        seconds = time.monotonic() - self._began
        frame, what = SPINNER[int(seconds / FRAME) % len(SPINNER)], self.step() or self._label
        line = Text(f"{frame} {visible(one_line(what))} {timedelta(seconds=int(seconds))}", no_wrap=True)
        with self._lock, suppress(OSError):  # the terminal is gone, and the work goes on
            if not self._ended.is_set():
                self._shown = True
                self._display.start()
                self._display.update(line, refresh=True)

    @cached_property
    def _display(self) -> "Live":
        from rich.console import Console
        from rich.live import Live

        return Live(
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )


live = LiveLine()
