"""Commands, their outcomes, and running one so that its whole process tree ends with it."""

from __future__ import annotations

import codecs
import os
import select
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from enum import Enum, auto
from typing import IO, Any

from msgspec import Struct, field
from msgspec.structs import replace

from jumar.core.errors import JumarError, Stopped, StopReason
from jumar.core.text import as_shown
from jumar.core.workspace.processes.reaper import BARE, LandlockRules, Reaper
from jumar.core.workspace.processes.reaper_main import STALE

OUTPUT_LIMIT = 128_000_000
_STOP_WAIT = 0.05  # seconds between two looks at a command's Stop
_PARTIAL_LINE_WAIT = 0.25

OnOutput = Callable[[str, bool], None]
"""Gets text as it arrives, in whole lines where possible, and whether it is standard error."""


class NoSandbox(JumarError):
    """A command was not started."""

    def __str__(self) -> str:
        return f"jumar's own sandbox for a command could not be made: {self.cause}"

    @property
    def cause(self) -> str:
        return str(self.args[0])


class Command(Struct, frozen=True):
    """A program to run in a folder, and what it may touch beyond that folder."""

    argv: tuple[str, ...]
    env: dict[str, str]
    stdin: str = ""
    timeout: float = 600
    files: dict[str, str] = {}
    """Variable name -> text. The text goes to a temporary file, and the variable holds its path."""
    read_only: bool = False
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    """Made if missing: a file if the name has an extension and no closing slash, else a folder."""
    sees_hidden: bool = False
    busy: str = ""
    """A file, by the command's name for it. While it exists, ending the command early is put off, for at most 10 s."""

    @classmethod
    def shell(cls, text: str, **fields: Any) -> Command:
        return cls(("sh", "-c", text), **fields)


class Launch(Struct, frozen=True):
    """How to start one command."""

    command: Command
    cwd: str
    reaper: list[str] = field(default_factory=lambda: BARE)
    """The command line of its reaper. A running reaper serves again while this stays the same."""
    rules: LandlockRules | None = None
    unstarted: str = ""
    """A file to make, which a sandbox in the command's `argv` removes once it stands. If it stays, that has failed."""
    mount_points: list[str] = []
    """Names in the temp folder that must stay for as long as that reaper runs."""


class Outcome(Struct, frozen=True):
    """How a command ended. `hint` is jumar's own word on a failure."""

    code: int
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0
    timed_out: bool = False
    hint: str = ""
    host: str = field(default_factory=lambda: os.uname().nodename)
    """Where it ran. The GPUs that it was given follow the name, each after a slash."""

    @property
    def ok(self) -> bool:
        return self.code == 0 and not self.timed_out

    def tail(self, chars: int = 2000) -> str:
        """The end of both streams, so that a chatty one cannot push out the other, and the hint."""
        out, err = (as_shown(text[-1_000_000:]).strip() for text in (self.stdout, self.stderr))
        err = err[-max(chars // 2, chars - len(out), 1) :]
        out = out[max(len(out) - chars + len(err), 0) :]
        return "\n".join(filter(None, (out, err, self.hint)))


class Stop:
    """A latch that ends work from outside. The first reason given is the one that stays."""

    def __init__(self) -> None:
        self._event = threading.Event()
        self._lock = threading.RLock()  # a signal handler may set it in the thread that holds it
        self._reason = (StopReason.NONE, "")
        self._parent: Stop | None = None
        self._children: weakref.WeakSet[Stop] = weakref.WeakSet()

    @property
    def is_set(self) -> bool:
        return self._event.is_set()

    def set(self, why: StopReason = StopReason.OPERATOR, detail: str = "") -> None:
        with self._lock:
            if self.is_set:
                return
            self._reason = (why, detail)
            self._event.set()
            children = list(self._children)
        for child in children:
            child.set(why, detail)

    def check(self) -> None:
        if self.is_set:
            raise Stopped(*self._reason)

    def wait(self, seconds: float) -> None:
        self._event.wait(min(seconds, threading.TIMEOUT_MAX))
        self.check()

    def child(self) -> Stop:
        """A latch that is set with this one, or alone."""
        child = Stop()
        child._parent = self  # keeps a middle latch alive while its children are
        with self._lock:
            self._children.add(child)
            if self.is_set:
                child.set(*self._reason)
        return child


class _Cut(Enum):
    """Why a command is ended early."""

    ERROR = auto()
    STOP = auto()
    TIME = auto()
    SIZE = auto()


class _Stream:
    """One output of a command: kept whole, and passed on line by line."""

    def __init__(self, on_output: OnOutput, is_stderr: bool) -> None:
        self._on_output, self._is_stderr = on_output, is_stderr
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._pieces: list[str] = []
        self.partial: list[str] = []
        self.last = 0.0  # when it last brought something

    def add(self, data: bytes) -> None:
        text, self.last = self._decode(data, not data), time.monotonic()
        self._pieces.append(text)
        if cut := max(text.rfind("\n"), text.rfind("\r")) + 1:
            self.partial.append(text[:cut])
            self.flush()
        if text[cut:]:
            self.partial.append(text[cut:])

    def flush(self) -> None:
        if self.partial:
            text, self.partial = "".join(self.partial), []
            self._on_output(text, self._is_stderr)

    def whole(self) -> str:
        self.flush()
        return "".join(self._pieces)


def run_process(argv: Sequence[str], command: Command, cwd: str, on_output: OnOutput, stop: Stop) -> Outcome:
    """Run `argv` with the command's environment, input and time limit, and leave no process of it behind."""
    with closing(Reaper()) as reaper:
        return run_under(reaper, Launch(replace(command, argv=tuple(argv)), cwd), on_output, stop)


def run_under(reaper: Reaper, launch: Launch, on_output: OnOutput, stop: Stop) -> Outcome:
    """Run a command under a reaper, which is started anew unless it is in the right sandbox already."""
    if unstarted := launch.unstarted:
        open(unstarted, "x").close()
    for fresh in (False, True) if reaper.runs_as(launch.reaper) else (True,):
        stop.check()
        if fresh:
            reaper.start(launch.reaper)
        outcome = _run(reaper, launch, on_output, stop)
        if os.path.exists(unstarted) and not outcome.timed_out:
            raise NoSandbox(outcome.tail(300))
        if outcome.code != STALE:
            return outcome
    raise NoSandbox(f"it {reaper.close()}")


def _run(reaper: Reaper, launch: Launch, on_output: OnOutput, stop: Stop) -> Outcome:
    command = launch.command
    out, err = _Stream(on_output, False), _Stream(on_output, True)
    cut: _Cut | None = _Cut.ERROR  # unless `_pump` returns
    with ExitStack() as stack:
        (given, stdin), (stdout, printed), (stderr, warned) = os.pipe(), os.pipe(), os.pipe()
        feed = stack.enter_context(open(stdin, "wb", 0))
        stack.callback(os.close, stdout)
        stack.callback(os.close, stderr)
        started = time.monotonic()
        try:
            try:
                held = [stdout, stderr] if command.busy else []  # it can then print after the engine has gone
                streams = [given, printed, warned, *held]
                reaper.send(command.argv, command.env, launch.cwd, command.busy, streams, launch.rules)
            finally:
                for descriptor in (given, printed, warned):
                    os.close(descriptor)
            cut = _pump(command, feed, {stdout: out, stderr: err}, reaper.channel.fileno(), stop)
        finally:
            if cut:
                reaper.close()
    seconds = time.monotonic() - started
    if cut is _Cut.STOP:
        stop.check()
    hints: dict[_Cut | None, str] = {
        _Cut.TIME: f"It was ended at its time limit of {command.timeout:g} s.",
        _Cut.SIZE: f"It was ended for printing more than {OUTPUT_LIMIT // 10**6} MB; make it print less.",
    }
    code = 137 if cut else reaper.code()
    return Outcome(code, out.whole(), err.whole(), seconds, cut is _Cut.TIME, hints.get(cut, ""))


def _pump(
    command: Command, feed: IO[bytes], streams: dict[int, _Stream], ended: int, stop: Stop
) -> _Cut | None:
    """Move input and output until the command has ended, or say why it must be cut short."""
    deadline, stdin = time.monotonic() + command.timeout, feed.fileno()
    unsent, size = memoryview(command.stdin.encode(errors="replace")), 0
    os.set_blocking(stdin, False)
    watched = select.poll()
    watched.register(stdin, select.POLLOUT)
    for descriptor in (ended, *streams):
        watched.register(descriptor, select.POLLIN)
    while (left := deadline - time.monotonic()) > 0:
        ready = [descriptor for descriptor, _ in watched.poll(1000 * min(left, _STOP_WAIT))]
        if stop.is_set:
            return _Cut.STOP
        if ready == [ended]:
            return None
        for descriptor, stream in streams.items():
            if descriptor in ready:
                stream.add(data := os.read(descriptor, 65536))
                if (size := size + len(data)) > OUTPUT_LIMIT:
                    return _Cut.SIZE
                if not data:
                    watched.unregister(descriptor)
            elif time.monotonic() > stream.last + _PARTIAL_LINE_WAIT:
                stream.flush()
        if stdin in ready:
            sent = len(unsent)
            with suppress(BrokenPipeError):
                sent = os.write(stdin, unsent)
            if not (unsent := unsent[sent:]):
                watched.unregister(stdin)
                feed.close()
    return _Cut.TIME
