"""The Unix sockets that matter to containment: whatever listens on one may run a command outside."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress

from jumar.core.workspace.paths import text_or_empty, within_any

HARMLESS = (
    *("/run/nscd", "/run/systemd/resolve", "/run/systemd/userdb", "/var/lib/sss/pipes"),
    *("/run/nvidia-persistenced", "/run/postgresql", "/run/mysqld"),
)
_SERVICES = (
    *("/run/dbus", "/run/systemd/private", "/run/screen", "/run/tmux"),
    *("/run/docker.sock", "/run/containerd", "/run/podman"),
)
_LISTENING = "00010000"


def of_session(env: Mapping[str, str]) -> list[str]:
    """Where the operator's tmux, ssh-agent and desktop listen. No writable folder around these opens them."""
    user = os.getuid()
    found = {f"/run/user/{user}", f"/tmp/tmux-{user}"}
    for each in (env, os.environ):
        found.update((each.get("TMUX", "").partition(",")[0], each.get("SSH_AUTH_SOCK", "")))
        found.add(each.get("XDG_RUNTIME_DIR", ""))
        for variable, name in (("TMUX_TMPDIR", f"tmux-{user}"), ("HOME", ".ssh/agent")):
            if each.get(variable):
                found.add(f"{each[variable]}/{name}")
    return [os.path.realpath(path) for path in found if os.access(path, os.F_OK)]


def others() -> Iterator[str]:
    """The machine's usual services, and whatever else this user has listening now."""
    yield from (os.path.realpath(path) for path in _SERVICES if os.access(path, os.F_OK))
    for line in text_or_empty("/proc/net/unix").splitlines():
        if _LISTENING in line and (path := line.split(None, 7)[-1]).startswith("/"):
            with suppress(OSError):  # it has gone, or lies in another mount namespace
                real = os.path.realpath(path)
                if os.stat(path).st_uid == os.getuid() and not within_any(real, HARMLESS):
                    yield real
