"""jumar's search beside plain greedy, OpenEvolve and gepa: python -m tests.bench.parents [--held-out] [SEEDS].

The peers run with a home of their own, a cleared environment, a dummy key and no network but loopback.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean, stdev

from tests.bench.landscapes import TASKS
from tests.bench.landscapes_held_out import HELD_OUT
from tests.bench.searches import NOISY_RUNS, Trial, gepa, greedy, openevolve
from tests.bench.searches_jumar import jumar
from tests.bench.stage import head, row

ROOT = Path(__file__).resolve().parents[2]
PEERS = {"gepa": "0.1.4", "openevolve": "0.4.1"}
CALLS, FIRST = 200, 1000
ELITIST = {"num_islands": 1, "archive_size": 1, "exploration_ratio": 0.0, "exploitation_ratio": 1.0}


def searches(task):
    """Each search, with its calls and the calls whose evaluations it gets."""
    times, tuning, half = NOISY_RUNS if task.noise else 1, partial(jumar, tune=True), CALLS // 2
    return {
        "gepa": (gepa, CALLS, CALLS),
        "gepa, tuned": (partial(gepa, times=times, cache=True), CALLS, CALLS),
        "OpenEvolve": (openevolve, CALLS, CALLS),
        "OpenEvolve, tuned": (partial(openevolve, times=times, **ELITIST), CALLS, CALLS),
        "jumar": (jumar, CALLS, CALLS),
        "half the calls": (jumar, half, CALLS),
        "half the calls, with tune": (tuning, half, CALLS),
        "half of both, with tune": (tuning, half, half),
    }


def gains(task, seeds, search, calls, paid_for):
    trials = (Trial(task, FIRST + n, calls, paid_for) for n in range(seeds))
    return [trial.gain(search(trial)) for trial in trials]


def ratio(ours, theirs):
    """The ratio of the means over the same seeds, and two standard errors of it."""
    share = fmean(ours) / fmean(theirs)
    spread = stdev(one - share * other for one, other in zip(ours, theirs, strict=True))
    return f"{share:.2f} ± {2 * spread / len(ours) ** 0.5 / fmean(theirs):.2f}"


def compare(tasks, seeds=40):
    """Each search's true gain as a share of plain greedy's, and then jumar's as a share of the best tuned peer's."""
    head("Task", "Kind", *searches(tasks[0]), "half the calls, with tune ÷ best peer")
    for task in tasks:
        found = {name: gains(task, seeds, *how) for name, how in searches(task).items()}
        plain = fmean(gains(task, seeds, greedy, CALLS, CALLS))
        peer = max(found["gepa, tuned"], found["OpenEvolve, tuned"], key=fmean)
        shares = (f"{fmean(each) / plain:.2f}" for each in found.values())
        row(task.name, task.kind, *shares, ratio(found["half the calls, with tune"], peer))


def main(arguments):
    if os.environ.get("ISOLATED"):
        return compare(
            HELD_OUT if "--held-out" in arguments else TASKS, *map(int, filter(str.isdigit, arguments))
        )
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
            "OMP_NUM_THREADS": "1",
            "PYTHONPATH": os.pathsep.join(map(str, folders)),
        }
        offline = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", sys.executable, "-m", __spec__.name]
        return subprocess.run([*offline, *arguments], env=env, cwd=ROOT, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
