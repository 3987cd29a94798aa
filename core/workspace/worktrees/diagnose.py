"""What to set, where a command's output suggests that containment was in its way."""

import os
import re

from jumar.core.workspace.containment import needs
from jumar.core.workspace.containment.protocol import SandboxAccess
from jumar.core.workspace.paths import is_covered, within, within_any
from jumar.core.workspace.processes import Command, Outcome
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees.links import DEPENDENCIES

_READ_ONLY = re.compile(r"read-only file system|EROFS", re.IGNORECASE)
_REFUSED = re.compile(
    f"{_READ_ONLY.pattern}|permission denied|EACCES|resource busy|operation not permitted|EPERM", re.I
)
_MISSING = re.compile(
    r"no such file|not found|ENOENT|cannot open|nonexistent|cannot find|can't open|not exist", re.IGNORECASE
)
_PATH = re.compile(r"[\w.@+/-]*[\w]")
_CLOSED = (
    "A contained command may not read {}: list it under `readable` in jumar.toml, "
    "or under `writable` if it is to be written."
)
_UNWRITABLE = "A contained command may not write to {}: list just what it needs under `writable`."
_WRITE = (
    "A contained command may write, or use a socket, only in its worktree and $TMPDIR: list another place under "
    "`writable` in jumar.toml. Linked folders such as .venv are read-only: to install into one, "
    "set `link = []` and use `setup`."
)
_HOLDOUT = (
    "The holdout may write only in its worktree and $TMPDIR, and not to `writable` places outside the project, "
    "where an agent could read it."
)


def hint(outcome: Outcome, project: Project, access: SandboxAccess, command: Command, *, moved: bool) -> str:
    """`moved` says that the worktree was shown at the checkout's path, with a /tmp of its own."""
    text = f"{outcome.stderr[-4000:]}\n{outcome.stdout[-4000:]}"
    if not (_REFUSED.search(text) or _MISSING.search(text)):
        return ""
    top, work = str(project.top), access.work
    for line in text.splitlines():
        refused, missing = _REFUSED.search(line), _MISSING.search(line)
        named = needs.named(line, command.env.get("HOME", "")) if refused or missing else ()
        for path in named:
            if (refused or not outcome.ok or os.path.exists(path)) and _is_closed(path, project, access):
                is_read = os.path.exists(path) and not _READ_ONLY.search(line)
                return (_CLOSED if is_read else _UNWRITABLE).format(path)
        for word in _PATH.findall(line) if refused or (missing and not outcome.ok) else ():
            path = os.path.normpath(os.path.join(project.root, word))
            if not os.path.exists(path) or within_any(path, (str(project.home), str(project.common))):
                continue
            if within(path, top) and _is_closed(path, project, access):  # a link leads there
                return _CLOSED.format(os.path.realpath(path))
            linked = not DEPENDENCIES.keys().isdisjoint(path.split("/"))  # it may show by a mount alone
            is_absent = within(path, top) and not os.path.lexists(work + path.removeprefix(top))
            if missing and is_absent and not linked:
                cure = "" if needs.CREDENTIAL_FILE.fullmatch(os.path.basename(path)) else "commit it, or "
                name = os.path.relpath(path, project.root)
                return f"{name} is in your checkout but not in the commit: {cure}list it under `link`."
            if missing and moved and path.startswith("/tmp/") and not within(path, top):
                return f"A contained command has a /tmp of its own: list {path} under `link` in jumar.toml."
            if refused and not moved and within(path, top) and (word[0] == "/" or os.path.isfile(path)):
                return (
                    f"Under Landlock a command cannot reach your checkout ({path}): keep absolute paths out of "
                    "scripts, set PYTHONPATH for an editable install, or install bubblewrap. " + _WRITE
                )
    if not _REFUSED.search(text):
        return ""
    return _HOLDOUT if command.sees_hidden else _WRITE


def _is_closed(path: str, project: Project, access: SandboxAccess) -> bool:
    """Whether a path, or the folder that it was to be made in, exists where `readable` would open it."""
    real = os.path.realpath(path)
    folder = os.path.dirname(real)
    if within_any(real, map(str, (project.home, project.top, project.common))):
        return False
    if not (os.path.exists(real) or (os.path.isdir(folder) and folder not in access.denied)):
        return False
    return is_covered(real, access.denied, {*access.readable, *access.writable} - {*access.denied})
