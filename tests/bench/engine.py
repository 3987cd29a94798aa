"""The engine at rest and under load: how soon it reacts, what it uses when idle, and whether it grows.

python -m tests.bench.engine [RUNS]
"""

import sys
import time
from statistics import median

import psutil

from jumar.core.supervisor import Supervisor
from tests.bench.stage import scratch_repo, table
from tests.support import until
from tests.toy import config, task

DEBOUNCE, TRIALS, IDLE = 0.5, 10, 60
NOW = "date +%s.%N"
WORKFLOWS = {
    "watch": task(NOW, on=[{"changed": "inbox/*"}]),
    "gated": task(NOW, approval=True),
    "daily": task("true", on=[{"cron": "0 9 * * *"}]),
    "quick": task("cat", max_concurrent=2),
}


def started_at(jumar, name, count):
    """When the command of the workflow's latest run began, by its own word."""
    until(lambda: jumar.store.runs.count(workflow=name, status="finished") == count)
    return float(jumar.store.runs.output(jumar.runs(name)[0].id))


def after_a_change(repo, jumar, n):
    began = time.time()
    repo.write({"inbox/note": str(n)})
    return started_at(jumar, "watch", n) - began - DEBOUNCE


def after_an_approval(jumar, n):
    start = jumar.gate_holding(jumar.run("gated"))
    began = time.time()
    jumar.approve(start.id)
    return started_at(jumar, "gated", n) - began


def rows(repo, jumar, runs):
    engine = psutil.Process(until(lambda: jumar.engine.pid))
    time.sleep(2)

    def spread(seconds):
        return f"median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"

    def size():
        return f"{engine.memory_info().rss / 1e6:.1f} MB"

    trials = range(1, TRIALS + 1)
    yield "File change to work, beyond the debounce", spread([after_a_change(repo, jumar, n) for n in trials])
    yield "Approval to work", spread([after_an_approval(jumar, n) for n in trials])
    used = sum(engine.cpu_times()[:2])
    time.sleep(IDLE)
    yield "Idle", f"{(sum(engine.cpu_times()[:2]) - used) / IDLE:.2%} of a core, {size()}"
    for n in range(1, runs + 1):
        last = jumar.start("quick", str(n))
        if n % 20 == 0:
            until(lambda last=last: not jumar.store.runs[last.id].active)
        if n in (runs // 10, runs // 2, runs):
            yield (
                f"After {n:,} runs",
                f"{size()}, {engine.num_fds()} open files, {engine.num_threads()} threads",
            )


if __name__ == "__main__":
    with scratch_repo() as project:
        project.commit({"jumar.toml": config(**WORKFLOWS), "inbox/first": ""})
        with Supervisor(project.root) as opened:
            opened.trust()
            opened.engine.attach()
            table(["What", "Measured"], rows(project, opened, int(sys.argv[1]) if sys.argv[1:] else 10_000))
