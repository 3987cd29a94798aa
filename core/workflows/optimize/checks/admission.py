"""What a change must pass, besides its metric, before the search builds on it."""

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence.differences import LIKELY
from jumar.core.run.checks import Check
from jumar.core.search.holdout import Holdout
from jumar.core.search.meter import Metric
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.workflows.optimize.checks import answers
from jumar.core.workflows.optimize.checks.limits import MOST_PAIRS, LimitCheck
from jumar.core.workflows.optimize.state import OptimizeRun, StartingPoint, State, guard_failure

OTHER_ANSWERS = "`same` does not print what it printed on the baseline."
DEAR_PAIRS = 2  # that a limit may take where runs of verify are shared, since those are slow


def screened(run: OptimizeRun, state: State, row: Attempt) -> Attempt | None:
    """The row as it ends if its commit fails the guard or `same`, or None. Neither needs a run of verify."""
    assert row.commit
    if not run.has_passed(Check(run.spec.guard), row.commit) and (failure := guard_failure(run, row.commit)):
        return replace(row, status=Status.GUARD_FAILED, reason="It fails the guard.", detail=failure)
    if run.spec.same and (where := answers.difference(run, state.origin.head, row.commit)):
        return replace(row, status=Status.GUARD_FAILED, reason=OTHER_ANSWERS, detail=where)
    return None


def guarded(run: OptimizeRun, state: State, row: Attempt) -> Attempt | None:
    """As `screened`, and with the limits. These are stricter here than in the final test, so that it seldom objects."""
    assert row.commit
    if failed := screened(run, state, row):
        return failed
    limits = LimitCheck(run, state.metric, state.origin.head, row.commit)
    if breach := limits.breach(LIKELY, DEAR_PAIRS if state.shared else MOST_PAIRS):
        return replace(row, status=Status.GUARD_FAILED, reason=breach, detail=breach)
    return None


def vetoed(run: OptimizeRun, state: State, row: Attempt, gain: float) -> Attempt | None:
    """The row as it ends if the holdout does not bear out so much gain over its parent, or None."""
    assert row.parent
    if not (metric := holdout_metric(run, state.metric, state.holdout)):
        return None
    if not state.holdout or state.holdout.metric.command != metric.command:  # the config has changed
        state.holdout = Holdout.start_midway(run, metric, row.parent)
    veto = state.holdout.veto(run, row, gain, state.test.level)
    return replace(row, status=Status.DISCARD, reason=veto) if veto else None


def holdout_metric(run: OptimizeRun, metric: Metric, known: Holdout | None = None) -> Metric | None:
    """What the holdout in force measures, given what verify does."""
    if not (command := run.spec.holdout):
        return None
    if known and known.metric.command == command:
        return known.metric
    return Metric(command, run.spec.metric, metric.sign, hidden=True)


def objection(run: OptimizeRun, metric: Metric, base: str, commit: str, most: int = MOST_PAIRS) -> str | None:
    """Why `same` or a limit forbids a commit on this base, or None."""
    if run.spec.same and (where := answers.difference(run, base, commit)):
        return f"{OTHER_ANSWERS} {where}"
    return LimitCheck(run, metric, base, commit).breach(most=most)


def require_admissible(run: OptimizeRun, metric: Metric, origin: StartingPoint) -> None:
    """Refuse a search that could keep nothing, before any agent is paid."""
    run.spec.margin(0, metric.unit)  # it raises if the units do not fit
    if run.spec.same and origin.head == origin.start:
        answers.expected(run, origin.head)
        why = LimitCheck(run, metric, origin.head, origin.start).breach()
    else:
        why = objection(run, metric, origin.head, origin.start)
    if why and origin.carried:
        raise JumarError(
            f"The keeps that wait in {origin.carried} are not allowed: reject them, or mend the config. {why}"
        )
    if why:
        raise JumarError(f"Before any change, {why} Loosen the limit.")
