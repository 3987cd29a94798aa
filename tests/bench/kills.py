"""Kill the engine at seeded random points, during attempts and approvals, and check what is left.

python -m tests.bench.kills [KILLS] [SEED]
"""

import sys

from tests.bench.stage import scratch_repo, table
from tests.engine.kills import torture

if __name__ == "__main__":
    kills, seed = (*map(int, sys.argv[1:]), *(200, 1)[len(sys.argv) - 1 :])
    with scratch_repo() as repo:
        made, runs, found = torture(repo, kills, seed)
    table(
        ["Kills in runs", "Kills in approvals", "Runs", "Faults"],
        [[made["runs"], made["approvals"], len(runs), len(found)]],
    )
    sys.exit("\n".join(found) or 0)
