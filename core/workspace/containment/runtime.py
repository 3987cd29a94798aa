"""Containment through the npm package @anthropic-ai/sandbox-runtime: Seatbelt on macOS, bubblewrap on Linux.

Its `srt` command sends all traffic through a proxy, which programs must know how to use. So jumar calls its
library, which can leave the network open, and has it write the command line. An open network would include every
Unix socket, and tmux's or Docker's leads out of containment, so jumar amends that line.
"""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.workspace.containment import sockets
from jumar.core.workspace.containment.protocol import SandboxAccess, trial
from jumar.core.workspace.devices import gpu_devices
from jumar.core.workspace.paths import around, is_covered, within, within_any
from jumar.core.workspace.processes import Command, Launch, NoSandbox

_INSTALL = "run `npm install -g @anthropic-ai/sandbox-runtime`"
_WRAP = """
import { readFileSync } from "node:fs";
const { SandboxManager } = await import(process.argv[1]);
SandboxManager.updateConfig(JSON.parse(readFileSync(0, "utf8")));
console.log(await SandboxManager.wrapWithSandbox("true", "/bin/sh"));
"""
_START = '/bin/rm "$0" && exec "$@"'
_SHARED_TEMP = "/tmp/claude"  # the package opens it to every command, so one could leave state for another
_OPEN_NETWORK = "(allow network*)"
_SERVICES = (  # names and certificates
    *("dnssd.service", "networkd", "ocspd", "trustd", "trustd.agent"),
    *("SystemConfiguration.configd", "SystemConfiguration.DNSConfiguration"),
)
_RESOLVER = "/private/var/run/mDNSResponder"
_TRIAL = """
echo >file || echo "it cannot write to its own folder"
(echo >"$1/outside") 2>/dev/null && echo "it can write anywhere"
grep -qs . "$1/denied/file" && echo "it can read what is hidden"
cd "$1" && "$0" -I -S -c 'import socket as s; s.socket(s.AF_UNIX).connect_ex("socket") or print("it can reach sockets")'
"""


class SandboxRuntime:
    moves = False

    def obstacle(self) -> str:
        if not (shutil.which("srt") and shutil.which("node")):
            return f"sandbox-runtime, the back end for macOS, is not installed: with Node.js, {_INSTALL}."
        error = self._trial() and self._trial()  # twice, as a socket may go just as it is being covered
        return f"sandbox-runtime fails its trial ({error}): to update it, {_INSTALL}." if error else ""

    def launch(self, access: SandboxAccess, command: Command) -> Launch:
        writable = [access.temp, *access.writable, *([] if access.read_only else [access.work])]
        shown = [*writable, access.work, *access.readable, *access.links.values()]
        barred = [path for path in access.sockets if path not in writable]
        denied = [path for path in (*access.denied, *barred) if path not in shown]
        allow_read, deny_read = _flatten([path for path in shown if within_any(path, denied)], denied)
        deny_read += (path for path in denied if not within_any(path, allow_read))
        allow_write, deny_write = _flatten(writable, {*denied, *access.readable} - {*writable})
        line = _wrap(
            denyRead=deny_read,
            allowRead=allow_read,
            allowWrite=allow_write,
            denyWrite=[*deny_write, os.path.realpath(_SHARED_TEMP)],
        )
        if "/usr/bin/sandbox-exec" in line:
            line = _amend_seatbelt(line, allow_write, barred)
        else:
            line = _amend_bubblewrap(line, access, allow_read, deny_read)
        unstarted = f"{access.temp}/.{os.urandom(8).hex()}"
        argv = (*line, "/bin/sh", "-c", _START, unstarted, *command.argv)
        return Launch(replace(command, argv=argv), access.cwd, unstarted=unstarted)

    def _trial(self) -> str:
        """The package is not jumar's, and changes often, so the trial also checks that it refuses what it must."""
        with tempfile.TemporaryDirectory(prefix="jumar-", dir="/tmp") as name:
            folder = os.path.realpath(name)
            os.mkdir(denied := f"{folder}/denied")
            Path(denied, "file").write_text("hidden")
            with socket.create_server(listener := f"{folder}/socket", family=socket.AF_UNIX):
                return trial(self, _TRIAL, sys.executable, folder, denied=[denied], sockets=[listener])


def _flatten(allowed: Collection[str], holes: Collection[str]) -> tuple[list[str], list[str]]:
    """Paths to allow, and the holes in them. In the package a hole beats every allowed path inside it, so a path
    with such a hole is replaced by its other entries."""
    nested = [hole for hole in holes if any(within(path, hole) and path != hole for path in allowed)]
    paths = sorted(set(around(allowed, nested)).difference(holes))
    return paths, sorted({hole for hole in holes if within_any(hole, paths)})


def _wrap(**rules: list[str]) -> list[str]:
    """The package's command line for these rules, without the command."""
    paths = sorted({path for each in rules.values() for path in each})
    if odd := [path for path in paths if set(path) & set("*?[]")]:
        raise JumarError(f"sandbox-runtime would read {odd[0]} as a pattern: rename it, without * ? [ or ].")
    config = {
        "filesystem": {name: sorted(set(each)) for name, each in rules.items()},
        "network": {"allowAllUnixSockets": True},  # with no list of domains, it is open
        "allowPty": True,
    }
    kinds = tuple((os.path.exists(path), os.path.isdir(path)) for path in paths)
    return list(_ask_package(json.dumps(config), kinds))


@lru_cache(maxsize=64)
def _ask_package(config: str, kinds: object) -> tuple[str, ...]:
    """Node is slow to start, so an answer serves while the paths exist as the same `kinds` of file."""
    library = Path(shutil.which("srt") or "").resolve().with_name("index.js")
    done = subprocess.run(
        ["node", "--input-type=module", "-e", _WRAP, library.as_uri()],
        input=config,
        # It adds rules of its own for the current folder and the home folder, so it gets neither of the operator's.
        cwd=library.parent,
        env={"PATH": os.environ.get("PATH", ""), "HOME": "/var/empty"},
        capture_output=True,
        text=True,
    )
    words = shlex.split(done.stdout)
    if words[-3:] != ["/bin/sh", "-c", "true"] or len(words) == 3:
        errors = [line for line in done.stderr.splitlines() if "Error" in line]
        raise NoSandbox(" ".join(["sandbox-runtime gave no command line that jumar knows.", *errors[-1:]]))
    return tuple(words[:-3])


def _amend_seatbelt(line: list[str], writable: list[str], barred: list[str]) -> list[str]:
    """The network stays open, and a socket only where the command may write. Of two rules, the later one holds."""
    at = line.index("-p") + 1
    if _OPEN_NETWORK not in line[at].splitlines():
        raise NoSandbox("sandbox-runtime wrote a Seatbelt profile that jumar does not know.")
    rules = [
        '(allow network-bind (local ip "*:*"))',
        '(allow network-inbound (local ip "*:*"))',
        '(allow network-outbound (remote ip "*:*"))',
        "(allow system-socket (socket-domain AF_UNIX))",
        *(f'(allow mach-lookup (global-name "com.apple.{name}"))' for name in _SERVICES),
        "(deny system-fcntl (fcntl-command 80 110))",  # these two change a file that is open only for reading
    ]
    for verdict, paths in (("allow", [_RESOLVER, *writable]), ("deny", barred)):
        for path in (json.dumps(each, ensure_ascii=False) for each in paths):
            rules.append(f"({verdict} network-bind network-inbound (local unix-socket (subpath {path})))")
            rules.append(f"({verdict} network-outbound (remote unix-socket (subpath {path})))")
    rules.append("(allow file-read-metadata (vnode-type SYMLINK))")  # so that links in hidden folders resolve
    profile = "\n".join((*(rule for rule in line[at].split("\n") if rule != _OPEN_NETWORK), *rules))
    return [*line[:at], profile, *line[at + 1 :]]


def _amend_bubblewrap(
    line: list[str], access: SandboxAccess, allowed: list[str], denied: list[str]
) -> list[str]:
    """Covers the sockets that exist, shows the GPUs, and makes a write to a hidden folder fail, not vanish."""
    opened = [path for path in allowed if path not in denied]
    more: list[str] = []
    for path in sorted({*sockets.others()}):
        if not (
            is_covered(path, denied, opened) or within_any(path, (access.temp, access.work, *access.writable))
        ):
            more += ("--tmpfs", path) if os.path.isdir(path) else ("--ro-bind", os.devnull, path)
    for path in sorted({*access.symlinks, *access.links}):
        if os.path.islink(path) and is_covered(path, denied, opened):
            more += ("--symlink", os.readlink(path), path)
    for path in gpu_devices():
        more += ("--dev-bind", path, path)
    line = [*line[:-1], *more]
    hidden = [line[at + 1] for at, word in enumerate(line) if word == "--tmpfs"]
    return [*line, *(word for path in hidden for word in ("--remount-ro", path)), "--"]
