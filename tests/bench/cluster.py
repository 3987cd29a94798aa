"""One run made here, and again on a Dask cluster whose busy worker is killed half way.

    sudo .venv/bin/python -m tests.bench.cluster

The scheduler and the engine share one network namespace, and each of two workers has another. A worker sees
neither the project nor any other host's folder, and all traffic is TLS. Needs root, `ip` and `openssl`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.bench.stage import head, row
from tests.support import JUMAR, until
from tests.workspace.support import alive, make_repo

DASK = str(Path(sys.executable).with_name("dask"))
ADDRESSES = {"head": "10.77.0.1", "one": "10.77.0.2", "two": "10.77.0.3"}
SCHEDULER = f"tls://{ADDRESSES['head']}:8786"
KILL_AFTER = 4  # attempts

CONFIG = """\
[agents.steps]
command = '''
set -- 3 2 crash 5 13 4 8 7 9 11; shift $((JUMAR_ITERATION - 1))
echo $1 >value.txt; echo "Try $1"'''

[workflows.job]
kind = "optimize"
goal = "Raise the value"
scope = ["value.txt"]
verify = "sh verify.sh"
guard = "sh guard.sh"
agent = "steps"
cluster = "{cluster}"
"""
FILES = {
    "value.txt": "1\n",
    "verify.sh": 'echo "on ${SITE:-the engine}, contained: $JUMAR_SANDBOX" >&2; sleep 0.5; cat value.txt',
    "guard.sh": "test $(cat value.txt) != 13",
}


class Hosts(ExitStack):
    """Three network namespaces on one bridge. Each host has a folder, and cannot see the others'."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def make(self):
        for host, address in ADDRESSES.items():
            (self.folder / host / "tls").mkdir(parents=True)
            subprocess.run(["ip", "netns", "add", self.namespace(host)], check=True)
            self.callback(subprocess.run, ["ip", "netns", "delete", self.namespace(host)])
            if host == "head":
                self.ip(host, "link add net type bridge")
            else:
                self.ip("head", f"link add {host} type veth peer name net netns {self.namespace(host)}")
                self.ip("head", f"link set {host} master net up")
            for line in (f"address add {address}/24 dev net", "link set net up", "link set lo up"):
                self.ip(host, line)
        self.certify()

    def namespace(self, host):
        return f"jumar-{os.getpid()}-{host}"

    def ip(self, host, line):
        subprocess.run(["ip", "-n", self.namespace(host), *line.split()], check=True)

    def certify(self):
        tls = self.folder / "head/tls"
        line = "req -x509 -newkey rsa:3072 -nodes -days 365 -subj /CN=jumar -keyout key.pem -out cert.pem"
        subprocess.run(["openssl", *line.split()], cwd=tls, check=True, capture_output=True)
        shutil.copy(tls / "cert.pem", tls / "ca.pem")
        for host in ("one", "two"):
            shutil.copytree(tls, self.folder / host / "tls", dirs_exist_ok=True)

    def start(self, host, *argv, stdout=subprocess.DEVNULL):
        home = self.folder / host
        others = [str(each) for each in self.folder.iterdir() if each != home]
        cover = "".join(f"mount -t tmpfs none {each}; " for each in others if host != "head")
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "JUMAR_HOME": str(home), "TMPDIR": str(home)}
        env |= {f"DASK_DISTRIBUTED__{role}__HTTP__ROUTES": "[]" for role in ("SCHEDULER", "WORKER")}
        env |= {"SITE": host} if host != "head" else {}
        line = ["ip", "netns", "exec", self.namespace(host), "sh", "-ec", cover + 'exec "$@"', "-", *argv]
        with (home / "log").open("a") as log:
            process = self.enter_context(subprocess.Popen(line, cwd=home, env=env, stdout=stdout, stderr=log))
        self.callback(process.kill)
        return process

    def dask(self, host, *argv):
        tls = ["--tls-ca-file", "tls/ca.pem", "--tls-cert", "tls/cert.pem", "--tls-key", "tls/key.pem"]
        return self.start(host, DASK, *argv, "--host", ADDRESSES[host], "--no-dashboard", *tls)

    def jumar(self, project, *argv):
        return self.start("head", JUMAR, "-C", project, *argv, stdout=subprocess.PIPE)


def kill_one_at_work(workers, ledger):
    """Kill whichever worker is inside verify, and return its name and the processes that it had."""

    def busy():
        for name, worker in workers.items():
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(worker.pid).children(recursive=True)
                if any(child.name() == "sleep" for child in children):
                    return name, children
        return None

    until(lambda: ledger.exists() and len(ledger.read_text().splitlines()) >= KILL_AFTER + 2, 600)
    name, children = until(busy)
    workers[name].kill()
    return name, children


def run(hosts, name, cluster, meanwhile=lambda ledger: None):
    project = make_repo(hosts.folder / name, FILES | {"jumar.toml": CONFIG.format(cluster=cluster)})

    def ask(*argv):
        return hosts.jumar(project, *argv).stdout.read().decode()

    began, running = time.monotonic(), hosts.jumar(project, "run", "job", "--json")
    hosts.callback(ask, "stop")
    happened = meanwhile(project / "loop-results.tsv")
    result = json.loads(running.stdout.read())
    seconds = time.monotonic() - began
    rows = json.loads(ask("history", "job", "--json"))["attempts"]
    (proposal,) = json.loads(ask("approvals", "--json"))["approvals"]
    sites = [line for line in ask("logs", result["id"]).splitlines() if line.startswith("on ")]
    assert all(line.endswith("contained: 1") for line in sites)
    counts = {
        site: sum(line.startswith(f"on {site},") for line in sites) for site in ("the engine", "one", "two")
    }
    where = ", ".join(f"{count} on {site}" for site, count in counts.items() if count)
    cells = (
        name,
        result["status"],
        result["attempts"],
        result["kept"],
        result["best"],
        where,
        f"{seconds:.1f}",
    )
    row(*map(str, cells))
    return [(each["iteration"], each["status"], each["metric"]) for each in rows], proposal["diff"], happened


def main():
    if os.getuid() or not (shutil.which("ip") and shutil.which("openssl")):
        print("Not run: it needs root, `ip` and `openssl`.")
        return
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, Hosts(Path(folder)) as hosts:
        hosts.make()
        (hosts.folder / "cluster").mkdir()  # now, so that it is covered on the workers
        hosts.dask("head", "scheduler", "--port", "8786")
        options = ["--no-nanny", "--nthreads", "1"]
        workers = {name: hosts.dask(name, "worker", SCHEDULER, *options) for name in ("one", "two")}
        until(
            lambda: all("Registered to" in (hosts.folder / name / "log").read_text() for name in workers), 120
        )
        head("Run", "Status", "Attempts", "Kept", "Best", "Starts of verify", "Seconds")
        *local, _ = run(hosts, "local", "")
        *remote, (lost, children) = run(
            hosts, "cluster", SCHEDULER, lambda ledger: kill_one_at_work(workers, ledger)
        )
        left = sum(map(alive, children))
        same = "the same" if local == remote else "NOT the same"
        print(f"\nWorker {lost} was killed during verify, and left {left} of its {len(children)} processes.")
        print(f"The {len(local[0])} rows and the proposed diff are {same}.")
        if left or local != remote:
            sys.exit(1)


if __name__ == "__main__":
    main()
