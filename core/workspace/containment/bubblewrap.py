"""Containment by namespaces: the worktree appears at the project's own path, and /tmp is private.

Making a sandbox costs more than a quick command, so one serves until a command needs other mounts.
"""

import os
import re
import shutil
import sys
from functools import cache

from jumar.core.workspace.containment import sockets
from jumar.core.workspace.containment.caches import CACHES
from jumar.core.workspace.containment.protocol import TEMP, SandboxAccess, trial
from jumar.core.workspace.devices import gpu_devices
from jumar.core.workspace.paths import is_covered, text_or_empty, within, within_any
from jumar.core.workspace.processes import Command, Launch
from jumar.core.workspace.processes.reaper import SCRIPT

Mounts = dict[str, tuple[str, ...]]
"""Place -> the option that mounts something there, and its source."""

# There is no --new-session, as bubblewrap starts without a terminal, and no --die-with-parent, as the sandbox
# ends with its reaper.
_BASE = (
    *("--ro-bind", "/", "/", "--dev", "/dev", "--tmpfs", "/dev/shm", "--proc", "/proc"),
    *("--unshare-pid", "--as-pid-1", "--cap-drop", "ALL"),
)
_CONTAINER = ("/.dockerenv", "/run/.containerenv")
_VEIL = ("--tmpfs",)
_SCRIPTS = (".sh", ".py", ".js")
_UNDER_TEMP = re.compile(r"(?<![\w.~-])/tmp/[\w.@+-]+")
_REDIRECTED = re.compile(r"(?:>|\btee|\s-o)\s*[\"']?(/tmp/[\w.@+-]+)(?![\w.@+/-])")


class Bubblewrap:
    moves = True

    def obstacle(self) -> str:
        if sys.platform != "linux":
            return "bubblewrap needs Linux."
        if not _program():
            return "bubblewrap is not installed: install your system's `bubblewrap` package."
        return f"bubblewrap does not start ({error}): {_remedy()}." if (error := trial(self)) else ""

    def launch(self, access: SandboxAccess, command: Command) -> Launch:
        mounts = _mounts(access, command)
        points = [place.removeprefix(f"{TEMP}/") for place in mounts if place.startswith(f"{TEMP}/")]
        return Launch(command, access.cwd, _command_line(mounts), mount_points=points)


def _remedy() -> str:
    """What lets bubblewrap make its namespaces, going by what forbids them here."""
    if any(map(os.path.exists, _CONTAINER)):
        return (
            "start this container with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
            "--security-opt systempaths=unconfined`"
        )
    if text_or_empty("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").strip() == "1":
        return (
            "AppArmor forbids it, so load the `bwrap-userns-restrict` profile of Ubuntu's `apparmor-profiles`"
        )
    return "allow user namespaces (the sysctls `user.max_user_namespaces` and `kernel.unprivileged_userns_clone`)"


@cache
def _program() -> str:
    return shutil.which("bwrap") or ""


@cache
def _reaper() -> list[str]:
    """Python and the reaper get places of their own: both may lie in the checkout, which is covered."""
    prefix, python = os.path.realpath(sys.base_prefix), os.path.realpath(getattr(sys, "_base_executable"))  # noqa: B009
    if within(python, prefix) and prefix not in ("/", "/usr"):
        python = f"/dev/.python{python.removeprefix(prefix)}"
    mounts = ["--ro-bind", prefix, "/dev/.python", "--ro-bind", SCRIPT, "/dev/.reaper"]
    return [*mounts, "--remount-ro", "/dev", "--", python, "-I", "-S", "/dev/.reaper"]


def _command_line(mounts: Mounts) -> list[str]:
    """The command line of a reaper among these mounts. They go from the outside in, so the inner one rules."""
    places = sorted(mounts)
    # A write to a veiled folder must fail, not vanish.
    sealed = (word for place in places if mounts[place] == _VEIL for word in ("--remount-ro", place))
    mounted = (word for place in places for word in (*mounts[place], place))
    return [_program(), *_BASE, *mounted, *sealed, *_reaper()]


def _mounts(access: SandboxAccess, command: Command) -> Mounts:
    writable = set(access.writable)
    found: Mounts = {TEMP: ("--bind", access.temp)}
    found |= {path: ("--dev-bind", path) for path in gpu_devices()}
    named = _named_in_temp(access, command).difference(access.denied)
    shown = {path for path in named if not within_any(path, writable)}
    found |= {path: ("--ro-bind-try", path) for path in shown}
    outside = [*access.sockets, *sockets.others()]
    opened = {*writable, *access.readable}
    veiled = [
        path
        for path in outside
        if not within_any(path, (access.seen_at, *(each for each in outside if each != path)))
        and not (path in writable or (path not in access.sockets and within_any(path, writable)))
    ]
    closed = {TEMP, *veiled, *access.denied}

    def shows(path: str) -> bool:
        """Whether the innermost mount around a path is of real files."""
        return not is_covered(os.path.dirname(path), closed, {*opened, *{*shown, *access.links} - closed})

    for path in closed - {TEMP}:
        if shows(path) or (os.path.dirname(path) == TEMP and path in access.denied and os.path.isdir(path)):
            found[path] = _VEIL if os.path.isdir(path) else ("--ro-bind", os.devnull)
    found |= {path: ("--symlink", os.readlink(path)) for path in access.symlinks if not shows(path)}
    # Version managers keep programs in the session's runtime folder.
    programs = (path for path in command.env.get("PATH", "").split(":") if within_any(path, veiled))
    found |= {path: ("--ro-bind-try", path) for path in programs}
    found |= {path: ("--ro-bind-try", path) for path in access.readable}
    found |= {path: ("--bind-try", path) for path in writable}
    found[access.work] = ("--symlink", access.seen_at)
    found[access.seen_at] = ("--ro-bind" if access.read_only else "--bind", access.work)
    for place, source in access.links.items():
        found[place] = ("--bind" if source in writable else "--ro-bind", source)
    return found


def _named_in_temp(access: SandboxAccess, command: Command) -> set[str]:
    """The entries of the real /tmp that the command is seen to need. They show, read-only, in its own."""
    words = (*command.argv, *command.env.values(), sys.prefix, sys.base_prefix, *access.writable)
    text = "\n".join(word for word in words if f"{TEMP}/" in word)
    scripts = (path for path in _UNDER_TEMP.findall(" ".join(command.argv)) if path.endswith(_SCRIPTS))
    text = "\n".join((text, *map(text_or_empty, scripts)))  # a script in /tmp may need its neighbours
    named = set(_UNDER_TEMP.findall(text)) - set(_REDIRECTED.findall(text))
    named.update(f"{TEMP}/{path.split('/')[2]}" for path in access.denied if path.startswith(f"{TEMP}/"))
    own = {"", ".", "..", CACHES, *(f".{name}" for name in command.files)}
    return {path for path in named if os.path.basename(path) not in own and os.path.exists(path)}
