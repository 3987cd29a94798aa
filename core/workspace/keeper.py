"""Two small programs that outlive a killed engine just long enough to end what it started.

They run as `python -I -S keeper.py ...`, so they start fast and import the standard library only.

    keep LIFELINE RULESET ARGV...   run ARGV, then end all its descendants; at once if LIFELINE closes
    sweep MARK                      end every process that carries this mark in its environment
"""

import _thread
import os
import sys

OWNER = "JUMAR_OWNER"
_KILL, _DEFAULT_SIGNALS = 9, (1, 2, 13, 25)  # importing `signal` would double the start-up time
_DROP_CAPABILITY, _SUBREAPER, _NO_NEW_PRIVILEGES, _AMBIENT, _CLEAR_ALL = 24, 36, 38, 47, 4
_RESTRICT_SELF = 446


def kill(pid: int) -> None:
    try:  # noqa: SIM105 (contextlib is slow to import)
        os.kill(pid, _KILL)
    except OSError:
        pass


def _each_process(name: str) -> list[tuple[int, bytes]]:
    """One file of every process in /proc, where it can be read."""
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()):
        try:
            with open(f"/proc/{pid}/{name}", "rb") as file:
                found.append((int(pid), file.read()))
        except OSError:
            continue
    return found


def marked(prefix: str) -> dict[int, str]:
    """The processes whose owner's mark starts so, with the rest of that mark."""
    start = f"\0{OWNER}={prefix}".encode()
    split = ((pid, (b"\0" + environ).partition(start)) for pid, environ in _each_process("environ"))
    return {pid: rest.partition(b"\0")[0].decode(errors="replace") for pid, (_, hit, rest) in split if hit}


def sweep(mark: str) -> None:
    for _ in range(100):  # a process may fork while its parent is being ended
        # A keeper is left to finish: it alone knows the descendants that have cleared their environment.
        keepers = {pid for pid, argv in _each_process("cmdline") if b"keeper.py\0keep\0" in argv}
        if not (found := marked(mark).keys() - keepers):
            return
        for pid in found:
            kill(pid)


def _confine(ruleset: int) -> None:
    """Enter the Landlock ruleset, without the capabilities that would let root step around it."""
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)
    for capability in range(64):
        libc.prctl(_DROP_CAPABILITY, capability, 0, 0, 0)
    libc.prctl(_AMBIENT, _CLEAR_ALL, 0, 0, 0)
    if libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0) or libc.syscall(_RESTRICT_SELF, ruleset, 0):
        raise OSError(ctypes.get_errno(), "Landlock refused to contain it")
    os.close(ruleset)


def _become(argv: list[str], ruleset: int) -> None:
    import _signal  # type: ignore[import-not-found]

    try:
        os.setsid()
        for number in _DEFAULT_SIGNALS:
            _signal.signal(number, _signal.SIG_DFL)
        if ruleset >= 0:
            _confine(ruleset)
        os.execvp(argv[0], argv)
    except OSError as error:
        os.write(2, os.fsencode(f"{argv[0]}: {error.strerror}\n"))
        os._exit(127 if isinstance(error, FileNotFoundError) else 126)


def _end_descendants() -> None:
    """As a subreaper this process inherits every orphan, so ending children until none is left ends all."""
    me = str(os.getpid()).encode()
    try:
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for pid, stat in _each_process("stat"):
                    if stat.rpartition(b")")[2].split()[1:2] == [me]:
                        kill(pid)
                os.wait()
    except ChildProcessError:
        return


def _watch(lifeline: int, child: int) -> None:
    os.read(lifeline, 1)
    kill(child)


def keep(lifeline: int, ruleset: int, argv: list[str]) -> int:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_SUBREAPER, 1, 0, 0, 0)
    os.set_inheritable(lifeline, False)
    child = os.fork()
    if not child:
        _become(argv, ruleset)
    _thread.start_new_thread(_watch, (lifeline, child))
    while (ended := os.wait())[0] != child:
        pass
    kill(-child)
    _end_descendants()
    code = os.waitstatus_to_exitcode(ended[1])
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    if sys.argv[1] == "keep":
        os._exit(keep(int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:]))
    sweep(sys.argv[2])
