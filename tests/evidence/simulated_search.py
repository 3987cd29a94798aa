"""Searches on a simulated machine, by the keep test and by the usual rules."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from statistics import median

from jumar.core.evidence.claim import claim
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.noise import calibrate
from jumar.core.evidence.verdict import Verdict


@dataclass(frozen=True)
class World:
    """A metric whose noise is 1 at the start. 20% of changes help, 40% do nothing and 40% hurt."""

    effect: float = 2  # the mean of an exponential
    attempts: int = 100
    walk: float = 0  # drift: a random walk with this step per run
    trend: float = 0  # drift: this much per run
    jumps: float = 0  # the chance per run that the machine switches to or from a state 3 worse
    outliers: float = 0  # the chance that a run is off by 3 to 10, either way
    skewed: bool = False  # noise with a long tail on the bad side, as timings have
    seeded: float = 0  # the share of the variance that the seed causes
    tick: float = 0  # the resolution of a coarse timer
    scaling: int = 0  # noise and effects are 5% of the level of a cost (-1) or a score (1)
    bursts: float = 0  # the chance per run that the noise switches to or from 3 times its size
    load: tuple = (0, 0, 0)  # from this run until that one, the machine is so much worse


class Machine:
    def __init__(self, world, seed):
        self.world, self.random = world, random.Random(f"noise {seed}")
        self.runs, self.drift, self.slow, self.wild = 0, 0.0, False, False
        self.phase = self.random.random() * world.tick

    def truth(self, quality):
        sign = self.world.scaling
        return sign * 1000 * math.exp(sign * 0.05 * quality) if sign else quality + self.phase - 1000

    def measure(self, *qualities):
        shared = self.random.gauss(0, math.sqrt(self.world.seeded))
        return [self._run(quality, shared) for quality in qualities]

    def _run(self, quality, shared):
        world, draw = self.world, self.random
        quality -= world.load[2] * (world.load[0] <= self.runs < world.load[1])
        self.runs += 1
        self.drift += world.trend + draw.gauss(0, world.walk)
        self.slow ^= draw.random() < world.jumps
        own = 1 - draw.expovariate(1) if world.skewed else draw.gauss(0, math.sqrt(1 - world.seeded))
        self.wild ^= draw.random() < world.bursts
        own *= 3 if self.wild else 1
        if draw.random() < world.outliers:
            own += draw.choice((-1, 1)) * draw.uniform(3, 10)
        value = self.truth(quality + shared + own + self.drift - 3 * self.slow)
        return round(value / world.tick) * world.tick if world.tick else value

    def sampler(self, incumbent, candidate):
        return lambda sides: self.measure(
            *(candidate if side == "candidate" else incumbent for side in sides)
        )


def effects(world, seed):
    draw = random.Random(f"effects {seed}")
    return [
        draw.choice((1, 0, 0, -1, -1)) * world.effect * draw.expovariate(1) for _ in range(world.attempts)
    ]


def jumar(machine, changes, mode="auto"):
    """The changes that were kept, and the final claim."""
    referee = KeepTest.start(calibrate(lambda: machine.measure(0)[0], mode), mode)
    kept, best = [], 0
    for change in changes:
        comparison = referee.judge(machine.measure(best + change)[0], machine.sampler(best, best + change), 0)
        if comparison.verdict is Verdict.BETTER:
            referee.accept(comparison)
            kept.append(change)
            best += change
    return kept, claim(machine.sampler(0, best), referee) if kept else None


def usual(repeats, min_delta):
    def rule(machine, changes):
        def measure(quality):
            return median(machine.measure(quality)[0] for _ in range(repeats))

        kept, record = [], measure(0)
        for change in changes:
            best = sum(kept)
            sigma = machine.truth(best + 1) - machine.truth(best)
            if (value := measure(best + change)) > record + min_delta * sigma:
                kept.append(change)
                record = value
        return kept, None

    return rule


RULES = {"one run": usual(1, 0), "median of 3": usual(3, 0), "median of 5 + 1 σ": usual(5, 1), "jumar": jumar}


ROUGH = World(walk=0.1, outliers=0.05)


def simulate(rule, world, seeds):
    total = Counter()
    for seed in seeds:
        machine, changes = Machine(world, seed), effects(world, seed)
        kept, final = rule(machine, changes)
        total.update(keeps=len(kept), false=sum(change <= 0 for change in kept), any=bool(kept))
        total.update(gain=sum(kept), possible=sum(max(change, 0) for change in changes), runs=machine.runs)
        if final:
            truth = machine.truth(sum(kept)) - machine.truth(0)
            total.update(
                claims=1,
                covered=final.low <= truth <= final.high,
                confirmed=(final.verdict == Verdict.BETTER),
            )
    return {
        "false": total["false"] / max(total["keeps"], 1),
        "gain": total["gain"] / (total["possible"] or 1),
        "runs": total["runs"] / world.attempts / len(seeds),
        "any": total["any"] / len(seeds),
        "covered": total["covered"] / total["claims"] if total["claims"] else None,
    }
