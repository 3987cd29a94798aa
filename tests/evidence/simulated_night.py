"""Nights of a fixed length on a simulated project, in which changes conflict, depend on each other and interact.

Time is counted in runs of verify, and gains in σ. Every run counts: calibration, probe, guard and claim.
"""

import random
from dataclasses import dataclass
from statistics import fmean, median

from jumar.core.evidence import night as plan
from jumar.core.evidence.attribution import FREEDOM
from jumar.core.evidence.claim import claim, short_claim
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.night import SharedRun
from jumar.core.evidence.noise import calibrate
from jumar.core.evidence.shared_runs import SharedRuns
from jumar.core.evidence.verdict import Verdict

PROBE, GUARD = 0.1, 0.02  # a wrecked program fails at once, and tests are quick beside a training run
PLACES = 40  # a change is made in one of so many places of the code


@dataclass(frozen=True)
class World:
    effect: float  # the mean size of a change that does anything
    rough: bool = False  # with drift, and 5% of outliers
    length: float = 100
    idea: float = 0.2
    mix: tuple = (1, 0, 0, -1, -1)


class Over(Exception):
    pass


class Night:
    def __init__(self, world, seed):
        self.world, self.left, self.drift = world, world.length, 0.0
        self.ideas, self.dice = random.Random(f"ideas {seed}"), random.Random(f"noise {seed}")
        self.effects, self.places, self.under, self.interactions = [], [], [], []

    def spend(self, cost):
        if self.left < cost - 1e-9:
            raise Over
        self.left -= cost

    def idea(self, parent):
        """A change that is made on these others. It needs those in its own place, and clashes with any more."""
        self.spend(self.world.idea)
        draw = self.ideas
        effect = draw.choice(self.world.mix) * self.world.effect * draw.expovariate(1)
        pairs = [(other, draw.random(), draw.gauss(0, 0.25)) for other in range(len(self.effects))]
        self.interactions.append(
            {n: size * min(abs(effect), abs(self.effects[n])) for n, chance, size in pairs if chance < 0.1}
        )
        self.effects.append(effect)
        self.places.append(place := draw.randrange(PLACES))
        self.under.append({other for other in parent if self.places[other] == place})
        return len(self.effects) - 1

    def buildable(self, changes):
        placed = {}
        for change in sorted(changes):
            there = placed.setdefault(self.places[change], set())
            if there != self.under[change]:
                return False
            there.add(change)
        return True

    def truth(self, changes):
        pairs = (size for n in changes for other, size in self.interactions[n].items() if other in changes)
        return sum(self.effects[n] for n in changes) + sum(pairs)

    def measure(self, changes):
        self.spend(1)
        dice, wild = self.dice, 0
        if self.world.rough:
            self.drift += dice.gauss(0, 0.1)
            wild = dice.choice((-1, 1)) * dice.uniform(3, 10) if dice.random() < 0.05 else 0
        return self.truth(changes) + dice.gauss(0, 1) + self.drift + wild

    def between(self, incumbent, candidate):
        return lambda sides: [self.measure(candidate if side == "candidate" else incumbent) for side in sides]


@dataclass
class Morning:
    offered: frozenset = frozenset()
    proven: frozenset = frozenset()
    claim: object = None


def usual(repeats):
    """Keep a change if the median of so many runs beats the record. It makes no probe and no claim."""

    def rule(night):
        kept = frozenset()
        try:
            record = median(night.measure(kept) for _ in range(repeats))
            while True:
                trial = kept | {night.idea(kept)}
                if (value := median(night.measure(trial) for _ in range(repeats))) > record:
                    night.spend(GUARD)
                    kept, record = trial, value
        except Over:
            return Morning(kept)

    return rule


def proving(night):
    """Each keep is proven, as with `noise = "medium"` or a quick verify."""
    kept, reserve = frozenset(), 0
    night.spend(PROBE + GUARD)
    test = KeepTest.start(calibrate(lambda: night.measure(kept), "auto"), "auto")
    test.idea = night.world.idea
    try:
        while True:
            night.left += reserve
            night.left -= (reserve := min(1.25 * test.closing_runs, night.world.length / 3))
            trial = kept | {night.idea(kept)}
            if (
                found := test.judge(night.measure(trial), night.between(kept, trial), 0)
            ).verdict == Verdict.BETTER:
                night.spend(GUARD)
                test.accept(found)
                kept = trial
    except Over:
        night.left += reserve
    try:
        found = claim(night.between(frozenset(), kept), test) if kept else None
    except Over:  # the keeps are offered without a claim
        found = None
    return Morning() if found and found.high <= 0 else Morning(kept, kept, found)


def sharing(night):
    """The steps of the optimize loop's shared runs, in its order, with a set of numbers for each commit."""
    world, baseline = night.world, frozenset()
    night.spend(PROBE + GUARD)
    record = plan.SharedRecord(
        [SharedRun(baseline, night.measure(baseline)) for _ in range(plan.CALIBRATION)]
    )
    runs, batch = SharedRuns(record, night.buildable), plan.ideas_a_run(1, world.idea)

    def spare():
        return night.left - 2 * plan.final_pairs(runs.gain, runs.model.sigma) - 10 * GUARD

    def measure():
        record.untested = [each for each in record.untested if night.buildable(record.chosen | {each})]
        if (run := runs.next_run(record.untested)) is None:
            return False
        runs.observe(run, night.measure(run))
        while (change := runs.next_move()) is not None:
            night.spend(GUARD)
            record.chosen ^= {change}
        return True

    while spare() - plan.settling(record, world.length) >= world.idea + GUARD + 1:
        record.untested.append(night.idea(record.chosen))
        night.spend(GUARD)
        if len(record.untested) >= batch:
            measure()
    while spare() >= 1 and (record.untested or runs.doubt > plan.SETTLED) and measure():
        pass
    if not record.chosen or night.left < 4:
        return Morning()
    most = min(int(night.left / 2), plan.MOST_PAIRS)
    found = short_claim(night.between(baseline, record.chosen), runs.model.sigma, FREEDOM, most)
    if found.verdict != Verdict.BETTER:
        return Morning(claim=found)
    return Morning(record.chosen, record.chosen & runs.proven(), found)


def jumar(night):
    return (sharing if plan.shares_runs("auto", 1, night.world.idea, timed=True) else proving)(night)


@dataclass
class Totals:
    gain: float
    attempts: float
    offers: float  # the share of nights
    commits: int
    hurt: int
    idle: int
    proven: int
    false: int
    claims: int
    covered: int


def simulate(rule, world, seeds):
    nights = [(night := Night(world, seed), rule(night)) for seed in seeds]
    offered = [night.effects[n] for night, morning in nights for n in morning.offered]
    proven = [night.effects[n] for night, morning in nights for n in morning.proven]
    claims = [(m.claim, night.truth(m.offered)) for night, m in nights if m.claim and m.offered]
    return Totals(
        fmean(night.truth(morning.offered) for night, morning in nights),
        fmean(len(night.effects) for night, _ in nights),
        fmean(bool(morning.offered) for _, morning in nights),
        len(offered),
        sum(effect < 0 for effect in offered),
        sum(effect == 0 for effect in offered),
        len(proven),
        sum(effect <= 0 for effect in proven),
        len(claims),
        sum(found.low <= truth <= found.high for found, truth in claims),
    )
