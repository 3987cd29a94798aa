"""Containment by the kernel's Landlock rules, which needs nothing installed but cannot move a folder."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress

from jumar.core.workspace.paths import within, within_any
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop, run_process
from jumar.core.workspace.sandbox import Access, gpu_devices

_OLDEST_ABI = 3  # before it, any file could be truncated
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty", "ptmx", "pts", "shm")
_HARMLESS_SOCKETS = (
    "/run/nscd",
    "/run/systemd/resolve",
    "/run/systemd/userdb",
    "/run/nvidia-persistenced",
    "/run/postgresql",
    "/run/mysqld",
)


def works() -> bool:
    if sys.platform != "linux":
        return False
    import landlockpy

    return landlockpy.supported() and landlockpy.abi_version() >= _OLDEST_ABI


def run(access: Access, command: Command, on_output: OnOutput, stop: Stop) -> Outcome:
    from landlockpy import AccessFS, AccessNet, Ruleset, Scope

    read = AccessFS.READ_FILE | AccessFS.EXECUTE
    write_file = read | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.IOCTL_DEV | AccessFS.RESOLVE_UNIX
    write = ~(AccessFS.MAKE_BLOCK | AccessFS.MAKE_CHAR)
    unreadable = [*access.denied, "/dev"]  # root owns the disks
    readable = ["/", access.work, *access.readable, *access.links.values()]
    writable = [access.temp, *access.writable, *gpu_devices(), *(f"/dev/{name}" for name in _DEVICES)]
    if not access.read_only:
        writable.append(access.work)
    with Ruleset(handled_net=AccessNet.NONE, scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:

        def allow(path: str, rights: AccessFS) -> None:
            with suppress(OSError):  # it has gone, or is not ours to see
                rules.allow_path(path, rights if os.path.isdir(path) else rights & write_file)

        allow("/", AccessFS.READ_DIR)
        for path in _HARMLESS_SOCKETS:
            allow(path, AccessFS.RESOLVE_UNIX)
        for path in _around(readable, unreadable):
            allow(path, read)
        for path in _around(writable, [*unreadable, *access.readable]):
            allow(path, write)
        return run_process(command.argv, command, access.cwd, on_output, stop, ruleset=rules.fileno())


def _around(paths: Collection[str], holes: Collection[str]) -> Iterator[str]:
    """Paths that cover `paths` but none of the holes in them. A rule has no exceptions, so it is split."""
    for path in paths:
        inner = [hole for hole in holes if hole != path and within(hole, path)]
        if not inner:
            yield path
            continue
        with suppress(OSError), os.scandir(path) as entries:
            parts = [each.path for each in entries if not each.is_symlink()]
            yield from _around([part for part in parts if not within_any(part, inner)], inner)
