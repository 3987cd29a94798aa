"""Attempts in the same time on one device and on four, through the real command.

The devices are simulated: each is a number in CUDA_VISIBLE_DEVICES, verify sleeps, and each device reads 3% lower
than the one before. One idea in ten helps, and the others hurt.

python -m tests.bench.devices [SECONDS] [WAY...]
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.bench.stage import scratch_repo, table
from tests.toy import search

MOVE = "echo $((JUMAR_ITERATION % 10 == 3 ? 2 : -1)) > src/$JUMAR_ITERATION"
VERIFY = """sleep 7; cat src/* | awk -v seed=$JUMAR_SEED -v device=$CUDA_VISIBLE_DEVICES \
    '{ sum += $1 } END { srand(seed + sum); print (90 + sum) * (1 - 0.03 * device) + rand() / 2 }'"""
WAYS = {"shared": {}, "low": {"noise": "low"}, "medium": {"noise": "medium"}, "dask": {"cluster": "local"}}


def night(devices, seconds, keys):
    """The attempts that were measured, the true gain that was offered, and the keeps that hurt."""
    os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(map(str, range(devices)))
    with scratch_repo() as repo:
        keys |= {"iterations": None, "max_time": f"{seconds}s", "workers": devices, "resources": {"GPU": 1}}
        search(repo, MOVE, verify=VERIFY, probe=False, **keys)
        run, rows = repo.json("run", "up"), repo.json("history", "up")["attempts"]
        kept = [2 if row["iteration"] % 10 == 3 else -1 for row in rows if row["status"] == "keep"]
        measured = sum(row["metric"] is not None for row in rows) - 1
        return measured, sum(kept) if run["proposal"] else 0, kept.count(-1)


def rows(seconds, ways):
    for way in ways:
        with ProcessPoolExecutor(2) as pool:
            one, four = pool.map(partial(night, seconds=seconds, keys=dict(WAYS[way])), (1, 4))
        yield (
            way,
            one[0],
            four[0],
            f"{four[0] / one[0]:.2f}×",
            f"{one[1]} → {four[1]}",
            f"{one[2]} → {four[2]}",
        )


def main(seconds=240, *ways):
    columns = ["Way", "Attempts on one device", "On four", "Ratio", "True gain offered", "Keeps that hurt"]
    table(columns, rows(int(seconds), ways or WAYS))


if __name__ == "__main__":
    main(*sys.argv[1:])
