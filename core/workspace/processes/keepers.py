"""The engine's side of a keeper, and ending what is left where a keeper was killed along with its engine."""

import marshal
import os
import socket
import subprocess
import sys
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.workspace.processes.keeper import CODE, STALE, each_process, kill

if TYPE_CHECKING:
    from landlockpy import Ruleset

OWNER = "JUMAR_OWNER"
SCRIPT = os.path.join(os.path.dirname(__file__), "keeper.py")
BARE = [sys.executable, "-I", "-S", SCRIPT]


class Rules(Struct, frozen=True):
    """A Landlock ruleset, and the other arguments of the keeper's Guard."""

    ruleset: "Ruleset"
    guard: tuple[Any, ...]


class Keeper:
    """A keeper process. It serves command after command, for as long as they need the same sandbox."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def runs_as(self, argv: Sequence[str]) -> bool:
        return bool(self._process and self._process.args == argv)

    def start(self, argv: Sequence[str]) -> None:
        self.close()
        self.channel, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                argv,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd="/",
                env={name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"},
                start_new_session=True,
            )

    def send(
        self, argv: Sequence[str], env: Mapping[str, str], cwd: str, streams: list[int], rules: Rules | None
    ) -> None:
        if "\0" in "".join((*argv, *env, *env.values())):
            raise JumarError(f"Could not start {argv[0]}: its command or environment holds a NUL character.")
        variables = {os.fsencode(name): os.fsencode(value) for name, value in env.items() if name}
        request = marshal.dumps((list(map(os.fsencode, argv)), variables, cwd, rules.guard if rules else ()))
        with suppress(ConnectionError):  # `code` tells
            socket.send_fds(
                self.channel, [CODE.pack(len(request))], streams + ([rules.ruleset.fileno()] if rules else [])
            )
            self.channel.sendall(request)

    def code(self) -> int:
        """The exit code of the command that was sent, or STALE if the keeper did not take it."""
        try:
            reply = self.channel.recv(CODE.size)
        except ConnectionError:  # it died with the request unread
            return STALE
        if not reply:
            self.close()
        return CODE.unpack(reply)[0] if reply else 137

    def close(self) -> str:
        """End the keeper, and with it its command. Returns what it or its sandbox had to complain of."""
        process, self._process = self._process, None
        if not process:
            return ""
        self.channel.close()
        return process.communicate()[1].decode(errors="replace").strip()


def mark(trees: Path, pid: int | str) -> str:
    """What an engine puts in its commands' environment."""
    return f"{zlib.crc32(os.fsencode(trees)):08x}-{pid}"


def end_orphans(trees: Path) -> None:
    """End every process that carries the mark of a dead engine of this project."""
    start = f"\0{OWNER}={mark(trees, '')}".encode()
    for _ in range(100):  # a process may fork while its parent is being ended
        split = ((pid, (b"\0" + environ).partition(start)) for pid, environ in each_process("environ"))
        orphans = [pid for pid, (_, found, rest) in split if found and not _alive(rest.partition(b"\0")[0])]
        if not orphans:
            return
        for pid in orphans:
            kill(pid)


def _alive(pid: bytes) -> bool:
    try:
        return b") Z " not in Path(f"/proc/{int(pid)}/stat").read_bytes()
    except (OSError, ValueError):
        return False
