"""Time to the same proven gain with 1, 4 and 8 workers, where the agent takes 2 s and every other idea helps.

python -m tests.bench.workers
"""

import time

from tests.bench.stage import scratch_repo, table
from tests.toy import search

GAIN = 24
MOVE = "sleep 2; echo $((JUMAR_ITERATION % 2 * 2 - 1)) > src/$JUMAR_ITERATION"
VERIFY = "cat src/* | awk '{ sum += $1 } END { print sum }'"


def seconds_to_gain(workers):
    with scratch_repo() as repo:
        search(repo, MOVE, verify=VERIFY, guard="true", target=10 + GAIN, iterations=200, workers=workers)
        began = time.monotonic()
        run = repo.json("run", "up")
        assert run["stopped"] == "target" and run["proposal"], run
        return time.monotonic() - began, run


def rows():
    alone = None
    for workers in (1, 4, 8):
        seconds, run = seconds_to_gain(workers)
        alone = alone or seconds
        yield workers, f"{run['best'] - 10:g}", run["attempts"], f"{seconds:.1f} s", f"{alone / seconds:.1f}×"


if __name__ == "__main__":
    table(["Workers", "Gain", "Attempts", "Time, start-up and final claim included", "Sooner"], rows())
