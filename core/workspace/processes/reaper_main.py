"""A small program that runs commands one at a time, and ends all that each has started.

Its standard input is a socket that brings requests, each with the command's three streams. When that closes, as
it does when the engine dies, the command is ended and the reaper exits.

On Linux it runs as `python -I -S reaper_main.py`, so it starts fast, and it is one file because bubblewrap mounts it
as the sandbox's first process. `Confinement` and `Subreaper` hold all that only Linux has. Other systems start
portable_reaper.py, which uses `serve` alone.
"""

import ctypes
import marshal
import os
import select
import signal
import socket
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

REAPER = "JUMAR_REAPER"  # the variable that marks the commands of one reaper
STALE = -1  # in place of an exit code: the sandbox is not as it was made, and nothing was run
BUSY_WAIT = 10  # seconds for which a busy command is spared
CODE = struct.Struct("i")
_LIBC = ctypes.CDLL(None, use_errno=True)
_DUMPABLE, _DROP_CAPABILITY, _SUBREAPER, _NO_NEW_PRIVILEGES, _AMBIENT, _CLEAR_ALL = 4, 24, 36, 38, 47, 4
_RESTRICT_SELF, _SET_FILTER, _WITH_LISTENER = 446, 1, 8 | 32
_RECEIVE, _SEND, _CARRY_ON, _REFUSED, _CWD, _NO_FOLLOW = 0xC0502100, 0xC0182101, 1, -13, -100, 0x100


def kill(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)


class Confinement:
    """Landlock, and a check on the calls that Landlock lets by: seccomp holds each until `answer` has judged it."""

    def __init__(
        self,
        ruleset: int,
        seccomp: int,
        program: bytes,
        calls: dict[int, str],
        free: list[str],
        barred: list[str],
    ) -> None:
        self._ruleset, self._seccomp, self._program, self._calls = ruleset, seccomp, program, calls
        self._free, self._barred = (tuple(f"{path}/" for path in paths) for paths in (free, barred))
        self.listener = -1

    def enter(self) -> None:
        """Confine this thread and what it starts, without the capabilities that would let root step around."""
        for capability in range(64):
            if _LIBC.prctl(_DROP_CAPABILITY, capability, 0, 0, 0):
                break  # past the last one, or an ordinary user
        _LIBC.prctl(_AMBIENT, _CLEAR_ALL, 0, 0, 0)
        if _LIBC.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0) or _LIBC.syscall(_RESTRICT_SELF, self._ruleset, 0):
            raise OSError(0, f"Landlock refused ({os.strerror(ctypes.get_errno())})")
        program = ctypes.create_string_buffer(self._program)
        header = struct.pack("HP", len(self._program) // 8, ctypes.addressof(program))
        self.listener = _LIBC.syscall(self._seccomp, _SET_FILTER, _WITH_LISTENER, header)
        if self.listener < 0:
            raise OSError(0, f"seccomp refused ({os.strerror(ctypes.get_errno())})")

    def answer(self) -> None:
        notice = ctypes.create_string_buffer(80)
        if _LIBC.ioctl(self.listener, ctypes.c_ulong(_RECEIVE), notice):
            return  # the caller has died
        number, pid, call, *arguments = struct.unpack_from("=QI4xi12x4Q", notice)
        try:
            verdict = (0, _CARRY_ON) if self._allows(pid, self._calls[call], arguments) else (_REFUSED, 0)
        except OSError:  # the path has changed, or the caller died, while it was looked at
            verdict = (_REFUSED, 0)
        _LIBC.ioctl(self.listener, ctypes.c_ulong(_SEND), struct.pack("=QqiI", number, 0, *verdict))

    def _allows(self, pid: int, call: str, arguments: list[int]) -> bool:
        folder, size = ctypes.c_int(arguments[0]).value if "chmodat" in call else _CWD, arguments[2]
        try:
            with open(f"/proc/{pid}/mem", "rb", 0) as memory:
                data = os.pread(memory.fileno(), 4096, arguments[call != "chmod"])
        except (OSError, OverflowError):  # it hides its memory: let by only what has an IP address's size
            return call != "connect" or size in (16, 28, 128)
        if call == "connect":
            if int.from_bytes(data[:2], sys.byteorder) != socket.AF_UNIX or data[2:3] == b"\0":
                return True
            data = data[2:size]
        name = os.fsdecode(data.partition(b"\0")[0])
        for own in ("/proc/self/", "/proc/thread-self/"):
            name = name.replace(own, f"/proc/{pid}/")
        path = os.path.join(f"/proc/{pid}/cwd" if folder == _CWD else f"/proc/{pid}/fd/{folder}", name)
        on_link = call == "chmodat2" and arguments[3] & _NO_FOLLOW and os.path.islink(path)
        if on_link or not os.path.exists(path):
            return True  # the kernel refuses both, with the error that the caller expects
        real = f"{os.path.realpath(path)}/"
        return real.startswith(self._free) and not real.startswith(self._barred)


def _spawn(
    argv: list[bytes], env: dict[bytes, bytes], cwd: str, streams: list[int], confinement: Confinement | None
) -> int:
    """The command's pid. Confinement cannot be undone, so a thread that is then dropped starts the command."""
    result: list[int | Exception] = []

    def spawn() -> None:
        try:
            os.chdir(cwd)
            os.putenv("PATH", env.get(b"PATH", os.defpath))
            if confinement:
                confinement.enter()
            actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
            ignored = (signal.SIGHUP, signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ)
            result.append(
                os.posix_spawnp(argv[0], argv, env, file_actions=actions, setpgroup=0, setsigdef=ignored)
            )
        except Exception as error:  # raised again by the thread that waits
            result.append(error)

    if confinement:
        (thread := threading.Thread(target=spawn)).start()
        thread.join()
    else:  # a sandbox that dies with its parent would die with the thread
        spawn()
    if isinstance(result[0], Exception):
        raise result[0]
    return result[0]


def _wait(child: int, signals: int, confinement: Confinement | None, busy: str) -> int:
    """The child's exit code. If the engine hangs up, it is ended as soon as the file `busy` does not exist."""
    deadline = None
    watched = select.poll()
    for descriptor in (0, signals, *([confinement.listener] if confinement else [])):
        watched.register(descriptor, select.POLLIN)
    while True:
        for descriptor, event in watched.poll(50 if deadline else None):
            if descriptor == signals:
                os.read(signals, 4096)
            elif descriptor == 0:
                deadline = time.monotonic() + BUSY_WAIT
                watched.unregister(0)
            elif confinement and event & select.POLLIN:
                confinement.answer()
            else:
                watched.unregister(descriptor)
        if deadline and not (os.path.exists(busy) and time.monotonic() < deadline):
            kill(child)
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == child:
                code = os.waitstatus_to_exitcode(ended[1])
                return code if code >= 0 else 128 - code


class Subreaper:
    """Makes this process inherit every orphan of its commands, so ending children until none is left ends all."""

    def __init__(self) -> None:
        _LIBC.prctl(_SUBREAPER, 1, 0, 0, 0)
        _LIBC.prctl(_DUMPABLE, 0, 0, 0, 0)  # so that no command can read or steer it

    def end_tree(self, child: int) -> None:
        kill(-1 if os.getpid() == 1 else -child)  # the whole sandbox, or the command's group
        with suppress(ChildProcessError):
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    for pid in self._children():
                        kill(pid)
                    os.wait()

    def sandbox(self) -> object:
        """What could set a used sandbox apart from a new one: its mounts, which follow the host's, and /dev/shm."""
        if os.getpid() != 1:
            return None
        with open("/proc/self/mountinfo", "rb") as mounts:
            return mounts.read(), (memory := os.stat("/dev/shm")).st_mode, memory.st_size

    def _children(self) -> Iterator[int]:
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError), open(f"/proc/{pid}/stat", "rb") as stat:
                if stat.read().rpartition(b")")[2].split()[1:2] == [b"%d" % os.getpid()]:
                    yield int(pid)


def _run(request: bytes, descriptors: list[int], signals: int, end_tree: Callable[[int], None]) -> int:
    argv, env, cwd, busy, rules = marshal.loads(request)
    confinement = Confinement(descriptors[-1], *rules) if rules else None
    try:
        child = _spawn(argv, env, cwd, descriptors[:3], confinement)
    except OSError as error:
        os.write(descriptors[2], os.fsencode(error.filename or argv[0]) + f": {error.strerror}\n".encode())
        code = 127 if isinstance(error, FileNotFoundError) else 126
    else:
        try:
            code = _wait(child, signals, confinement, busy)
        finally:
            end_tree(child)
    if confinement and confinement.listener >= 0:
        os.close(confinement.listener)
    return code


def serve(end_tree: Callable[[int], None], sandbox: Callable[[], object] = lambda: None) -> None:
    """Run commands until the engine hangs up. None is run once `sandbox` gives a new answer."""
    signals, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    channel, made = socket.socket(fileno=0), sandbox()
    with suppress(ConnectionError, EOFError):  # the engine has gone
        while (message := socket.recv_fds(channel, CODE.size, 8))[0]:
            descriptors = message[1]
            for descriptor in descriptors:
                os.set_inheritable(descriptor, False)
            request = channel.recv(CODE.unpack(message[0])[0], socket.MSG_WAITALL)
            code = _run(request, descriptors, signals, end_tree) if sandbox() == made else STALE
            for descriptor in descriptors:
                os.close(descriptor)
            channel.send(CODE.pack(code))


if __name__ == "__main__":
    subreaper = Subreaper()
    serve(subreaper.end_tree, subreaper.sandbox)
