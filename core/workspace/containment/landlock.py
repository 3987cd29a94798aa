"""Containment by the kernel's Landlock rules, which needs nothing installed but cannot move a folder."""

import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from jumar.core.workspace.containment import sockets
from jumar.core.workspace.containment.protocol import SandboxAccess, trial
from jumar.core.workspace.devices import gpu_devices
from jumar.core.workspace.paths import around, within
from jumar.core.workspace.processes import Command, Launch
from jumar.core.workspace.processes.reaper import LandlockRules

if TYPE_CHECKING:
    from landlockpy import Ruleset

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
        return Launch(command, access.cwd, rules=_rules(access))


def _rules(access: SandboxAccess) -> LandlockRules:
    unreadable = [*access.denied, "/dev"]  # root owns the disks
    readable = ["/", access.work, *access.readable, *access.links.values()]
    writable = [access.temp, *access.writable, *gpu_devices(), *(f"/dev/{name}" for name in _DEVICES)]
    if not access.read_only:
        writable.append(access.work)
    free = list(around(writable, [*unreadable, *(path for path in access.readable if path not in writable)]))
    barred = [path for path in access.sockets if not any(within(each, path) for each in free)]
    ruleset = _ruleset(around(readable, unreadable), free)
    return LandlockRules(ruleset, (*_filter(), [*free, *sockets.HARMLESS], barred))


def _ruleset(readable: Iterable[str], writable: Iterable[str]) -> "Ruleset":
    from landlockpy import AccessFS, AccessNet, Ruleset, Scope

    read = AccessFS.READ_FILE | AccessFS.EXECUTE
    write_file = read | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.IOCTL_DEV | AccessFS.RESOLVE_UNIX
    write = ~(AccessFS.MAKE_BLOCK | AccessFS.MAKE_CHAR)
    grants = [("/", AccessFS.READ_DIR), *((path, AccessFS.RESOLVE_UNIX) for path in sockets.HARMLESS)]
    grants += [(path, read) for path in readable]
    grants += [(path, write if os.path.isdir(path) else write_file) for path in writable]
    ruleset = Ruleset(handled_net=AccessNet.NONE, scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    for path, rights in grants:
        with suppress(OSError):  # it has gone, or is not ours to see
            ruleset.allow_path(path, rights)
    return ruleset


@cache
def _filter() -> tuple[int, bytes, dict[int, str]]:
    """The number of the seccomp call, a program that hands some calls to the reaper, and those calls."""
    machine, seccomp, calls = _MACHINES[os.uname().machine]
    load, if_equal, give, allow, ask = 0x20, 0x15, 0x06, 0x7FFF0000, 0x7FC00000
    steps = [(load, 0, 0, 4), (if_equal, 0, len(calls) + 1, machine), (load, 0, 0, 0)]
    steps += [(if_equal, len(calls) - n, 0, call) for n, call in enumerate(calls)]
    steps += [(give, 0, 0, allow), (give, 0, 0, ask)]
    return seccomp, b"".join(struct.pack("HBBI", *step) for step in steps), calls
