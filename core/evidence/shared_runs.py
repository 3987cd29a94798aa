"""Choosing what to measure when runs are dear: each run holds new changes, and toggles some doubtful old ones.

The toggles are those with the highest knowledge gradient (Frazier, Powell and Dayanik 2009): the expected worth of
the decisions that the run could reverse. The constants were chosen on the simulated nights of tests/evidence.
"""

from collections.abc import Callable
from statistics import median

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
SWEEPS, COLD_SWEEPS = 2, 30


class SharedRuns:
    def __init__(
        self, record: SharedRecord, buildable: Callable[[frozenset[int]], bool], margin: float = 0
    ) -> None:
        """`buildable` says whether a set of changes can be combined. The record needs two readings that differ."""
        self.record, self.buildable, self.model = record, buildable, Attribution()
        self.margin = margin
        self.model.fit(record.readings[-WINDOW:], COLD_SWEEPS)

    def next_run(self, new: list[int]) -> frozenset[int] | None:
        """The chosen changes, as many new ones as fit, and the toggles that teach the most. None if nothing would."""
        run = self.record.chosen
        if self.record.control:
            return run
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
        reading = SharedRun(self._active(run | elsewhere), value)
        shortfall, far = self._shortfall(reading), SURPRISE * self.model.sigma
        refuted = record.control and run == record.chosen and shortfall > far
        # New changes that all seem to lose the same are more likely a sign that the chosen ones gain less.
        record.control = min(shortfall, record.shortfall) > far > abs(shortfall - record.shortfall) / 1.5
        record.shortfall = 0 if run == record.chosen else shortfall
        record.control &= run != record.chosen
        record.readings.append(reading)
        if refuted:
            self._look_for_company()
        record.untested = [change for change in record.untested if change not in run]
        if len(record.readings) > WINDOW:
            record.settled |= record.readings[-WINDOW - 1].changes
        self.model.fit(record.readings[-WINDOW:], COLD_SWEEPS if refuted else SWEEPS)
        pace = max(self.gain / self.model.sigma / min(len(record.readings), WINDOW), 0.01)
        record.doubt = self.doubt / pace

    def next_move(self) -> int | None:
        """The change whose adoption, or dropping, the evidence speaks for most, among those that can be built."""
        chosen, worth = self.record.chosen, self._worth()
        wanted = (change for change in worth if (worth[change] > 0) != (change in chosen))
        order = sorted(wanted, key=lambda change: -abs(worth[change]))
        return next((change for change in order if self.buildable(chosen ^ {change})), None)

    @property
    def gain(self) -> float:
        """Of the chosen changes together, over the latest runs. It flatters them, so it is never claimed."""
        return sum(self.model.mean.get(change, 0) for change in self.record.chosen)

    @property
    def doubt(self) -> float:
        """The gain, in σ, that is expected from settling every doubtful change."""
        return float(self._doubts()[2].sum()) / self.model.sigma

    def proven(self) -> set[int]:
        return {change for change, z in self.model.lowest_z().items() if z > PROVEN}

    def _worth(self) -> dict[int, float]:
        model = self.model
        changes = (change for change in model.mean if change not in self.record.settled)
        worth = {
            each: model.mean[each] - max(FEE * model.sigma, self.margin) - CAUTION * model.deviation[each]
            for each in changes
        }
        for change, company in self.record.needs.items():
            for each in company & worth.keys():
                worth[each] += max(worth.get(change, 0), 0)
        return worth

    def _active(self, run: frozenset[int]) -> frozenset[int]:
        return frozenset(each for each in run if self.record.needs.get(each, frozenset()) <= run)

    def _shortfall(self, reading: SharedRun) -> float:
        def level(each: SharedRun) -> float:
            return each.value - sum(self.model.mean.get(change, 0) for change in each.changes)

        return median(map(level, self.record.readings[-EARLY:])) - level(reading)

    def _look_for_company(self) -> None:
        """The chosen changes fall short by themselves. So the one that ran best may need those that it ran with."""
        record, mean = self.record, self.model.mean
        best = max(record.readings[-WINDOW:], key=lambda each: each.value)
        company = frozenset(each for each in best.changes - record.chosen if each > 0)
        suspects = [each for each in best.changes & record.chosen if each not in record.needs]
        if company and suspects:
            record.needs[max(suspects, key=lambda each: mean.get(each, 0))] = company
            record.readings = [SharedRun(self._active(each.changes), each.value) for each in record.readings]
        self.model = Attribution(self.model.sigma)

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
