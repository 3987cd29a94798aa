"""What a change must pass, besides its metric, before the search builds on it."""

from msgspec.structs import replace

from jumar.core.run.checks import Check
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.workflows.optimize.state import OptimizeRun, State, guard_failure


def guarded(run: OptimizeRun, row: Attempt) -> Attempt | None:
    """The row as it ends if its commit fails the guard, or None if it passes."""
    assert row.commit
    if not run.has_passed(Check(run.spec.guard), row.commit) and (failure := guard_failure(run, row.commit)):
        return replace(row, status=Status.GUARD_FAILED, reason="It fails the guard.", detail=failure)
    return None


def vetoed(run: OptimizeRun, state: State, row: Attempt, gain: float) -> Attempt | None:
    """The row as it ends if the holdout does not bear out so much gain over its parent, or None."""
    if state.holdout and (veto := state.holdout.veto(run, row, gain, state.test.level)):
        return replace(row, status=Status.DISCARD, reason=veto)
    return None
