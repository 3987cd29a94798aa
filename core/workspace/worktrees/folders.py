"""A folder in which commands run contained."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.workspace.containment import sockets
from jumar.core.workspace.containment.caches import Caches
from jumar.core.workspace.containment.protocol import TEMP, SandboxAccess
from jumar.core.workspace.containment.sandbox import BACKENDS, containment
from jumar.core.workspace.paths import empty, inside, matcher, remove, walk, within_any, write_new
from jumar.core.workspace.processes import Command, Launch, NoSandbox, OnOutput, Outcome, Stop, run_under
from jumar.core.workspace.processes.reaper import Reaper
from jumar.core.workspace.processes.trees import OWNER, mark
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees.config import WorktreeConfig
from jumar.core.workspace.worktrees.diagnose import hint
from jumar.core.workspace.worktrees.links import SandboxPaths
from jumar.core.workspace.worktrees.view import View

_LONGEST_TEMP = 50
# The variables that lead to the operator's session or repository.
_DROPPED = re.compile(
    r"TMUX(_PANE)?|STY|SSH_(AUTH_SOCK|AGENT_PID)|GPG_AGENT_INFO|DBUS_SESSION_BUS_ADDRESS|OLDPWD"
    r"|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)"
    # These would share compiled code between commits.
    r"|PYTHONPYCACHEPREFIX|CARGO_(BUILD_)?TARGET_DIR"
)


class Folder:
    """Plain files, from which the project's checkout, its git data and jumar's store cannot be read."""

    def __init__(self, project: Project, slot: str, config: WorktreeConfig, reaper: Reaper) -> None:
        self.project, self.slot, self.config, self._reaper = project, slot, config, reaper
        self.work = f"{slot}/work"
        self.path = Path(self.work)
        self.containment = containment(config.sandbox)
        self._sandbox = BACKENDS[self.containment] if self.containment else None
        self._moves = bool(self._sandbox and self._sandbox.moves)
        self.places = SandboxPaths(project, config)
        self.caches = Caches(f"{project.trees}/caches-{self.containment}", f"{slot}/caches")
        self.index_logins = False
        """Whether commands may read the logins of package indexes, as the operator's own set-up does."""
        self.shareable = False
        """Whether the last command ended well and saw nothing hidden, so that its downloads may be kept."""

    def read(self, relative: str) -> bytes:
        """A regular file's bytes. FileNotFoundError if there is none."""
        path = inside(self.work, str(self.path / relative))
        if not os.path.isfile(path):  # reading a named pipe would never end
            raise FileNotFoundError(f"{relative} is not a file")
        return Path(path).read_bytes()

    def write(self, relative: str, data: bytes) -> None:
        path = Path(inside(self.work, str(self.path / relative)))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.is_file():
                path.unlink(missing_ok=True)
            path.write_bytes(data)
        except OSError as error:
            raise JumarError(f"Could not write {relative}: {error.strerror}.") from error

    def files(self, globs: Sequence[str]) -> list[str]:
        """The regular files that match, ignored ones too."""
        match = matcher(globs)
        entries = walk(inside(self.work, str(self.path))) if globs and self.path.is_dir() else ()
        found = (name for name, entry in entries if entry.is_file(follow_symlinks=False) and name != ".git")
        return sorted(filter(match, found))

    def run(self, command: Command, on_output: OnOutput, stop: Stop) -> Outcome:
        self.shareable = False
        access, command = self._prepare(command)
        try:
            outcome = self._run(access, command, on_output, stop)
        except NoSandbox:  # as when a socket goes just as it is being covered
            outcome = self._run(access, command, on_output, stop)
        self.shareable = outcome.ok and not command.sees_hidden
        if outcome.hint or not self.containment:
            return outcome
        advice = hint(outcome, self.project, access, command, moved=self._moves)
        if advice and outcome.ok:  # nobody will read its tail
            on_output(f"\njumar: {advice}\n", True)
        return replace(outcome, hint=advice)

    def _run(self, access: SandboxAccess, command: Command, on_output: OnOutput, stop: Stop) -> Outcome:
        points: list[str] = []
        try:
            with _short(command.env["TMPDIR"]) as temp:
                command = replace(command, env=command.env | {"TMPDIR": temp})
                os.makedirs(access.temp, 0o700, exist_ok=True)
                launch = (
                    self._sandbox.launch(access, command) if self._sandbox else Launch(command, access.cwd)
                )
                points = launch.mount_points
                empty(access.temp, points if self._reaper.runs_as(launch.reaper) else ())
                for name, text in command.files.items():
                    write_new(f"{access.temp}/.{name}", text)
                return run_under(self._reaper, launch, on_output, stop)
        finally:
            with suppress(OSError):  # the next run tries again, and fails aloud
                empty(access.temp, points)

    def _prepare(self, command: Command) -> tuple[SandboxAccess, Command]:
        temp = f"{self.slot}/tmp"
        seen_temp = TEMP if self._moves else temp
        access = SandboxAccess(work=self.work, seen_at=self.work, cwd=str(self.path), temp=temp)
        access = replace(access, read_only=command.read_only, sockets=sockets.of_session(command.env))
        env = {name: value for name, value in command.env.items() if not _DROPPED.fullmatch(name)}
        command = replace(command, env=env)
        if self.containment:
            view = View(self.project, self.places, command, self.caches, seen_temp)
            access, command = view.apply(access, logins=self.index_logins)
        access, command = self._add_mounts(access, command)
        own = {"PWD": access.cwd, "TMPDIR": seen_temp, OWNER: mark(self.project.trees, os.getpid())}
        own |= {name: f"{seen_temp}/.{name}" for name in command.files}
        return access, replace(command, env=command.env | own)

    def _add_mounts(self, access: SandboxAccess, command: Command) -> tuple[SandboxAccess, Command]:
        """Add what this kind of folder shows of the project: here, only the programs installed in it."""
        programs = [path for path in self.places.installed() if not within_any(path, self.places.hidden)]
        return replace(access, readable=access.readable + programs), command


@contextmanager
def _short(folder: str) -> Iterator[str]:
    """A name for a folder that leaves room for a socket's, such as multiprocessing makes: 107 bytes in all."""
    if len(os.fsencode(folder)) <= _LONGEST_TEMP:
        yield folder
        return
    os.symlink(folder, alias := f"/tmp/jumar-{os.urandom(6).hex()}")
    try:
        yield alias
    finally:
        remove(alias)
