"""Simulate the shipped keep rule beside the usual ones.

python -m tests.bench.keep_rules [SEEDS] [FIRST_SEED]
"""

import sys
from dataclasses import replace
from functools import partial

from tests.evidence.simulated_search import ROUGH, RULES, World, jumar, simulate

WORLDS = {
    "plain": World(),
    "drift and outliers": ROUGH,
    **{f"effects of {size} σ": World(effect=size) for size in (0.5, 1, 4)},
    **{f"effects of {size} σ, drift and outliers": replace(ROUGH, effect=size) for size in (0.5, 1, 4)},
    "steady warm-up": World(trend=0.05),
    "load comes and goes": World(jumps=0.02),
    "slower after calibration": World(load=(5, 10**6, 10)),
    "a burst in calibration": World(load=(2, 3, 100)),
    "skewed noise": World(skewed=True),
    "noise from seeds": World(seeded=0.99),
    "coarse timer": World(tick=4),
    "cost falls 7-fold": World(scaling=-1),
    "score rises 7-fold": World(scaling=1),
    "noise comes and goes": World(bursts=0.02),
}


def main(count=500, first=1_000_000):
    seeds = range(first, first + count)
    print("| Metric | Rule | False keeps | Gain | Of median of 3 | Runs | Any keep in 25 | Covered |")
    print("|---" * 8 + "|")
    for name, world in WORLDS.items():
        results = {label: simulate(rule, world, seeds) for label, rule in RULES.items()}
        for label, result in results.items():
            null = simulate(
                RULES[label], replace(world, effect=0, attempts=25), range(first, first + 2 * count)
            )
            covered = f"{result['covered']:.1%}" if result["covered"] else ""
            print(
                f"| {name} | {label} | {result['false']:.1%} | {result['gain']:.0%} "
                f"| {result['gain'] / results['median of 3']['gain']:.1%} | {result['runs']:.2f} "
                f"| {null['any']:.1%} | {covered} |"
            )
    for mode in ("medium", "high"):
        print(f"plain, noise = {mode}:", simulate(partial(jumar, mode=mode), World(), seeds))
    for name in ("plain", "drift and outliers"):
        long = simulate(jumar, replace(WORLDS[name], effect=0, attempts=1000), seeds)
        print(f"{name}: any keep in 1,000 changes that do nothing: {long['any']:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
