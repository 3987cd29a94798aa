"""Whole runs against a real timer: 25 changes to a comment, and then a change that does 10% less work.

python -m tests.bench.timing [RUNS]
"""

import sys
from statistics import median

from tests.bench.stage import scratch_repo, table
from tests.toy import search

IDLE = 25
WORK = """\
import time
ROUNDS = 1000
began = time.perf_counter()
for _ in range(ROUNDS):
    sum(n * n for n in range(1500))
print(1000 * (time.perf_counter() - began), "ms")
"""
MOVES = [*(f"echo '# {n}' >> src/work.py" for n in range(IDLE)), "sed -i s/=.1000/=900/ src/work.py"]


def trial(noise):
    with scratch_repo() as repo:
        keys = {"scope": ["src/work.py"], "verify": f"{sys.executable} -S src/work.py", "direction": "lower"}
        search(repo, *MOVES, files={"src/work.py": WORK}, noise=noise, give_up_after=99, **keys)
        repo.jumar("run", "up")
        return repo.json("history", "up")["attempts"][1:]


def row(label, noise, runs):
    trials = [trial(noise) for _ in range(runs)]
    false = [sum(each["status"] == "keep" for each in attempts[:IDLE]) for attempts in trials]
    found = [attempts[IDLE] for attempts in trials if attempts[IDLE]["status"] == "keep"]
    gains = [-each["delta"] / (each["metric"] - each["delta"]) for each in found]
    cost = sum(each["runs"] for attempts in trials for each in attempts) / runs / len(MOVES)
    kept = f"{len(found)} of {runs}" + (f", at a median of {median(gains):.1%}" if gains else "")
    return label, f"{sum(false)} of {IDLE * runs}", f"{sum(map(bool, false))} of {runs}", kept, f"{cost:.1f}"


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 10
    columns = ["Rule", "Comments kept", "Runs with a false keep", "Speed-up kept", "Verify runs per attempt"]
    table(columns, (row(*rule, runs) for rule in (("jumar's default", "auto"), ("One measurement", "low"))))
