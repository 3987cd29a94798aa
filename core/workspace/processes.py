"""Commands, their outcomes, and running one so that its whole process tree ends with it."""

from __future__ import annotations

import atexit
import codecs
import os
import selectors
import subprocess
import sys
import threading
import time
import weakref
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, TYPE_CHECKING, Any, cast

from msgspec import Struct

from jumar.core.errors import JumarError, Stopped
from jumar.core.workspace import keeper

if TYPE_CHECKING:
    from jumar.core.workspace.project import Project

OUTPUT_LIMIT = 128_000_000
_KEEPER = (sys.executable, "-I", "-S", keeper.__file__)
_PARTIAL_LINE_WAIT = 0.25

OnOutput = Callable[[str, bool], None]
"""Gets text as it arrives, in whole lines where possible, and whether it is standard error."""


class Command(Struct, frozen=True):
    """A program to run in a folder, and what it may touch beyond that folder."""

    argv: tuple[str, ...]
    env: dict[str, str]
    stdin: str = ""
    timeout: float = 600
    files: dict[str, str] = {}
    """Variable name -> text. The text goes to a temporary file, and the variable holds its path."""
    read_only: bool = False
    writable: tuple[str, ...] = ()
    """Made if missing: a file if the name has an extension and no closing slash, else a folder."""
    readonly: tuple[str, ...] = ()
    """Paths inside `writable` that stay read-only. Made if missing, or the command could make them."""
    sees_hidden: bool = False

    @classmethod
    def shell(cls, text: str, **fields: Any) -> Command:
        return cls(("sh", "-c", text), **fields)


class Outcome(Struct, frozen=True):
    """How a command ended. `hint` is jumar's own word on a failure."""

    code: int
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0
    timed_out: bool = False
    hint: str = ""

    @property
    def ok(self) -> bool:
        return self.code == 0 and not self.timed_out

    def tail(self, chars: int = 2000) -> str:
        """The end of both streams, so that a chatty one cannot push out the other, and the hint."""
        out, err = self.stdout.strip(), self.stderr.strip()
        err = err[-max(chars // 2, chars - len(out), 1) :]
        out = out[max(len(out) - chars + len(err), 0) :]
        return "\n".join(filter(None, (out, err, self.hint)))


class Stop:
    """A latch that ends work from outside. The first reason given is the one that stays."""

    def __init__(self) -> None:
        self._event = threading.Event()
        self._lock = threading.RLock()  # a signal handler may set it in the thread that holds it
        self._reason = ("", "")
        self._parent: Stop | None = None
        self._children: weakref.WeakSet[Stop] = weakref.WeakSet()
        self._pipes: list[int] = []

    @property
    def is_set(self) -> bool:
        return self._event.is_set()

    def set(self, why: str = "operator", detail: str = "") -> None:
        with self._lock:
            if self.is_set:
                return
            self._reason = (why, detail)
            self._event.set()
            for pipe in self._pipes:
                os.write(pipe, b"!")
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

    @contextmanager
    def descriptor(self) -> Iterator[int]:
        """A file descriptor that turns readable when the latch is set."""
        read, write = os.pipe()
        try:
            with self._lock:
                self._pipes.append(write)
            self.check()
            yield read
        finally:
            with self._lock:
                self._pipes.remove(write)
            os.close(read)
            os.close(write)


class _Stream:
    """One output of a command: kept whole, and passed on line by line."""

    def __init__(self, on_output: OnOutput, is_stderr: bool) -> None:
        self._on_output, self._is_stderr = on_output, is_stderr
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._pieces: list[str] = []
        self.partial: list[str] = []

    def add(self, data: bytes) -> None:
        text = self._decode(data, not data)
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


def run_process(
    argv: Sequence[str],
    command: Command,
    cwd: str,
    on_output: OnOutput,
    stop: Stop,
    *,
    kept: bool = True,
    ruleset: int = -1,
) -> Outcome:
    """Run `argv` with the command's environment, input and time limit, and leave no process of it behind.

    A keeper process sees to that, and enters the Landlock `ruleset` if there is one. A program that ends its
    own descendants when its process group is killed, as bubblewrap does, need not be `kept`.
    """
    with ExitStack() as stack:
        woken = stack.enter_context(stop.descriptor())
        passed: list[int] = []
        if kept:
            watched, held = os.pipe()
            stack.callback(os.close, watched)
            lifeline = stack.enter_context(os.fdopen(held, "wb", 0))
            passed = [fd for fd in (watched, ruleset) if fd >= 0]
            argv = [*_KEEPER, "keep", str(watched), str(ruleset), *argv]
        started = time.monotonic()
        try:
            process = subprocess.Popen(
                argv,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                env=command.env,
                pass_fds=passed,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise JumarError(f"Could not start {command.argv[0]}: {error}.") from error
        out, err = _Stream(on_output, False), _Stream(on_output, True)
        with process:
            cut = "interrupted"
            try:
                cut = _pump(process, command, out, err, woken)
            finally:
                if cut and kept:
                    lifeline.close()
                elif cut:
                    keeper.kill(-process.pid)
        seconds = time.monotonic() - started
    if cut == "stop":
        stop.check()
    hints = {
        "time": f"It was ended at its time limit of {command.timeout:g} s.",
        "size": f"It was ended for printing more than {OUTPUT_LIMIT // 10**6} MB; make it print less.",
    }
    code = 137 if cut else process.returncode
    return Outcome(code, out.whole(), err.whole(), seconds, cut == "time", hints.get(cut, ""))


def _pump(process: subprocess.Popen[bytes], command: Command, out: _Stream, err: _Stream, woken: int) -> str:
    """Move input and output until the tree has ended, or say why it must be cut short."""
    deadline = time.monotonic() + command.timeout
    stdin, stdout, stderr = cast("list[IO[bytes]]", [process.stdin, process.stdout, process.stderr])
    streams = {stdout.fileno(): out, stderr.fileno(): err}
    unsent, size = memoryview(command.stdin.encode(errors="replace")), 0
    os.set_blocking(stdin.fileno(), False)
    with selectors.PollSelector() as selector:
        selector.register(stdin.fileno(), selectors.EVENT_WRITE)
        for fd in (woken, *streams):
            selector.register(fd, selectors.EVENT_READ)
        while streams:
            if (left := deadline - time.monotonic()) <= 0:
                return "time"
            ready = selector.select(min(left, _PARTIAL_LINE_WAIT if out.partial or err.partial else 3600))
            if not ready:
                out.flush()
                err.flush()
            for fd in (key.fd for key, _ in ready):
                if fd == woken:
                    return "stop"
                if fd in streams:
                    streams[fd].add(data := os.read(fd, 65536))
                    if (size := size + len(data)) > OUTPUT_LIMIT:
                        return "size"
                    if not data:
                        selector.unregister(fd)
                        del streams[fd]
                    continue
                sent = len(unsent)
                with suppress(BrokenPipeError):
                    sent = os.write(fd, unsent)
                if not (unsent := unsent[sent:]):
                    selector.unregister(fd)
                    stdin.close()
    return ""


_wardens: dict[str, subprocess.Popen[bytes]] = {}
_wardens_lock = threading.Lock()


def _project_mark(project: Project) -> str:
    return f"{zlib.crc32(os.fsencode(project.trees)):08x}-"


def owner_mark(project: Project) -> str:
    """The mark that this process puts in its commands' environment.

    The first call starts a shell that waits for this process to die and then sweeps that mark. It closes the
    moment between starting bubblewrap and bubblewrap tying its life to ours.
    """
    process = f"{os.getpid()}."
    with _wardens_lock:
        if not _wardens:
            atexit.register(_dismiss_wardens)
        if (mark := _project_mark(project) + process) not in _wardens:
            argv = ["/bin/sh", "-c", 'read _; exec "$@"', "warden", *_KEEPER, "sweep", mark]
            null = subprocess.DEVNULL
            _wardens[mark] = subprocess.Popen(
                argv, stdin=subprocess.PIPE, stdout=null, stderr=null, cwd="/", start_new_session=True
            )
    return mark


def _dismiss_wardens() -> None:
    for warden in _wardens.values():
        with warden:
            warden.kill()


def sweep(project: Project) -> None:
    """End whatever a dead engine of this project left running."""
    prefix = _project_mark(project)
    for owner in set(keeper.marked(prefix).values()):
        if not _alive(owner.rstrip(".")):
            keeper.sweep(prefix + owner)


def _alive(pid: str) -> bool:
    import psutil

    try:
        return bool(psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE)
    except (psutil.NoSuchProcess, ValueError):
        return False
