"""Whole commands, start to end, on a store of 100,000 runs and a million scores.

python -m tests.bench.commands
"""

import time
from statistics import median

from tests.bench.console import fill
from tests.bench.stage import scratch_repo, table

COMMANDS = ["--version", "status", "approvals", "runs", "scores scout", "scores scout --json", "signal"]


def milliseconds(repo, command):
    began = time.perf_counter()
    repo.jumar(*command.split())
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    with scratch_repo() as project:
        fill(project)
        project.jumar("stop")
        times = ((each, median(milliseconds(project, each) for _ in range(11))) for each in COMMANDS)
        table(["Command", "Median of 11"], ((f"`{each}`", f"{ms:.0f} ms") for each, ms in times))
