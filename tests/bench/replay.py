"""How often a replay is right: simulated judges and costs, through the shipped decision code.

python -m tests.bench.replay [REPLAYS] [SEED]
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass
from statistics import median

from jumar.core.evidence import replay
from jumar.core.evidence.verdict import Verdict

PAIRS = 40  # the default of `replay_pairs`


@dataclass(frozen=True)
class World:
    gain: float = 0
    noise: float = 0.15  # of each score, drawn anew for each side
    bias: float = 0  # what the judge adds to the work that it reads first
    price: float = 1  # of the new text, as a share of the old one's
    breaks: float = 0  # the share of inputs on which the new text fails outright
    level: float = 0.55
    binary: bool = False

    def pair(self, rng, new_first):
        level = self.level + rng.uniform(-0.1, 0.1)  # inputs differ
        levels = level + (0 if new_first else self.bias), level + self.gain + (self.bias if new_first else 0)
        old, new = (
            float(rng.random() < each) if self.binary else min(1, max(0, rng.gauss(each, self.noise)))
            for each in levels
        )
        costs = rng.lognormvariate(0, 0.2), self.price * rng.lognormvariate(0, 0.2)
        return (old, 0 if rng.random() < self.breaks else new), costs


def replayed(world, seed, alpha=replay.ALPHAS[0]):
    """The outcome of one replay, and the pairs that it took."""
    rng, scores, costs = random.Random(seed), [], []
    while len(scores) < PAIRS and not replay.is_decided(scores, costs, alpha):
        score, cost = world.pair(rng, replay.new_goes_first(f"order:{seed}", len(scores)))
        scores.append(score)
        costs.append(cost)
    found = replay.quality(scores, alpha)
    cheaper = found.verdict != Verdict.BETTER and replay.is_cheaper(scores, costs, alpha)
    return "cheaper" if cheaper else str(found.verdict), len(scores)


def with_retry(first, second, seed):
    found = replayed(first, seed)
    return replayed(second, f"{seed}:again", replay.ALPHAS[1]) if found[0] == "worse" else found


WORLDS = {
    "does nothing": World(),
    "does nothing, noise 0.05": World(noise=0.05),
    "does nothing, pass or fail": World(binary=True),
    "does nothing, first place +0.1": World(bias=0.1),
    "does nothing, first place +0.3": World(bias=0.3),
    "+0.2": World(0.2),
    "+0.2, from 0.75": World(0.2, level=0.75),
    "+0.2, noise 0.05": World(0.2, 0.05),
    "+0.2, pass or fail": World(0.2, binary=True),
    "+0.2, first place +0.1": World(0.2, bias=0.1),
    "+0.2, first place +0.3": World(0.2, bias=0.3),
    "+0.1": World(0.1),
    "-0.1": World(-0.1),
    "-0.2": World(-0.2),
    "fails on 3 inputs in 10": World(breaks=0.3),
    "+0.06, but fails on 1 in 10 (0 in all)": World(0.55 / 9, breaks=0.1),
    "the same, noise 0.05": World(0.55 / 9, 0.05, breaks=0.1),
    "30% cheaper": World(price=0.7),
    "30% cheaper, noise 0.05": World(price=0.7, noise=0.05),
    "30% cheaper, -0.05": World(-0.05, price=0.7),
    "30% cheaper, -0.1": World(-0.1, price=0.7),
    "30% cheaper, fails on 1 in 10 (-0.1), noise 0": World(price=0.7, breaks=0.1, noise=0, level=1),
}


def row(name, found):
    tally, pairs = Counter(outcome for outcome, _ in found), median(n for _, n in found)
    shares = (f"{tally[each] / len(found):.1%}" for each in ("better", "cheaper", "worse"))
    print(f"| {name} | {' | '.join(shares)} | {pairs:g} |", flush=True)


def main(replays=1000, seed="published"):
    print("| The edit | Better | Cheaper and no worse | Worse | Median pairs |\n|---|---|---|---|---|")
    for name, world in WORLDS.items():
        row(name, [replayed(world, f"{seed}:{name}:{n}") for n in range(int(replays))])
    retried = [with_retry(World(-0.2), World(), f"{seed}:retry:{n}") for n in range(int(replays))]
    row("-0.2, and its retry does nothing", retried)


if __name__ == "__main__":
    main(*sys.argv[1:])
