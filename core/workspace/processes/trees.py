"""Finding and ending process trees on any system, by what their processes have inherited."""

import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from jumar.core.workspace.processes.reaper_main import BUSY_WAIT, kill

OWNER = "JUMAR_OWNER"  # the variable that holds an engine's `mark`
_ROUNDS = 100  # a process may fork while its parent is being ended


def find(belongs: Callable[[psutil.Process], bool]) -> set[int]:
    """The other live processes for which `belongs` holds, and their descendants."""
    found: set[int] = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):  # it has gone, or is another user's
            if pid != os.getpid() and belongs(process := psutil.Process(pid)) and alive(pid):
                found |= {pid, *(child.pid for child in process.children(recursive=True))}
    return found - {os.getpid()}


def end_trees(belongs: Callable[[psutil.Process], bool]) -> None:
    for _ in range(_ROUNDS):
        if not (found := find(belongs)):
            return
        for pid in found:
            kill(pid)


def variable(process: psutil.Process, name: str) -> str:
    """A variable of the environment with which a process started. It is empty if the system hides that."""
    try:
        return process.environ().get(name, "")
    except psutil.AccessDenied:
        return ""


def alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def mark(trees: Path, pid: int | str) -> str:
    """What an engine puts in its commands' environment."""
    return f"{zlib.crc32(os.fsencode(trees)):08x}-{pid}"


def end_orphans(trees: Path) -> None:
    """End every process that carries the mark of a dead engine of this project."""

    def orphaned(process: psutil.Process) -> bool:
        owner = variable(process, OWNER)
        engine = owner.rpartition("-")[2]
        return engine.isdigit() and owner == mark(trees, engine) and not alive(int(engine))

    def kept(process: psutil.Process) -> bool:
        return orphaned(process) and any(map(_is_reaper, process.parents()))

    deadline = time.monotonic() + BUSY_WAIT
    while find(kept) and time.monotonic() < deadline:  # its reaper is letting a busy command finish
        time.sleep(0.05)
    end_trees(orphaned)


def _is_reaper(process: psutil.Process) -> bool:
    return "".join(process.cmdline()[-1:]).endswith(("reaper", "reaper_main.py"))
