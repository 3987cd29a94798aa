"""Taking turns at a processor or a GPU. The locks are files, so they hold across all the engines of one user.

A project that has waited for another's job keeps its turn for as long as it waited. Otherwise each of its quick
jobs would wait for one more slow job, and a run of minutes would take hours.
"""

import math
import os
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jumar.core.store.locks import acquire
from jumar.core.workspace.paths import text_or_empty
from jumar.core.workspace.processes import Stop

QUEUE, MACHINE = "queue", "machine"  # the locks of the processor
POLL = 0.01  # seconds; a blocked `flock` could not be stopped
NOTICED = 2  # seconds of waiting, after which the transcript says why
WAITING = "jumar: waiting for another project's measurement on this machine.\n"
LONGEST = 600  # seconds that a turn lasts at most
IDLE = 0.25  # the share of its turn that a project may leave unused, as its agent thinks, before it loses it


def host_locks(home: Path) -> Path:
    return home / "locks" / os.uname().nodename  # hosts may share a home


def machine_locks(home: Path) -> Path:
    """SLURM gives each job on a node cores of its own, so to jumar each is a machine."""
    return host_locks(home) / os.environ.get("SLURM_JOB_ID", "")


def shell_turn(home: Path) -> tuple[str, tuple[str, ...]]:
    """Lines of sh that share the machine until their script ends, and the files that they read."""
    queue, machine = (str(machine_locks(home) / name) for name in (QUEUE, MACHINE))
    # macOS has perl, and no flock(1).
    flock = """perl -e 'open Q, "<&=8"; open M, "<&=9"; flock Q, 2; flock M, 1; flock Q, 8' || exit"""
    return f"exec 8<{shlex.quote(queue)} 9<{shlex.quote(machine)}\n{flock}", (queue, machine)


class LockTurn(Struct, frozen=True):
    """Who took a lock last, and until when no other project may."""

    project: str = ""
    start: float = 0
    length: float = 0
    until: float = 0

    def holds(self, now: float) -> bool:
        return self.start <= now < self.until  # a clock may go back


class Turns:
    def __init__(self, queue: Path, project: str, say: Callable[[str], None]) -> None:
        self._queue, self._project, self._say = queue, project, say

    @contextmanager
    def take(
        self, locks: Sequence[Path], stop: Stop, *, count: int = 1, shared: bool = False
    ) -> Iterator[list[Path]]:
        """Hold so many of these locks."""
        asked = time.time()
        with ExitStack() as held:
            with ExitStack() as waiting:
                taken = self._wait(locks, count, shared, held, waiting, stop)
                for lock in taken:
                    self._begin(lock, asked)
                    held.callback(self._pause, lock)
            yield taken

    def _wait(
        self, locks: Sequence[Path], count: int, shared: bool, held: ExitStack, waiting: ExitStack, stop: Stop
    ) -> list[Path]:
        """Only the head of the queue may take a free lock, so a stream of small jobs cannot starve a large one.

        A project's jobs first queue among themselves, so its many workers do not crowd another project out.
        """
        queues, waited = [Path(f"{self._queue}-{self._project}"), self._queue], False
        quiet_until = time.time() + NOTICED
        while True:
            while queues and _hold(queues[0], waiting):
                del queues[0]
                if waited:  # one that is already at the next queue goes first
                    break
            with ExitStack() as trial:
                taken: list[Path] = []
                for lock in locks:
                    turn = _turn(lock)
                    allowed = turn.project == self._project if turn.holds(time.time()) else not queues
                    if allowed and len(taken) < count and _hold(lock, trial, shared=shared):
                        taken.append(lock)
                if len(taken) == count:
                    held.push(trial.pop_all())
                    return taken
            waited = True
            if time.time() > quiet_until and any(
                _turn(lock).project not in ("", self._project) for lock in locks
            ):
                self._say(WAITING)
                quiet_until = math.inf
            stop.wait(POLL)

    def _begin(self, lock: Path, asked: float) -> None:
        last, now = _turn(lock), time.time()
        if last.project != self._project:
            # The wait for a turn to end earns nothing, or two projects' turns would grow without end.
            length = min(max(now - max(asked, last.until), 0), LONGEST)
            _note(lock, LockTurn(self._project, now, length, now + length))
        elif last.holds(now):
            _note(lock, replace(last, until=last.start + last.length))

    def _pause(self, lock: Path) -> None:
        if (turn := _turn(lock)).project == self._project and turn.holds(now := time.time()):
            _note(lock, replace(turn, until=min(turn.until, now + IDLE * turn.length)))


def _hold(lock: Path, stack: ExitStack, *, shared: bool = False) -> bool:
    if (descriptor := acquire(lock, shared=shared, wait=False)) is not None:
        stack.callback(os.close, descriptor)
    return descriptor is not None


def _turn(lock: Path) -> LockTurn:
    try:
        return msgspec.json.decode(text_or_empty(str(lock)), type=LockTurn)
    except msgspec.DecodeError:  # it is new, or is being written
        return LockTurn()


def _note(lock: Path, turn: LockTurn) -> None:
    lock.write_bytes(msgspec.json.encode(turn))
