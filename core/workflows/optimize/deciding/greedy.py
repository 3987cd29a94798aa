"""Deciding on each change by itself: it is kept only once it is proven better than the best so far."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import deepcopy

from msgspec.structs import replace

from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.noise import Side
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.search.load import is_timing
from jumar.core.search.meter import Crash, Cut, Meter, Reading
from jumar.core.store.attempts import Attempt, Proof
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.text.units import ROUGH, count, number
from jumar.core.workflows.optimize.checks.admission import guarded, vetoed
from jumar.core.workflows.optimize.checks.simplicity import SIMPLER, simplifies
from jumar.core.workflows.optimize.search import Search
from jumar.core.workflows.optimize.start.forecast import idea_in_runs
from jumar.core.workflows.optimize.state import OptimizeRun
from jumar.core.workspace.git import Conflict


class Overtaken(Exception):
    """Another change was kept, so a proof against the earlier best is of no use."""


def weigh(search: Search, run: OptimizeRun, row: Attempt) -> Attempt | None:
    """Keep a commit that is proven better, or return its row. Workers judge side by side, and keep in turn."""
    meter, state = search.state.metric.on(run), search.state
    try:
        with ExitStack() as turn:
            # Runs that take turns anyway would only spoil each other's proofs.
            in_turn = meter.has_one_processor and _alone(meter, state.test)
            if in_turn and search.turn.locked():
                run.trace.phase("queued")
            has_turn = in_turn and turn.enter_context(search.turn)
            while True:
                row = search.replay(run, row, state.best)
                try:
                    row, comparison = Contest(search, meter, row).judged()
                    if row.status != Status.KEEP:
                        break
                except Overtaken:
                    comparison = None
                has_turn = has_turn or turn.enter_context(search.turn)
                if comparison and row.parent == state.best:
                    return _keep(search, run, row, comparison)
        return row
    except Conflict as conflict:
        reason = f"It clashes with a change that was kept meanwhile, in {conflict.paths}."
        return replace(row, status=Status.DISCARD, reason=reason, fingerprint="")
    except Cut as cut:
        return cut.ending(row)
    except Crash as crash:
        meter.require_working(state.best)
        return crash.ending(row)


def _alone(meter: Meter, test: KeepTest) -> bool:
    """Whether load may move the metric. A deterministic one is trusted until a run contradicts another."""
    return meter.metric.alone and (not test.deterministic or is_timing(meter.metric))


def _keep(search: Search, run: OptimizeRun, row: Attempt, comparison: Comparison) -> Attempt | None:
    state = search.state
    if failed := guarded(run, state, row) or vetoed(run, state, row, max(comparison.gain, 0)):
        return failed
    with search.lock:
        # The trials under way go on with the level of their own incumbent.
        state.test = replace(deepcopy(state.test), devices=state.test.devices)
        proof = Proof.LIKELY if state.test.mode == "low" else Proof.PROVEN
        search.keep(replace(row, proof=proof), comparison)
    return None


class Contest:
    """One candidate against its parent. All trials share one keep test, and so one allowance of error."""

    def __init__(self, search: Search, meter: Meter, row: Attempt) -> None:
        assert row.parent and row.commit
        self._search, self._meter, self._row = search, meter, row
        self._commits: dict[Side, str] = {"incumbent": row.parent, "candidate": row.commit}
        self._test, self._runs_before = search.state.test, meter.runs

    def judged(self) -> tuple[Attempt, Comparison]:
        """The row with its numbers, as a discard or a would-be keep, and its comparison."""
        meter, sign = self._meter, self._meter.metric.sign
        simpler = simplifies(meter.run, self._commits["incumbent"], self._commits["candidate"])
        with self._search.lock:
            self._require_current()
            test = self._test = self._search.state.test
            margin = meter.run.spec.margin(test.level, meter.metric.unit)
            if not test.deterministic:
                test.idea = idea_in_runs(meter.run, self._search.state.verify_seconds)
            (first,) = self._sample(["candidate"], may_cut=True)
            # A simplification need only be proven to lose less than the noise of one run.
            bar = -test.sigma if simpler else margin
            comparison = test.judge(first, self._sample, bar, timing=is_timing(meter.metric))
        passes = comparison.verdict == Verdict.BETTER or (simpler and comparison.low >= 0)
        if simpler and comparison.low <= margin and comparison.verdict != Verdict.WORSE:
            comparison = replace(comparison, verdict=Verdict.NO_GAIN)
            reason = SIMPLER if passes else "Less code, but it may be worse."
        else:
            reason = _reason(test, comparison, margin)
        row = replace(
            self._row,
            status=Status.KEEP if passes else Status.DISCARD,
            metric=sign * comparison.after + 0.0,
            delta=sign * comparison.gain + 0.0,
            verdict=comparison.verdict,
            reason=reason,
            detail="",
            noise=test.sigma,
            runs=self._row.runs + meter.runs - self._runs_before,
        )
        return row, comparison

    def _sample(self, sides: Sequence[Side], *, may_cut: bool = False) -> list[float]:
        """The values, as the calibration's device would read them. The incumbent runs first on any new device."""
        test, own = self._test, len(sides)
        if own > 1:
            self._require_current()
        readings = self._readings(sides, may_cut=may_cut)
        if not self._is_known(readings[0].outcome.host):
            extra: list[Side] = ["incumbent"] * (2 if test.sigma else 1)
            readings = self._readings([*extra, *sides])  # one call runs on one device
            if not self._is_known(device := readings[0].outcome.host):
                test.devices.learn(device, [each.value for each in readings[:-own]], test.level, test.sigma)
        return [test.devices.corrected(each.outcome.host, each.value) for each in readings[-own:]]

    def _readings(self, sides: Sequence[Side], *, may_cut: bool = False) -> list[Reading]:
        against = self._commits["incumbent"] if may_cut else ""
        alone = _alone(self._meter, self._test)
        with self._unlocked():
            return self._meter.readings([self._commits[side] for side in sides], alone=alone, against=against)

    def _is_known(self, device: str) -> bool:
        devices = self._test.devices
        if not devices.factors:
            devices.factors[self._meter.first_device()] = 1
        return device in devices

    def _require_current(self) -> None:
        if self._row.parent != self._search.state.best:
            raise Overtaken

    @contextmanager
    def _unlocked(self) -> Iterator[None]:
        """The test is only read or changed under the lock, and others may have it while this trial measures."""
        self._search.lock.release()
        try:
            yield
        finally:
            self._search.lock.acquire()


def _reason(test: KeepTest, comparison: Comparison, margin: float) -> str:
    if comparison.verdict == Verdict.PROMISING:
        more = f": about {count(comparison.needed, 'more pair')} would decide" if comparison.needed else ""
        return f"Promising but unproven{more}."
    if comparison.verdict == Verdict.WORSE:
        return "Worse."
    if comparison.verdict != Verdict.BETTER:
        if comparison.gain <= 0:
            return "No gain."
        return (
            "The gain is not above min_delta." if comparison.gain <= margin else "No gain beyond the noise."
        )
    if test.mode == "low":
        return "Better, measured once."
    if test.deterministic:
        return "Better; the metric is deterministic."
    # A share stays true when the row's figures are rescaled for the machine's drift.
    is_share = 0 < comparison.low < abs(comparison.before)
    least = (
        f"{number(100 * comparison.low / abs(comparison.before), digits=ROUGH)}%"
        if is_share
        else number(comparison.low, digits=ROUGH)
    )
    return f"Better by at least {least}, in {count(comparison.n, 'pair')}."
