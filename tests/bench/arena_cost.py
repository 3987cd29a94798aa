"""How often the cost loop's test passes a cheaper model, simulated: python -m tests.bench.arena_cost [TRIALS]."""

import sys
from statistics import median

from tests.workflows.arena.simulated_cost import approved


def main(trials=1000):
    print("| True loss | Disagreement by chance | Approved | Fixtures used, median |\n|--:|--:|--:|--:|")
    for loss in (0.05, 0.15, 0):
        for flips in (0, 0.02, 0.1):
            passed, used = zip(*(approved(10**6 + seed, loss, flips) for seed in range(trials)), strict=True)
            print(
                f"| {loss:.0%} | {2 * flips:.0%} | {sum(passed) / trials:.1%} | {median(used):.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
