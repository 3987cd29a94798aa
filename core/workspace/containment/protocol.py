"""What a command may touch, said once, and what a back end does to hold it to that."""

import os
import tempfile
from contextlib import closing
from typing import Any, Protocol

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.workspace.processes import Command, Launch, NoSandbox, Stop, run_under
from jumar.core.workspace.processes.reaper import Reaper

TEMP = "/tmp"


class SandboxAccess(Struct, frozen=True, kw_only=True):
    """One command's view of the machine. All else is read-only. Of two nested paths, the inner one rules."""

    work: str
    """The folder that holds the command's files."""
    seen_at: str
    """Where a back end that can move folders shows `work`."""
    cwd: str
    temp: str
    read_only: bool = False
    writable: list[str] = []
    readable: list[str] = []
    denied: list[str] = []
    """Neither read nor written. The home folder is one, with readable and writable paths inside it."""
    sockets: list[str] = []
    """The session's sockets, and folders of them."""
    links: dict[str, str] = {}
    """Place -> the real path that shows there. It is writable only if that path is."""
    symlinks: list[str] = []
    """Links in denied folders that lie on the way to the paths above, and must go on resolving."""


class Sandbox(Protocol):
    """A back end."""

    moves: bool
    """Whether it shows `work` at `seen_at`, `temp` at /tmp and `links` at their places. If not, paths are real."""

    def obstacle(self) -> str:
        """Nothing if it passes a `trial` on this machine, else a sentence with the cause and the next step."""

    def launch(self, access: SandboxAccess, command: Command) -> Launch: ...


def trial(sandbox: Sandbox, script: str = ":", *arguments: str, **limits: Any) -> str:
    """Run a script as any command would be run. Returns the error, or whatever the script has printed."""
    command = Command(("/bin/sh", "-c", script, *arguments), {"PATH": os.environ.get("PATH", "")})
    with tempfile.TemporaryDirectory(prefix="jumar-") as folder, closing(Reaper()) as reaper:
        work, temp, seen = (os.path.realpath(tempfile.mkdtemp(dir=folder)) for _ in range(3))
        seen = seen if sandbox.moves else work
        try:
            access = SandboxAccess(work=work, seen_at=seen, cwd=seen, temp=temp, **limits)
            outcome = run_under(reaper, sandbox.launch(access, command), lambda *_: None, Stop())
        except NoSandbox as error:
            return error.cause
        except (JumarError, OSError) as error:
            return str(error)
    if outcome.ok and not outcome.stdout:
        return ""
    return outcome.tail(200).removeprefix("/bin/sh: ") or f"exit code {outcome.code}"
