"""jumar's choice of parents beside plain greedy, OpenEvolve and gepa. Its constants were tuned on seeds below 100.

The peers run with a home of their own, a cleared environment, a dummy key and no network but loopback.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean

from tests.bench.landscapes import TASKS
from tests.bench.searches import NOISY_RUNS, Trial, gepa, greedy, jumar, openevolve
from tests.bench.stage import head, row

ROOT = Path(__file__).resolve().parents[2]
PEERS = {"gepa": "0.1.4", "openevolve": "0.4.1"}
CALLS, FIRST = 200, 1000
ELITIST = {"num_islands": 1, "archive_size": 1, "exploration_ratio": 0.0, "exploitation_ratio": 1.0}


def compare(many, few):
    """Each search's true gain as a share of plain greedy's on the same seeds. OpenEvolve is slow, and gets few."""
    head("Task", "Kind", "jumar", "in half the calls", "gepa", "tuned", "OpenEvolve", "tuned")
    for task in TASKS:
        times = NOISY_RUNS if task.noise else 1

        def share(search, seeds, calls=CALLS, task=task):
            def gain(search, calls):
                return fmean(
                    (trial := Trial(task, FIRST + n, calls)).gain(search(trial)) for n in range(seeds)
                )

            return f"{gain(search, calls) / gain(greedy, CALLS):.2f}"

        row(
            task.name + " (tuned on)" * task.tuned,
            task.kind,
            share(jumar, many),
            share(jumar, many, CALLS // 2),
            share(gepa, many // 4),
            share(partial(gepa, times=times, cache=True), many // 4),
            share(openevolve, few),
            share(partial(openevolve, times=times, **ELITIST), few),
        )


def main(many=40, few=3):
    if os.environ.get("ISOLATED"):
        return compare(many, few)
    folders = [ROOT / ".peers" / f"{name}-{version}" for name, version in PEERS.items()]
    for folder in folders:
        if not folder.is_dir():
            wanted = folder.name.replace("-", "==")
            subprocess.run(
                [sys.executable, "-m", "pip", "install", "-q", "--target", folder, wanted], check=True
            )
    with tempfile.TemporaryDirectory() as home:
        env = {
            "ISOLATED": "1",
            "HOME": home,
            "PATH": os.defpath,
            "PYTHONPATH": os.pathsep.join(map(str, folders)),
        }
        offline = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", sys.executable, "-m", __spec__.name]
        return subprocess.run([*offline, str(many), str(few)], env=env, cwd=ROOT, check=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
