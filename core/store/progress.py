"""How far a long loop has come. It is kept in a file, so a client sees the engine's, even in a transaction."""

import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
FILE = "progress"
EVERY = 0.25  # seconds between two notes; a quicker loop leaves none
STALE = 10.0  # seconds after which a note is taken for that of a killed process


def counted(folder: Path, what: str, items: Iterable[T]) -> Iterator[T]:
    """Yield the items, and note in the project's data folder how many are done: "Reading files: 5 of 80"."""
    total = f" of {len(items):,}" if isinstance(items, Sized) else ""
    due, noted = time.monotonic() + EVERY, False
    try:
        for done, item in enumerate(items):
            if time.monotonic() > due:
                due, noted = time.monotonic() + EVERY, True
                with suppress(OSError):  # the work matters more than its count
                    (folder / FILE).write_text(f"{what}: {done:,}{total}", errors="replace")
            yield item
    finally:
        if noted:
            (folder / FILE).unlink(missing_ok=True)


def progress_in(folder: Path) -> str:
    """The note of the loop that is under way, or nothing."""
    with suppress(OSError):
        if abs(time.time() - (folder / FILE).stat().st_mtime) < STALE:
            return (folder / FILE).read_text(errors="replace")
    return ""
