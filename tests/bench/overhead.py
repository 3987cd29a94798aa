"""What an attempt costs beside the agent and verify, here and in two peers.

    python -m tests.bench.overhead           # the peers, and a repository of 20,000 files
    python -m tests.bench.overhead --long    # also 10,000 attempts in one run

Every tool gets the same job: a repository of 50 files, an agent that writes a number to one of them, and a
verify that prints it. One attempt in five is kept. The cost of an attempt is a run of 25 less a run of 1,
over 24, and CPU time is that of every process. The peers go into .peers/, and talk only to loopback.
"""

import argparse
import ctypes
import json
import os
import resource
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from statistics import median

import psutil

from tests.support import JUMAR
from tests.workspace.support import git, make_repo

PEERS = Path(__file__).resolve().parents[2] / ".peers/overhead"
ARS, EVO = "autoresearch-cli==0.2.5", "evo-hq-cli==0.8.0"
ATTEMPTS = 25  # the most that autoresearch-cli makes without a login
SUBREAPER = 36

CONFIG = """\
[agents.instant]
command = '''
n=$JUMAR_ITERATION; [ $n -gt 1 ] || date +%s.%N
echo $((n % 5 == 1 ? n : -n)) >value.txt'''

[workflows.job]
kind = "optimize"
goal = "Raise the value"
scope = ["value.txt"]
verify = 'read v <value.txt; echo "$v"'
agent = "instant"
sandbox = "{sandbox}"
budget_tokens = 1_000_000_000
daily_budget_tokens = 1_000_000_000
"""


def value(attempt):
    return attempt if attempt % 5 == 1 else -attempt


class Job:
    """A fresh repository, and a cleared environment with a home of its own."""

    def __init__(self, folder, files):
        filler = {f"src/{n // 50}/{n}.py": f"X = {n}\n" * 20 for n in range(files - 1)}
        self.root = make_repo(folder / "repo", {"value.txt": "0\n", **filler})
        git(self.root, "config", "user.name", "Operator")
        git(self.root, "config", "user.email", "operator@example.com")
        (folder / "home").mkdir()
        self.env = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": str(folder / "home")}
        self.env |= {"EVO_TELEMETRY": "0", "EVO_SKIP_VERSION_CHECK": "1", "OPENAI_API_KEY": "dummy"}

    def call(self, *argv):
        done = subprocess.run(argv, cwd=self.root, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def timed(self):
        self.began, cpu = time.time(), children_cpu()
        yield
        self.wall = time.time() - self.began
        reap()
        self.cpu = children_cpu() - cpu


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def reap():
    """Wait for what a tool has detached: this process inherits it, and so is told its CPU time."""
    with suppress(ChildProcessError):
        while True:
            os.wait()


@contextmanager
def new_job(files=50):
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        yield Job(Path(folder), files)


# Each tool makes so many attempts, and returns the time of its first agent call.


def jumar(sandbox, job, attempts):
    (job.root / "jumar.toml").write_text(CONFIG.format(sandbox=sandbox))
    with job.timed():
        run = json.loads(job.call(JUMAR, "run", "job", "--iterations", str(attempts), "--json"))
    assert (run["attempts"], run["kept"]) == (attempts, (attempts + 4) // 5), run
    return float((job.root / "loop-results.tsv").read_text().splitlines()[2].split("\t")[-1])


def autoresearch(job, attempts):
    calls = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            calls.append(time.time())
            self.rfile.read(int(self.headers["Content-Length"]))
            edit = json.dumps({"description": "A number", "content": f"{value(len(calls))}\n"})
            body = json.dumps({"choices": [{"message": {"role": "assistant", "content": edit}}]})
            self.wfile.write(f"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n{body}".encode())

    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        job.env["OPENAI_BASE_URL"] = f"http://127.0.0.1:{server.server_port}/v1"
        verify = 'read v <value.txt; echo "accuracy_pct: $v"'
        options = ["--provider", "openai", "--model", "mock", "-f", "value.txt", "-e", verify]
        with job.timed():
            said = job.call(PEERS / "bin/ars", "run", *options, "--max-experiments", str(attempts))
        server.shutdown()
    assert (len(calls), said.count("KEPT")) == (attempts, (attempts + 4) // 5), said
    return calls[0]


def evo(job, attempts):
    """It has no loop of its own: an agent calls these commands. Its dashboard is ended before the timing."""
    call = partial(job.call, PEERS / "bin/evo")
    (job.root / "verify.sh").write_text('read v <"$1"; echo "{\\"score\\": $v}"\n')
    git(job.root, "add", "verify.sh")
    git(job.root, "commit", "-qm", "Add verify")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    options = ["--metric", "max", "--host", "generic", "--per-exp-timeout", "60", "--port", port]
    call("init", "--target", "value.txt", "--benchmark", "sh verify.sh {target}", *options)
    while detached := psutil.Process().children():
        detached[0].kill()
        detached[0].wait()
    best = "root"
    with job.timed():
        for attempt in range(1, attempts + 1):
            said = call("new", "--parent", best, "-m", "A number")
            made = json.loads(said[said.index("{") :])
            Path(made["worktree"], "value.txt").write_text(f"{value(attempt)}\n")
            assert ("COMMITTED" in call("run", made["id"])) == (value(attempt) > 0)
            if value(attempt) > 0:
                best = made["id"]
            else:
                call("discard", made["id"], "--reason", "Worse")


def sample(tool):
    """Wall and CPU time of an attempt, and the time to the first agent call."""
    with new_job() as short, new_job() as long:
        tool(short, 1)
        first = tool(long, ATTEMPTS)
        wall, cpu = (long.wall - short.wall) / (ATTEMPTS - 1), (long.cpu - short.cpu) / (ATTEMPTS - 1)
        return wall, cpu, first and first - long.began


def compare(backends, rounds):
    if not (PEERS / "bin/evo").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "--quiet", ARS, EVO], check=True)
    tools = {f"jumar, {name}": partial(jumar, name) for name in backends} | {ARS: autoresearch, EVO: evo}
    samples = [{name: sample(tool) for name, tool in tools.items()} for _ in range(rounds)]
    print(f"Medians of {rounds} interleaved rounds, in ms, with the ratio to autoresearch-cli and to evo.\n")
    print("| Tool | Wall per attempt | CPU per attempt | To the first agent call |\n|---|---|---|---|")
    for name in tools:
        cells = []
        for column in range(3):
            own, *peers = (median(each[t][column] or 0 for each in samples) for t in (name, ARS, EVO))
            ratios = ", ".join(f"{own / peer:.2f}×" for peer in peers if peer and name not in (ARS, EVO))
            cells.append(f"{own * 1000:.1f} ({ratios})".removesuffix(" ()") if own else "-")
        print(f"| {name.replace('==', ' ')} | {' | '.join(cells)} |", flush=True)


def tree_cpu():
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def follow(sandbox, files, windows):
    """One run, with the cost of an attempt between each pair of row numbers of its ledger."""
    with new_job(files) as job:
        (job.root / "jumar.toml").write_text(CONFIG.format(sandbox=sandbox))
        ledger, marks = job.root / "loop-results.tsv", []
        argv = [JUMAR, "run", "job", "--iterations", str(windows[-1][1] + 20)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(argv, cwd=job.root, env=job.env, **quiet) as run:
            for row in (row for window in windows for row in window):
                while (done := ledger.read_bytes().count(b"\n") - 2 if ledger.exists() else 0) < row:
                    assert run.poll() is None, "the run ended early"
                    time.sleep(0.05)
                marks.append((done, time.monotonic(), tree_cpu()))
        reap()
    for (first, last), before, after in zip(windows, marks[::2], marks[1::2], strict=True):
        rows, wall, cpu = (b - a for a, b in zip(before, after, strict=True))
        cells = f"{first:,} to {last:,} | {wall / rows * 1000:.1f} | {cpu / rows * 1000:.1f}"
        print(f"| {sandbox} | {files:,} | {cells} |", flush=True)


def main():
    from jumar.core.workspace.containment.sandbox import BACKENDS

    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--long", action="store_true", help="also make 10,000 attempts in one run")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    backends = [name for name, each in BACKENDS.items() if not each.obstacle()]
    ctypes.CDLL(None).prctl(SUBREAPER, 1, 0, 0, 0)
    if options.rounds:
        compare(backends, options.rounds)
    print("\n| Containment | Files | Attempts | Wall per attempt, ms | CPU, ms |\n|---|---|---|---|---|")
    for backend in backends:
        follow(backend, 20_000, [(10, 60)])
    if options.long:
        follow(backends[0], 50, [(100, 600), (1000, 1500), (5000, 5500), (9500, 10_000)])


if __name__ == "__main__":
    main()
