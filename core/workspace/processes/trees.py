"""Finding and ending process trees on any system, by what their processes have inherited."""

import os
from collections.abc import Callable
from contextlib import suppress

import psutil

from jumar.core.workspace.processes.reaper_main import kill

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
