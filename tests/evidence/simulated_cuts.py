"""The simulated night, with a learning curve for each run and the shipped rule for cutting it short.

The loss falls by `fall` σ over a run, as a square root. A change shifts the whole curve by its effect. One in five
starts late, whatever its effect, as with a longer warm-up. A share of the changes that hurt break the training:
half of those stall, and half go to nan.
"""

import random
from dataclasses import dataclass

from jumar.core.evidence import night as plan
from jumar.core.evidence.attribution import FREEDOM
from jumar.core.evidence.claim import short_claim
from jumar.core.evidence.curves import KEPT, PARTS, Curve, comeback, hopeless, scatter
from jumar.core.evidence.shared_runs import SharedRuns
from jumar.core.evidence.verdict import Verdict
from tests.evidence.simulated_night import GUARD, PROBE, Morning, Night


@dataclass(frozen=True)
class Training:
    fall: float = 100
    broken: float = 0.25


class Failed(Exception):
    """A run was cut short, or ended in nan."""


class CurvedNight(Night):
    def __init__(self, world, seed, training, *, cuts):
        super().__init__(world, seed)
        self.training, self.cuts, self.shapes = training, cuts, random.Random(f"shapes {seed}")
        self.jitter = random.Random(f"jitter {seed}")
        self.warm_ups, self.stalls, self.nans = {}, {}, {}
        self.curves, self.incumbent, self.comebacks, self.cut = {}, None, [], []

    def idea(self, parent):
        change, draw = super().idea(parent), self.shapes
        late, kind, when = draw.random() < 0.2, draw.random(), draw.uniform(0.05, 0.5)
        if self.effects[change] < 0 and kind < self.training.broken:
            (self.nans if kind < self.training.broken / 2 else self.stalls)[change] = when
            self.effects[change] -= self.training.fall * (1 - when**0.5)
        elif late:
            self.warm_ups[change] = when
        return change

    def watched(self, changes, best):
        """The value of a run, which costs only the share of it that is made."""
        left, value = self.left, self.measure(changes)
        stall = min((self.stalls[n] for n in changes if n in self.stalls), default=1)
        warm_up = max((self.warm_ups.get(n, 0) for n in changes), default=0)
        nan = min((self.nans[n] for n in changes if n in self.nans), default=None)

        def at(share):
            done = share**2 / (2 * warm_up) if share < warm_up else share - warm_up / 2
            done = min(done / (1 - warm_up / 2), stall)
            return value - self.training.fall * (stall**0.5 - done**0.5) + self.jitter.gauss(0, 0.5)

        parts = [at((part + 0.5) / PARTS) for part in range(PARTS)]
        incumbent = self.incumbent = self.curves.get(best, self.incumbent)
        if self.cuts and changes != best:
            looks = (n / PARTS for n in range(PARTS) if hopeless(incumbent, parts[:n], self.comebacks))
            if share := nan or next(looks, None):
                self.left = left - share
                self.cut.append(self.truth(changes) - self.truth(best))
                raise Failed
        if nan:
            raise Failed
        if incumbent:
            seen = comeback(incumbent, parts, parts[-1]) if changes != best else scatter(incumbent, parts)
            self.comebacks = [*self.comebacks, seen][-KEPT:]
        self.curves[changes] = Curve.of(parts, 1)
        return value


def sharing(night):
    """As the plain night's rule of that name, and a run that fails is traced to its change."""
    world, baseline = night.world, frozenset()
    night.spend(PROBE + GUARD)
    first = [plan.SharedRun(baseline, night.watched(baseline, baseline)) for _ in range(plan.CALIBRATION)]
    runs = SharedRuns(record := plan.SharedRecord(first), night.buildable)

    def spare():
        return night.left - 2 * plan.final_pairs(runs.gain, runs.model.sigma) - 10 * GUARD

    def take(run, new):
        try:
            runs.observe(run, night.watched(run, record.chosen) if new else night.measure(run))
        except Failed:
            if len(new) == 1 and run == record.chosen | {*new}:
                record.untested.remove(new[0])
                if not night.cuts and spare() >= 1:  # a crash is checked against the best
                    night.spend(1)
                return
            for change in new:
                if spare() >= 1 and night.buildable(alone := record.chosen | {change}):
                    take(alone, [change])
                    if change not in record.readings[-1].changes:
                        return
        while (change := runs.next_move()) is not None:
            night.spend(GUARD)
            record.chosen ^= {change}

    def measure():
        record.untested = [each for each in record.untested if night.buildable(record.chosen | {each})]
        if (run := runs.next_run(record.untested)) is not None:
            take(run, [each for each in record.untested if each in run])
            return True
        return False

    while spare() - plan.settling(record, world.length) >= world.idea + GUARD + 1:
        record.untested.append(night.idea(record.chosen))
        night.spend(GUARD)
        if len(record.untested) >= plan.ideas_a_run(1, world.idea):
            measure()
    while spare() >= 1 and (record.untested or runs.doubt > plan.SETTLED) and measure():
        pass
    if not record.chosen or night.left < 4:
        return Morning()
    most = min(int(night.left / 2), plan.MOST_PAIRS)
    found = short_claim(night.between(baseline, record.chosen), runs.model.sigma, FREEDOM, most)
    return Morning(record.chosen, claim=found) if found.verdict == Verdict.BETTER else Morning(claim=found)
