"""Real nights of `tune` on small training jobs, by default and by one run, at equal wall time.

A job trains in a twentieth of a second, and then waits, as a longer one would for its GPU.
Shared runs were tuned on a copy of `regression`, and never on `language`.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, stdev

from tests.bench.stage import table
from tests.support import Repo
from tests.toy import config

VERIFY, RUNS, FRESH = 3, 80, 60  # seconds of a run; runs that a night holds; seeds that judge its winner
JOBS = Path(__file__).with_name("jobs")


def truth(job):
    """The mean loss over seeds that no search has seen."""
    script = f"__name__ = ''\n{job}\nprint(sum(map(train, range(-{FRESH}, 0))) / {FRESH})"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def night(job, noise):
    """The job as it is offered, and the attempts that were made."""
    with tempfile.TemporaryDirectory() as folder:
        repo, env = (
            Repo(Path(folder, "project")),
            {"JUMAR_HOME": f"{folder}/home", "GIT_CONFIG_GLOBAL": os.devnull},
        )
        verify = f"sleep {VERIFY} & {sys._base_executable} -S train.py && wait"
        keys = {"goal": "Lower the loss", "direction": "lower", "scope": ["train.py"], "agent": "tune"}
        keys |= {"kind": "optimize", "verify": verify, "noise": noise, "max_time": f"{VERIFY * RUNS}s"}
        repo.commit({"train.py": job, "jumar.toml": config(fit=keys)})
        run = repo.json("run", "fit", env=env)
        offered = repo.git("show", "jumar/fit:train.py") if run["proposal"] else job
        return offered, len(repo.json("history", "fit", env=env)["attempts"]) - 1


def main(name="language", count=16):
    job, count = (JOBS / f"{name}.py").read_text(), int(count)
    rules = {"jumar": "auto", 'one run (`noise = "low"`)': "low"}
    with ThreadPoolExecutor(8) as pool:
        nights = list(pool.map(partial(night, job), [*rules.values()] * count))
    start, rows = truth(job), []
    for n, rule in enumerate(rules):
        gains, attempts = zip(*((start - truth(best), made) for best, made in nights[n::2]), strict=True)
        rows.append((rule, f"{fmean(gains):.3f} ± {stdev(gains) / count**0.5:.3f}", f"{fmean(attempts):.0f}"))
    table(("Rule", "True fall of the loss, with its standard error", "Attempts"), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
