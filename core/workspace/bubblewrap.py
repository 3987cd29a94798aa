"""Containment by namespaces: the worktree appears at the project's own path, and /tmp is private."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from jumar.core.workspace.paths import within, within_any
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop, run_process
from jumar.core.workspace.sandbox import Access, gpu_devices

TEMP = "/tmp"
# There is no --new-session: bubblewrap itself starts without a terminal, and its first process must stay in
# our process group, to be ended for certain at any moment.
_BASE = (
    *("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"),
    *("--unshare-pid", "--die-with-parent", "--cap-drop", "ALL"),
)
_UNDER_TEMP = re.compile(r"(?<![\w.~-])/tmp/[\w.@+-]+")
_REDIRECTED = re.compile(r"(?:>|\btee|\s-o)\s*[\"']?(/tmp/[\w.@+-]+)(?![\w.@+/-])")
_SERVICES = (
    "/run/dbus",
    "/run/systemd/private",
    "/run/screen",
    "/run/tmux",
    "/run/docker.sock",
    "/run/containerd",
    "/run/podman",
)


@cache
def _program() -> str:
    return shutil.which("bwrap") or ""


def works() -> bool:
    return (
        bool(_program()) and not subprocess.run([_program(), *_BASE, "true"], capture_output=True).returncode
    )


def run(access: Access, command: Command, sockets: list[str], on_output: OnOutput, stop: Stop) -> Outcome:
    argv = [
        _program(),
        *_BASE,
        *_mounts(access, command, sockets),
        "--chdir",
        access.cwd,
        "--",
        *command.argv,
    ]
    outcome = run_process(argv, command, "/", on_output, stop, kept=False)
    if outcome.code == 1 and outcome.stderr.startswith("bwrap: execvp "):
        missing = "No such file" in outcome.stderr
        return replace(
            outcome, code=127 if missing else 126, stderr=outcome.stderr.removeprefix("bwrap: execvp ")
        )
    return outcome


def session_sockets(env: dict[str, str]) -> list[str]:
    """Where the operator's tmux, ssh-agent and desktop services listen: each would run a command outside."""
    user = os.getuid()
    found = {f"/run/user/{user}", f"{TEMP}/tmux-{user}"}
    for each in (env, os.environ):
        found.update((each.get("TMUX", "").partition(",")[0], each.get("SSH_AUTH_SOCK", "")))
        found.add(each.get("XDG_RUNTIME_DIR", ""))
        for variable, name in (("TMUX_TMPDIR", f"tmux-{user}"), ("HOME", ".ssh/agent")):
            if each.get(variable):
                found.add(f"{each[variable]}/{name}")
    return [os.path.realpath(path) for path in (*found, *_SERVICES) if os.path.exists(path)]


def _mounts(access: Access, command: Command, sockets: list[str]) -> list[str]:
    """Mounts from the outermost path inwards, so that the inner one rules."""
    writable = set(access.writable)
    mounts: dict[str, tuple[str, ...]] = {TEMP: ("--bind", access.temp)}
    mounts |= {path: ("--dev-bind", path) for path in gpu_devices()}
    shown = _named_in_temp(access, command)
    mounts |= {path: ("--ro-bind-try", path) for path in shown if not within_any(path, writable)}
    for path in (*sockets, *access.denied):
        if path != TEMP and (not within(path, TEMP) or within_any(path, shown | writable)):
            mounts[path] = ("--tmpfs",) if os.path.isdir(path) else ("--ro-bind", os.devnull)
    # Version managers keep programs in the session's runtime folder.
    programs = (path for path in command.env.get("PATH", "").split(":") if within_any(path, sockets))
    mounts |= {path: ("--ro-bind-try", path) for path in programs}
    mounts |= {path: ("--bind-try", path) for path in writable}
    mounts |= {path: ("--ro-bind-try", path) for path in access.readable}
    mounts[access.work] = ("--symlink", access.seen_at)
    mounts[access.seen_at] = ("--ro-bind" if access.read_only else "--bind", access.work)
    for place, source in access.links.items():
        mounts[place] = ("--bind" if source in writable else "--ro-bind", source)
    argv = [word for place in sorted(mounts) for word in (*mounts[place], place)]
    # A write to a veiled folder must fail, not vanish.
    veiled = (place for place in access.denied if mounts.get(place) == ("--tmpfs",))
    return argv + [word for place in veiled for word in ("--remount-ro", place)]


def _named_in_temp(access: Access, command: Command) -> set[str]:
    """The entries of the real /tmp that the command is seen to need. They show, read-only, in its own."""

    def candidates() -> Iterator[str]:
        yield from (*command.argv, *command.env.values(), sys.prefix, sys.base_prefix)
        yield from (*access.denied, *access.writable)
        if program := shutil.which(command.argv[0], path=command.env.get("PATH")):
            yield os.path.realpath(program)

    text = "\n".join(candidates())
    named = set(_UNDER_TEMP.findall(text)) - set(_REDIRECTED.findall(text))
    named.update(f"{TEMP}/{path.split('/')[2]}" for path in access.denied if path.startswith(f"{TEMP}/"))
    own = set(os.listdir(access.temp))
    return {
        path for path in named if os.path.basename(path).strip(".") not in ("", *own) and os.path.exists(path)
    }
