"""The app in tmux, through a real sshd on loopback, over a link that stalls and is then cut.

python -m tests.bench.ssh [SECONDS]
"""

import getpass
import os
import select
import shlex
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import psutil

from jumar.core.supervisor import Supervisor
from tests.bench.stage import scratch_repo, table
from tests.support import JUMAR, until
from tests.toy import config, task
from tests.tui.app.terminal import Terminal

HOST = "127.0.0.1"
SIZE = (200, 60)
AGENT = """\
echo "Add one in attempt $JUMAR_ITERATION"
echo $(($(cat value) + 1)) > value
for n in 1 2 3 4 5; do head -c 6000 /dev/urandom | base64 -w 110; sleep 0.2; done
"""


class Link:
    """A relay for one connection, which can stop passing bytes, and can be cut."""

    def __init__(self, port):
        self.listener = socket.create_server((HOST, 0))
        self.port = self.listener.getsockname()[1]
        self.stalled = self.cut = False
        threading.Thread(target=self._relay, args=(port,), daemon=True).start()

    def _relay(self, port):
        with self.listener, self.listener.accept()[0] as near, socket.create_connection((HOST, port)) as far:
            while not self.cut:
                for ready in select.select([] if self.stalled else [near, far], [], [], 0.05)[0]:
                    if not (data := ready.recv(1 << 16)):
                        return
                    (far if ready is near else near).sendall(data)


@contextmanager
def sshd(folder):
    """A server with keys of its own. Yields a function that opens a terminal on it, over a new link."""
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    settings = f"ListenAddress {HOST}:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\n"
    (folder / "sshd_config").write_text(
        settings + "StrictModes no\nPidFile none\nAuthenticationMethods publickey\n"
    )
    (folder / "known").write_text(f"bench {(folder / 'host.pub').read_text()}")
    if os.geteuid() == 0:  # sshd then wants the empty folder that its service would have made
        Path("/run/sshd").mkdir(exist_ok=True)
    program = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "This needs sshd: install OpenSSH's server."
    server = subprocess.Popen([program, "-D", "-f", folder / "sshd_config", "-E", folder / "sshd.log"])

    def connect(*argv):
        link = Link(port)
        options = [
            f"UserKnownHostsFile={folder}/known",
            "HostKeyAlias=bench",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
        ]
        ssh = [
            "ssh",
            "-F",
            "none",
            "-t",
            "-i",
            folder / "user",
            "-p",
            link.port,
            *(f"-o{each}" for each in options),
        ]
        return Terminal(*ssh, f"{getpass.getuser()}@{HOST}", shlex.join(map(str, argv)), size=SIZE), link

    try:
        until(lambda: server.poll() is not None or psutil.Process(server.pid).net_connections())
        assert server.poll() is None, (folder / "sshd.log").read_text()
        yield connect, psutil.Process(server.pid)
    finally:
        server.terminate()
        server.wait()


def cpu(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def rows(repo, jumar, connect, server, stall):
    command = ("env", "LANG=C.UTF-8", f"JUMAR_HOME={os.environ['JUMAR_HOME']}", JUMAR, "-C", repo.root)
    first, link = connect(*command)
    with first:
        first.see("Workflows")
        (app,) = (each for each in server.children(recursive=True) if JUMAR in each.cmdline()[:2])
        first.press("s")
        first.see("climb #")
        (run,) = jumar.status().runs
        with connect(*command)[0] as second:
            for terminal in (first, second):
                terminal.see("Workflows")
                terminal.press("2")
                terminal.see("one.txt")
            first.press("a")
            first.see("Applied on main")
            yield "A diff approved with `a`", f"one.txt on main holds {repo.git('show', 'main:one.txt')!r}"
            second.see("✓ applied")
            second.press("j", "r", "not today", "Enter")
            second.see("Rejected")
            first.press("v")
            first.see("rejected", "not today")
            yield "Two operators", "each saw the other's decision"
        first.press("1")
        first.see("climb #")
        link.stalled, began = True, time.time()
        watched = [app, *app.parents()[: app.parents().index(server) + 1]]
        used = cpu(watched)
        time.sleep(stall)
        yield f"The app and sshd, stalled for {stall} s", f"{(cpu(watched) - used) / stall:.1%} of a core"
        link.cut, cut = True, time.perf_counter()
        until(lambda: gone(app))
        yield "After the cut, the app exits", f"in {time.perf_counter() - cut:.2f} s"
    time.sleep(5)
    times = [each.created for each in jumar.history("climb")]
    before, during = (
        [b - a for a, b in pairwise(times) if (b >= began) == stalled] for stalled in (False, True)
    )
    assert time.time() - times[-1] < 5, "the loop has stopped"
    yield (
        "Attempts from the stall on",
        f"{len(during)}, at most {max(during):.1f} s apart ({max(before):.1f} s before)",
    )
    with connect(*command)[0] as again:
        again.see("climb #", "1 running")
        again.press("3")
        again.see(run.id)
        assert [each.id for each in jumar.status().runs] == [run.id]
        yield "Reconnected", "the same run is on the screen"


if __name__ == "__main__":
    with scratch_repo() as repo, sshd(repo.root.parent) as (connect, server):
        climb = {
            "kind": "optimize",
            "goal": "Climb",
            "scope": ["value"],
            "verify": "cat value",
            "agent": "sh agent.sh",
        }
        workflows = {
            "climb": climb | {"max_time": "1h"},
            "one": task("echo 1 > one.txt"),
            "two": task("echo 2 > two.txt"),
        }
        repo.commit({"jumar.toml": config(**workflows), "value": "0\n", "agent.sh": AGENT})
        with Supervisor(repo.root) as jumar:
            jumar.run("one")
            jumar.run("two")
            table(
                ["Step", "Result"],
                rows(repo, jumar, connect, server, int(sys.argv[1]) if sys.argv[1:] else 60),
            )
