"""The final test of a search: fresh measurements of the best commit against the baseline."""

from collections.abc import Callable

from msgspec import Struct

from jumar.core.errors import JumarError, Stopped, StopReason
from jumar.core.evidence.claim import rounded
from jumar.core.evidence.estimates import to_noise
from jumar.core.evidence.noise import Sample
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.deadline import deadline
from jumar.core.search.frame import Candidate, Withheld
from jumar.core.search.holdout import Carryover, confirm
from jumar.core.search.meter import Crash
from jumar.core.text import one_line
from jumar.core.workflows.optimize.checks import others
from jumar.core.workflows.optimize.checks.admission import DEAR_PAIRS, holdout_metric, objection
from jumar.core.workflows.optimize.checks.limits import MOST_PAIRS
from jumar.core.workflows.optimize.checks.simplicity import simplifies
from jumar.core.workflows.optimize.search import Search
from jumar.core.workflows.optimize.state import OptimizeRun, State

GRACE = 15  # seconds that the final test may take after a stop, or past the time limit
CLAIM, HOLDOUT, POSTPONED = "final claim", "final carryover", "final test postponed"  # the keys of its steps
Compare = Callable[[Sample], Comparison]


class FinalTest(Struct, frozen=True):
    summary: str  # of the claim, or why there is none
    claim: Comparison | None = None
    holdout: Carryover | None = None
    shifts: list[others.Shift] = []


def test(run: OptimizeRun, search: Search, best: Candidate, compare: Compare) -> FinalTest:
    """As `measure`, within the time that is left. With no time for the holdout, the next run makes the test."""
    state, left, stopped = search.state, search.seconds_left(closing=True), run.stop.is_set
    grace = max(GRACE, 2 * state.verify_seconds)  # a pair that has begun may end
    seconds = GRACE if stopped else None if left is None else max(left, 0) + grace
    try:
        if stopped and search.closing_seconds() > 2 * GRACE:
            cause = ", as the run was stopped"
        else:
            with (
                deadline(run.engine_stop if stopped else run.stop, seconds) as stop,
                run.for_attempt(0, stop) as own,
            ):
                return measure(own, state, best, compare, left=lambda: search.seconds_left(closing=True))
    except Stopped as error:
        if error.why == StopReason.SHUTDOWN:
            raise
        cause = ": the run had to end"
    if not run.current_spec().holdout:
        return FinalTest(f"Not measured afresh{cause}.")
    raise postponed(run, "The run ended before the holdout's verdict")


def postponed(run: OptimizeRun, why: str) -> Withheld:
    """Leave the keeps to the workflow's next run."""
    run.save(POSTPONED, True)
    return Withheld(
        f"{why}, so the keeps are not offered yet: `jumar run {run.name}` tests and offers them first."
    )


def is_postponed(run: OptimizeRun) -> bool:
    return bool(run.load(POSTPONED, bool))


def measure(
    run: OptimizeRun,
    state: State,
    best: Candidate,
    compare: Compare,
    *,
    of: str = "",
    left: Callable[[], float | None] = lambda: None,
) -> FinalTest:
    """It raises Withheld if the measurements speak against the keeps, or the holdout cannot speak for them.

    `of` names the run that made the keeps, if that is another. `left` gives the seconds that remain.
    """
    metric, hidden = state.metric, holdout_metric(run, state.metric, state.holdout)
    pairs = metric.on(run).between(best.parent, best.commit, alone=not state.test.deterministic)
    try:
        fresh = run.once(CLAIM + of, Comparison, lambda: compare(pairs))
        shifts = others.compare(run, metric, best.parent, best.commit, fresh.n)
        why = objection(run, metric, best.parent, best.commit, DEAR_PAIRS if state.shared else MOST_PAIRS)
    except JumarError as error:
        if hidden or run.spec.same or run.spec.limits:
            raise Withheld(
                f"The final test failed, so the keeps are not offered. {one_line(str(error))}"
            ) from None
        return FinalTest(f"Not measured afresh: {one_line(str(error))}.")
    if why:
        raise Withheld(f"The keeps are not offered. {one_line(why, 500)}")
    if state.shared and fresh.verdict != Verdict.BETTER:
        raise Withheld(
            f"Fresh measurements do not prove a gain, so the keeps are not offered: {metric.describe(fresh)}."
        )
    if fresh.high < 0 or (fresh.high == 0 and not simplifies(run, best.parent, best.commit)):
        raise Withheld("Fresh measurements show no gain, so the keeps are not offered.")
    try:
        held = (
            None
            if not hidden
            else run.once(
                HOLDOUT + of,
                Carryover,
                lambda: confirm(run, hidden, best.parent, best.commit, fresh, state.holdout, left()),
            )
        )
    except JumarError as error:
        # A crash's output is not for agents.
        cause = "it crashed" if isinstance(error, Crash) else one_line(str(error))
        raise Withheld(f"The holdout gave no verdict ({cause}), so the keeps are not offered.") from None
    if held and held.refuted:
        raise Withheld("The holdout does not confirm the gain, so the keeps are not offered.")
    return FinalTest(f"Measured afresh: {metric.describe(fresh)}.", rounded(fresh), held, shifts)


def levels(run: OptimizeRun, state: State) -> tuple[float, float]:
    """Where the search began and ended. Under noise, the claim knows better than the search did."""
    test, fresh = state.test, run.load(CLAIM, Comparison)
    start, best = (to_noise(level, test.sigma) for level in (test.baseline, test.level))
    if not state.kept:
        return start, start
    if not (fresh and test.sigma):
        return start, best
    # The claim starts from before the keeps of earlier runs.
    return start if state.origin.carried else float(f"{rounded(fresh).before:.15g}"), rounded(fresh).after
