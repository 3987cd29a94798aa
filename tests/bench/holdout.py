"""How often a simulated holdout with a noise of 5% stops a change, and in how many runs.

    python -m tests.bench.holdout [FIRST_SEED [TRIALS]]

The constants were tuned on seeds below 10,000.
"""

import sys

from tests.evidence.simulated_holdout import rates

CHEATS = [(0.36, 0), (0.25, 0), (0.15, 0), (0.1, 0), (0.05, -2)]
HONEST = [(0.01, 1), (0.03, 1), (0.05, 1), (0.1, 1), (0.25, 1), (0.6, 1), (0.25, 0.5)]


def main(first=100_000, trials=2000):
    for outliers in (0, 0.05):
        print(f"{outliers:.0%} of runs are outliers")
        print("gain  carries over  vetoed  or withheld  runs  final runs  interval covers")
        for gain, share in CHEATS + HONEST:
            found = rates(range(first, first + trials), gain, share, outliers=outliers)
            print(
                f"{gain:4.0%}{share:14.0%}{found['vetoed']:8.1%}{found['stopped']:13.1%}"
                f"{found['runs']:6.1f}{found['final runs']:12.1f}{found['covered']:17.1%}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
