"""A simulation of `agent = ["cheap", "strong"]` under the shipped rule, which was tuned on seeds below 1,000.

A project holds easy and hard gains, of sizes that vary. An attempt finds each one that is left with a small
chance, and keeps the largest that it finds. The strong agent sees both kinds, and the cheap one only the easy.
Verdicts are exact, and a call costs the same each time.
"""

import random
import sys
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean

from jumar.core.workflows.optimize.past.choosing import Turn, choose
from tests.bench.stage import head, row

ATTEMPTS = 30  # of the strong agent alone, which set the bar


@dataclass(frozen=True)
class World:
    easy: int = 16
    hard: int = 4
    price: float = 0.05  # of the cheap agent; the strong one's is 1
    sight: float = 0.04  # the cheap agent's chance at each easy gain; the strong one's is 0.06


WORLDS = {
    "80% of the gains are easy": World(),
    "the same, at a fifth of the price": World(price=0.2),
    "half of the gains are easy": World(easy=10, hard=10),
    "the cheap agent finds nothing": World(sight=0),
}


def search(world, agents, seed, attempts):
    """The gain and the cost of each attempt."""
    chance, turns = random.Random(seed), []
    left = [(chance.expovariate(1), n < world.easy) for n in range(world.easy + world.hard)]
    prices = {"cheap": world.price, "strong": 1}
    for _ in range(attempts):
        used = {turn.agent for turn in turns}  # a price is known from the first call
        agent = choose({name: prices[name] if name in used else None for name in agents}, turns)
        found = [
            each for each in left if chance.random() < (0.06 if agent == "strong" else world.sight * each[1])
        ]
        if found:
            left.remove(max(found))
        turns.append(Turn(agent, max(found)[0] if found else 0))
    return [(turn.gain, prices[turn.agent]) for turn in turns]


def curve(world, agents, seeds, attempts):
    """The mean gain and the mean cost after each attempt."""
    steps = list(zip(*(search(world, agents, seed, attempts) for seed in seeds), strict=True))
    gains, costs = (accumulate([fmean(each[part] for each in step) for step in steps]) for part in (0, 1))
    return list(zip(gains, costs, strict=True))


def compared(world, seeds):
    """The list's cost and attempts for the strong agent's gain, and its gain and cost in as many attempts."""
    bar, cost = curve(world, ["strong"], seeds, ATTEMPTS)[-1]
    both = curve(world, ["cheap", "strong"], seeds, 8 * ATTEMPTS)
    needed = next(n for n, (gain, _) in enumerate(both) if gain >= bar)
    return (
        both[needed][1] / cost,
        (needed + 1) / ATTEMPTS,
        both[ATTEMPTS - 1][0] / bar,
        both[ATTEMPTS - 1][1] / cost,
    )


def main(count=300, first=1_000_000):
    head("Project", "Cost of the same gain", "Attempts for it", "Gain in 30 attempts", "Their cost")
    for name, world in WORLDS.items():
        cost, attempts, gain, spent = compared(world, range(first, first + count))
        row(name, f"{cost:.0%}", f"{attempts:.1f} times", f"{gain:.0%}", f"{spent:.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
