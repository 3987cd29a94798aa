"""Ending work at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from jumar.core.errors import StopReason
from jumar.core.workspace.processes import Stop


@contextmanager
def deadline(parent: Stop, seconds: float | None) -> Iterator[Stop]:
    """A latch that is set with its parent, or after this many seconds."""
    if seconds is None:
        yield parent
        return
    stop = parent.child()
    timer = threading.Timer(max(seconds, 0), stop.set, [StopReason.TIME])
    timer.start()
    try:
        yield stop
    finally:
        timer.cancel()
