"""Containment by the kernel's Landlock rules, which needs nothing installed but cannot move a folder."""

import atexit
import os
import struct
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from jumar.core.workspace.containment import sockets
from jumar.core.workspace.containment.devices import gpu_devices
from jumar.core.workspace.containment.protocol import Launch, SandboxAccess, trial
from jumar.core.workspace.paths import within
from jumar.core.workspace.processes import Command
from jumar.core.workspace.processes.reaper import LandlockRules

if TYPE_CHECKING:
    from landlockpy import Ruleset

Inodes = tuple[tuple[str, int], ...]
_OLDEST_ABI = 3  # before it, any file could be truncated
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty", "ptmx", "pts", "shm")
# Landlock lets chmod by, and before its ninth version connect too, so the reaper checks those calls.
# Machine -> the kernel's name for it, the number of the seccomp call, and the calls to check.
_GENERIC = {203: "connect", 53: "chmodat", 452: "chmodat2"}
_MACHINES = {
    "x86_64": (0xC000003E, 317, {42: "connect", 90: "chmod", 268: "chmodat", 452: "chmodat2"}),
    "aarch64": (0xC00000B7, 277, _GENERIC),
    "riscv64": (0xC00000F3, 277, _GENERIC),
}


class Landlock:
    moves = False

    def obstacle(self) -> str:
        if sys.platform != "linux" or os.uname().machine not in _MACHINES:
            return "Landlock needs Linux on x86-64, Arm64 or RISC-V."
        import landlockpy

        if not landlockpy.supported() or landlockpy.abi_version() < _OLDEST_ABI:
            return "Landlock is off or too old: it needs Linux 6.2 or later, and Docker 23 or later in a container."
        if not (error := trial(self)):
            return ""
        if "microsoft" in os.uname().release.lower():
            return f"Landlock does not start ({error}): in .wslconfig, change `networkingMode` from mirrored to nat."
        return f"Landlock does not start ({error}): run jumar outside any sandbox that holds seccomp's one listener."

    def launch(self, access: SandboxAccess, command: Command) -> Launch:
        return Launch(command, rules=_rules(access))


def _rules(access: SandboxAccess) -> LandlockRules:
    unreadable = [*access.denied, "/dev"]  # root owns the disks
    readable = ["/", access.work, *access.readable, *access.links.values()]
    writable = [access.temp, *access.writable, *gpu_devices(), *(f"/dev/{name}" for name in _DEVICES)]
    if not access.read_only:
        writable.append(access.work)
    written = _around(writable, [*unreadable, *(path for path in access.readable if path not in writable)])
    free = [path for path, _ in written]
    barred = [path for path in access.sockets if not any(within(each, path) for each in free)]
    ruleset = _ruleset(_around(readable, unreadable), written)
    return LandlockRules(ruleset, (*_filter(), [*free, *sockets.HARMLESS], barred))


@lru_cache(maxsize=32)
def _ruleset(readable: Inodes, writable: Inodes) -> "Ruleset":
    """A rule holds for an inode, so a ruleset serves again while the same names have the same inodes."""
    from landlockpy import AccessFS, AccessNet, Ruleset, Scope

    read = AccessFS.READ_FILE | AccessFS.EXECUTE
    write_file = read | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.IOCTL_DEV | AccessFS.RESOLVE_UNIX
    write = ~(AccessFS.MAKE_BLOCK | AccessFS.MAKE_CHAR)
    grants = [("/", AccessFS.READ_DIR), *((path, AccessFS.RESOLVE_UNIX) for path in sockets.HARMLESS)]
    grants += [(path, read) for path, _ in readable]
    grants += [(path, write if os.path.isdir(path) else write_file) for path, _ in writable]
    ruleset = Ruleset(handled_net=AccessNet.NONE, scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    for path, rights in grants:
        with suppress(OSError):  # it has gone, or is not ours to see
            ruleset.allow_path(path, rights)
    return ruleset


atexit.register(_ruleset.cache_clear)  # a ruleset cannot close itself once the modules are gone


@cache
def _filter() -> tuple[int, bytes, dict[int, str]]:
    """The number of the seccomp call, a program that hands some calls to the reaper, and those calls."""
    machine, seccomp, calls = _MACHINES[os.uname().machine]
    load, if_equal, give, allow, ask = 0x20, 0x15, 0x06, 0x7FFF0000, 0x7FC00000
    steps = [(load, 0, 0, 4), (if_equal, 0, len(calls) + 1, machine), (load, 0, 0, 0)]
    steps += [(if_equal, len(calls) - n, 0, call) for n, call in enumerate(calls)]
    steps += [(give, 0, 0, allow), (give, 0, 0, ask)]
    return seccomp, b"".join(struct.pack("HBBI", *step) for step in steps), calls


def _around(paths: Iterable[str], holes: Collection[str]) -> Inodes:
    """Paths that cover `paths` but none of the holes in them. A rule has no exceptions, so it is split."""
    found: list[tuple[str, int]] = []
    for path in paths:
        folder = path.rstrip("/") + "/"
        inner = [hole for hole in holes if hole.startswith(folder)]
        with suppress(OSError):
            if not inner:
                found.append((path, os.stat(path).st_ino))
                continue
            ways = {folder + hole[len(folder) :].partition("/")[0] for hole in inner}
            with os.scandir(path) as entries:
                real = {each.path: each.inode() for each in entries if not each.is_symlink()}
            found += (entry for entry in real.items() if entry[0] not in ways)
            found += _around(sorted(ways.intersection(real).difference(inner)), inner)
    return tuple(found)
