"""Deciding on each change by itself: it is kept only once it is proven better than the best so far."""

from copy import deepcopy

from msgspec.structs import replace

from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.search.meter import Crash, Meter
from jumar.core.store.attempts import Attempt, Proof
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.text.units import ROUGH, count, number
from jumar.core.workflows.optimize.admission import guarded, vetoed
from jumar.core.workflows.optimize.search import Search
from jumar.core.workflows.optimize.state import OptimizeRun
from jumar.core.workspace.git import Conflict


def weigh(search: Search, run: OptimizeRun, row: Attempt) -> Attempt | None:
    """Keep a commit that is proven better, or return its row. Workers measure side by side, and decide in turn."""
    meter, state = search.state.metric.on(run), search.state
    try:
        with search.lock:
            best, test = state.best, deepcopy(state.test)
        row = search.replay(run, row, best)
        first = _first(meter, row, test)
        if test.hopeless(first, run.spec.margin(test.level)) and (search.turn.locked() or best != state.best):
            return _judge(meter, row, test, first)[0]
        with search.turn:
            if best != state.best:
                row = search.replay(run, row, state.best)
                first = _first(meter, row, state.test)
            test = deepcopy(state.test)
            try:
                row, comparison = _judge(meter, row, test, first)
            finally:  # a proof that is cut off has still spent its share of the error
                with search.lock:
                    state.test = test
            if comparison.verdict != Verdict.BETTER:
                return row
            if failed := guarded(run, state, row) or vetoed(run, state, row, comparison.gain):
                return failed
            proof = Proof.LIKELY if test.mode == "low" else Proof.PROVEN
            search.keep(replace(row, proof=proof), comparison)
            return None
    except Conflict as conflict:
        reason = f"It clashes with a change that was kept meanwhile, in {conflict.paths}."
        return replace(row, status=Status.DISCARD, reason=reason, fingerprint="")
    except Crash as crash:
        meter.require_working(state.best)
        return replace(
            row, status=Status.CRASH, reason=crash.reason, detail=crash.output, metric=None, delta=None
        )


def _first(meter: Meter, row: Attempt, test: KeepTest) -> float:
    assert row.commit
    return meter.value(row.commit, alone=not test.deterministic)


def _judge(meter: Meter, row: Attempt, test: KeepTest, first: float) -> tuple[Attempt, Comparison]:
    """The row with its numbers, which stays a discard unless the search keeps it, and its comparison."""
    assert row.parent and row.commit
    sign, margin = meter.metric.sign, meter.run.spec.margin(test.level)
    comparison = test.judge(
        first, meter.between(row.parent, row.commit, alone=not test.deterministic), margin
    )
    row = replace(
        row,
        status=Status.DISCARD,
        metric=sign * comparison.after + 0.0,
        delta=sign * comparison.gain + 0.0,
        verdict=comparison.verdict,
        reason=_reason(test, comparison, margin),
        detail="",
        noise=test.sigma,
        runs=row.runs + meter.runs,
    )
    return row, comparison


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
    return f"Better by at least {number(comparison.low, digits=ROUGH)}, in {count(comparison.n, 'pair')}."
