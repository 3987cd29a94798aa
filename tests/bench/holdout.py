"""With a simulated noise of 5%: how often the holdout stops a change, and how often a case is flagged.

    python -m tests.bench.holdout [FIRST_SEED [TRIALS]]

The constants were tuned on seeds below 10,000.
"""

import random
import sys

from jumar.core.evidence.differences import Estimate
from jumar.core.evidence.estimates import successive_differences
from jumar.core.evidence.noise import pair
from jumar.core.workflows.optimize.checks.others import ALPHA
from tests.evidence.simulated_holdout import Timer, rates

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
    print("cases  pairs  false flags  a case 25% worse is flagged")
    for cases, pairs in ((1, 4), (10, 4), (50, 4), (50, 12)):
        seeds = range(first, first + trials // 2)
        false, found = (
            sum(flagged(seed, cases, pairs, loss) for seed in seeds) / len(seeds) for loss in (0, 0.25)
        )
        print(f"{cases:5}{pairs:7}{false:13.1%}{found:29.1%}")


def flagged(seed, cases, pairs, loss):
    """Whether any of so many unchanged cases is flagged; or with a `loss` in one, whether that is."""
    rng = random.Random(seed)
    for _ in range(1 if loss else cases):
        timer = Timer(rng, -loss, 0.05)
        errors = successive_differences(timer(["incumbent"] * 5))
        found = Estimate.of([new - old for old, new in (pair(timer, n) for n in range(pairs))], errors)
        if found.is_below(0, ALPHA / cases):
            return True
    return False


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
