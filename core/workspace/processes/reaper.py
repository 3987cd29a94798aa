"""The engine's side of a reaper: the process that starts a folder's commands, and ends all that they leave."""

import marshal
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.text import one_line
from jumar.core.workspace.processes.reaper_main import CODE, REAPER, STALE
from jumar.core.workspace.processes.trees import end_trees, variable

if TYPE_CHECKING:
    from landlockpy import Ruleset

SCRIPT = os.path.join(os.path.dirname(__file__), "reaper_main.py")
PORTABLE = [sys.executable, "-P", "-m", "jumar.core.workspace.processes.portable_reaper"]
BARE = [sys.executable, "-I", "-S", SCRIPT] if sys.platform == "linux" else PORTABLE
"""The command line of a reaper in no sandbox."""
_TO_START_PYTHON = ("LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONUSERBASE", "HOME")


class ReaperDied(JumarError):
    """jumar's own process died while it ran a command, so nothing is known about that command."""


class LandlockRules(Struct, frozen=True):
    """A Landlock ruleset, and the other arguments of the reaper's Confinement."""

    ruleset: "Ruleset"
    checks: tuple[Any, ...]


class Reaper:
    """A reaper process. It serves command after command, for as long as they need the same sandbox."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._mark = os.urandom(8).hex()

    def runs_as(self, argv: Sequence[str]) -> bool:
        return bool(self._process and self._process.args == argv)

    def start(self, argv: Sequence[str]) -> None:
        self.close()
        env = {name: value for name, value in os.environ.items() if name in _TO_START_PYTHON}
        self.channel, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                argv,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd="/",
                env={**env, REAPER: self._mark},
                start_new_session=True,
            )

    def send(
        self,
        argv: Sequence[str],
        env: Mapping[str, str],
        cwd: str,
        busy: str,
        streams: list[int],
        rules: LandlockRules | None,
    ) -> None:
        """`streams` are the command's three, and then any that the reaper only holds open."""
        if "\0" in "".join((*argv, *env, *env.values())):
            raise JumarError(f"Could not start {argv[0]}: its command or environment holds a NUL character.")
        variables = {os.fsencode(name): os.fsencode(value) for name, value in env.items() if name}
        variables[REAPER.encode()] = self._mark.encode()
        checks, ruleset = (rules.checks, [rules.ruleset.fileno()]) if rules else ((), [])
        request = marshal.dumps((list(map(os.fsencode, argv)), variables, cwd, busy, checks))
        with suppress(ConnectionError):  # `code` tells
            socket.send_fds(self.channel, [CODE.pack(len(request))], streams + ruleset)
            self.channel.sendall(request)

    def code(self) -> int:
        """The exit code of the command that was sent, or STALE if the reaper did not take it."""
        try:
            reply = self.channel.recv(CODE.size)
        except ConnectionError:  # it died with the request unread
            return STALE
        if not reply:
            raise ReaperDied(
                f"jumar's own process that runs commands {self.close()}. The command is not at fault: run again."
            )
        return int(CODE.unpack(reply)[0])

    def close(self) -> str:
        """End the reaper, and with it its command. Returns how it or its sandbox ended."""
        process, self._process = self._process, None
        if not process:
            return ""
        self.channel.close()
        said = process.communicate()[1].decode(errors="replace")
        if process.returncode:  # it may have left its command running
            end_trees(lambda each: variable(each, REAPER) == self._mark or os.getsid(each.pid) == process.pid)
        return ending(process.returncode, said)


def ending(code: int, said: str) -> str:
    """How one of jumar's own processes ended, with the last line that it printed: "exited with 1 (...)"."""
    number = -code if code < 0 else code - 128  # a sandbox reports a signal as a shell does
    how = f"exited with {code}"
    if number in set(signal.Signals):
        how = f"was ended by {signal.Signals(number).name}"
    if last := one_line(said.strip().rpartition("\n")[2], 500):
        return f"{how} ({last})"
    return f"{how}, as happens when memory runs out" if number == signal.SIGKILL else how
