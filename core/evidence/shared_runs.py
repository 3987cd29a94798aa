"""Choosing what to measure when runs are dear: each run holds new changes, and toggles some doubtful old ones.

The toggles are those with the highest knowledge gradient (Frazier, Powell and Dayanik 2009): the expected worth of
the decisions that the run could reverse. Effects need not add up, so two kinds of run check the model. If new changes
all seem to lose alike, the chosen ones run alone. If a run beat them without explanation, it is repeated.

The constants were chosen on the simulated nights of tests/evidence, and on the job of tests/bench/training.py.
"""

from collections import defaultdict
from collections.abc import Callable
from statistics import median, stdev

import numpy as np

from jumar.core.evidence.attribution import EARLY, Array, Attribution
from jumar.core.evidence.night import SharedRecord, SharedRun

WINDOW = 100  # runs that the model reads; a change that is older than they are stays as it was decided
FEE = 0.15  # a change is chosen if its effect is above so many σ,
CAUTION = 0.5  # plus so many of its own deviations
TOGGLES, CONSIDERED = 6, 20  # at most, in one run
COMPANY = 0.02  # the share of an effect's square by which it may vary from one company to another
PROVEN = 2  # standard errors above zero that a change must be, even without its best run
SURPRISE = 3  # σ by which a run falls short of what was expected
DIVERGED = 50  # a run has diverged if it is below the baseline by so many σ,
DIVERGED_GAINS = 2  # plus so many times the gain
MISFIT = 5  # the model fits badly if it leaves so many times the noise of the baseline's repeats
RECORD = {False: 4, True: 1.5}  # by that, the σ by which a run must beat the chosen changes to be repeated,
RECORD_SHARE = 0.3  # plus this share of their gain
SYNERGY = -1000  # the number of the first; devices have those above it
SWEEPS, COLD_SWEEPS = 2, 30


class SharedRuns:
    def __init__(
        self, record: SharedRecord, buildable: Callable[[frozenset[int]], bool], margin: float = 0
    ) -> None:
        """`buildable` says whether a set of changes can be combined. The record needs two readings that differ."""
        self.record, self.buildable, self.model = record, buildable, Attribution()
        self.margin = margin
        self._repeating: frozenset[int] | None = None
        self.model.fit(record.readings[-WINDOW:], COLD_SWEEPS)

    def next_run(self, new: list[int]) -> frozenset[int] | None:
        """The chosen changes, as many new ones as fit, and the toggles that teach the most. None if nothing would."""
        run = self.record.chosen
        repeat, self.record.repeat = self.record.repeat, None
        if repeat is not None and self.buildable(repeat):
            self._repeating = repeat
            return repeat
        for change in new:
            run = run | {change} if self.buildable(run | {change}) else run
        changes, gap, _ = self._doubts()
        covariance = self.model.covariance(run, changes)
        # The normal approximation has the right shape, but the mixture knows the widths better.
        widths = np.array([self.model.deviation[change] for change in changes])
        scale = np.r_[1, np.clip(widths / np.sqrt(np.maximum(np.diag(covariance)[1:], 1e-300)), 0, 3)]
        covariance *= np.outer(scale, scale)
        toggles = np.c_[np.zeros(len(changes)), np.diag([-1.0 if each in run else 1.0 for each in changes])]
        company = COMPANY * np.array([self.model.mean[change] for change in changes]) ** 2
        design, noise, open_ = np.eye(1, len(changes) + 1), self.model.sigma**2, list(range(len(changes)))
        best = _knowledge_gradient(design, covariance, np.array([noise]), gap)[0]
        for _ in range(TOGGLES):
            worths = _knowledge_gradient(design + toggles, covariance, noise + company, gap)
            better = sorted((n for n in open_ if worths[n] > 1.01 * best), key=lambda n: -worths[n])
            if (n := next((n for n in better if self.buildable(run ^ {changes[n]})), None)) is None:
                break
            run, design, noise, best = run ^ {changes[n]}, design + toggles[n], noise + company[n], worths[n]
            open_.remove(n)
        return None if run == self.record.chosen else run

    def observe(self, run: frozenset[int], value: float, device: str = "") -> None:
        """The model credits each further device like a change, under a negative number, so no change gets its speed."""
        record = self.record
        if device not in record.devices:
            record.devices.append(device)
        elsewhere = {-record.devices.index(device)} - {0}
        record.settled |= elsewhere
        reading, repeated = SharedRun(self._with_synergies(run | elsewhere), value), run == self._repeating
        self._repeating = None if repeated else self._repeating
        surprise, far = self._level(reading) - self._usual_level(), SURPRISE * self.model.sigma
        record.readings.append(reading)
        if repeated and abs(surprise) > far / 2:
            self.model = Attribution(self.model.sigma)
        record.untested = [change for change in record.untested if change not in run]
        if len(record.readings) > WINDOW:
            record.settled |= record.readings[-WINDOW - 1].changes
        self.model.fit(record.readings[-WINDOW:], SWEEPS if self.model.mean else COLD_SWEEPS)
        alike = max(surprise, record.surprise) < -far and abs(surprise - record.surprise) < 1.5 * far
        best, times = self._lost_record()
        if times > 1:
            self._add_synergy(best)
        record.repeat = record.chosen if alike and not repeated else best if times == 1 else None
        record.surprise = 0 if repeated else surprise
        pace = max(self.gain / self.model.sigma / min(len(record.readings), WINDOW), 0.01)
        record.doubt = self.doubt / pace

    def has_diverged(self, value: float, device: str) -> bool:
        """Whether a run is too far behind to be a sum of effects, as when two changes together blow up the training.

        The regression must not read such a run, since it would credit huge gains to make the sum come out.
        """
        if device not in self.record.devices:
            return False
        level = self.record.readings[0].value + self._effect_of(device)
        return value < level - DIVERGED * self.model.sigma - DIVERGED_GAINS * abs(self.gain)

    def move_level(self, value: float, device: str) -> None:
        """The machine has changed its speed, so that the chosen changes now give this. Earlier readings follow."""
        shift = value - self._effect_of(device) - self._usual_level() - self.gain
        self.record.readings = [SharedRun(each.changes, each.value + shift) for each in self.record.readings]

    def next_move(self) -> int | None:
        """The change whose adoption, or dropping, the evidence speaks for most, among those that can be built."""
        chosen, worth = self.record.chosen, self._worth()
        wanted = (change for change in worth if (worth[change] > 0) != (change in chosen))
        order = sorted(wanted, key=lambda change: -abs(worth[change]))
        return next((change for change in order if self.buildable(chosen ^ {change})), None)

    @property
    def gain(self) -> float:
        """Of the chosen changes together, over the latest runs. It flatters them, so it is never claimed."""
        return sum(self.model.mean.get(change, 0) for change in self._with_synergies(self.record.chosen))

    @property
    def doubt(self) -> float:
        """The gain, in σ, that is expected from settling every doubtful change."""
        return float(self._doubts()[2].sum()) / self.model.sigma

    def proven(self) -> set[int]:
        return {change for change, z in self.model.lowest_z().items() if z > PROVEN}

    def _lean(self, change: int) -> float:
        """By how much its effect clears the bar for a gain."""
        model = self.model
        return model.mean[change] - max(FEE * model.sigma, self.margin) - CAUTION * model.deviation[change]

    def _worth(self) -> dict[int, float]:
        """Above zero for a change that should be chosen. A simplification need only lose less than σ."""
        model = self.model
        worth = {each: self._lean(each) for each in model.mean if each not in self.record.settled}
        for each in self.record.simpler & worth.keys():
            worth[each] = max(worth[each], model.mean[each] + model.sigma - PROVEN * model.deviation[each])
        for synergy, company in self.record.synergies.items():
            # The latest has the benefit of the doubt.
            benefit = model.sigma if synergy == min(self.record.synergies) else 0
            for each in company & worth.keys():
                worth[each] += max(model.mean.get(synergy, 0), 0) + benefit
        return worth

    def _with_synergies(self, run: frozenset[int]) -> frozenset[int]:
        return run.union(each for each, company in self.record.synergies.items() if company <= run)

    def _add_synergy(self, company: frozenset[int]) -> None:
        """These changes gain more together than apart. The model credits that like one more change."""
        record = self.record
        record.synergies[synergy := SYNERGY - len(record.synergies)] = company
        record.settled.add(synergy)
        record.readings = [
            SharedRun(self._with_synergies(each.changes), each.value) for each in record.readings
        ]
        self.model = Attribution(self.model.sigma)
        self.model.fit(record.readings[-WINDOW:], COLD_SWEEPS)

    def _level(self, reading: SharedRun) -> float:
        """What the reading says of the baseline, by the model."""
        return reading.value - sum(self.model.mean.get(change, 0) for change in reading.changes)

    def _on_first_device(self, reading: SharedRun) -> SharedRun:
        """With its real changes alone, and without the effect of its device."""
        device = sum(self.model.mean.get(each, 0) for each in reading.changes if SYNERGY < each < 0)
        return SharedRun(frozenset(each for each in reading.changes if each > 0), reading.value - device)

    def _effect_of(self, device: str) -> float:
        return self.model.mean.get(-self.record.devices.index(device), 0)

    def _usual_level(self) -> float:
        return median(map(self._level, self.record.readings[-EARLY:]))

    def _fits_badly(self) -> bool:
        repeats = [each.value for each in self.record.readings if not each.changes]
        return len(repeats) > 1 and self.model.sigma > MISFIT * stdev(repeats)

    def _lost_record(self) -> tuple[frozenset[int], int]:
        """The changes that have run best, and how often: 0 unless they far beat those that the model would choose."""
        record, model = self.record, self.model
        barred, values = record.settled - record.chosen, defaultdict(list)
        for each in map(self._on_first_device, record.readings[-WINDOW:]):
            if not each.changes & barred and each.changes not in record.synergies.values():
                values[each.changes].append(each.value)
        best = max(values, key=lambda changes: min(values[changes]), default=frozenset())
        wanted = self._with_synergies(frozenset(each for each, worth in self._worth().items() if worth > 0))
        hope = self._usual_level() + max(self.gain, sum(model.mean.get(each, 0) for each in wanted))
        is_lost = (
            best
            and min(values[best]) - hope > RECORD[self._fits_badly()] * model.sigma + RECORD_SHARE * self.gain
        )
        return best, len(values[best]) if is_lost else 0

    def _doubts(self) -> tuple[list[int], Array, Array]:
        """The most doubtful changes, how far each is from the bar, and what settling it is worth."""
        worth = self._worth()
        gap = np.abs(list(worth.values()))
        width = np.array([self.model.deviation[change] for change in worth])
        stake = width * _normal_loss(gap / width)
        most, changes = np.argsort(-stake)[:CONSIDERED], list(worth)
        return [changes[n] for n in most], gap[most], stake[most]


def _knowledge_gradient(designs: Array, covariance: Array, noise: Array, gap: Array) -> Array:
    """For each design, the expected worth of the decisions that its reading would reverse."""
    shared = designs @ covariance
    moves = (
        np.abs(shared[:, 1:]) / np.sqrt(np.maximum((shared * designs).sum(1), 0) + noise)[:, None] + 1e-300
    )
    worth: Array = (moves * _normal_loss(np.minimum(gap, 40 * moves) / moves)).sum(1)
    return worth


def _normal_loss(z: Array) -> Array:
    """The mean excess of a standard normal over z ≥ 0, by a fit that is close enough to rank by."""
    loss: Array = 0.4 * np.exp(-1.25 * z - 0.33 * z * z)
    return loss
