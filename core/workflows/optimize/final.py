"""The final test of a search: fresh measurements of the best commit against the baseline."""

from collections.abc import Callable

from msgspec import Struct

from jumar.core.errors import JumarError, Stopped, StopReason
from jumar.core.evidence.claim import claim
from jumar.core.evidence.noise import Sample
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.deadline import deadline
from jumar.core.search.frame import Candidate, Withheld
from jumar.core.search.meter import Crash
from jumar.core.text import one_line
from jumar.core.workflows.optimize.search import Search
from jumar.core.workflows.optimize.state import OptimizeRun, State

GRACE = 15  # seconds that the final test may take after a stop, or past the time limit
CLAIM, HOLDOUT = "final claim", "final holdout"  # the keys of its steps


class FinalTest(Struct, frozen=True):
    summary: str  # of the claim, or why there is none
    claim: Comparison | None = None
    holdout: Comparison | None = None


def test(
    run: OptimizeRun, search: Search, best: Candidate, compare: Callable[[Sample], Comparison]
) -> FinalTest:
    """It raises Withheld if the measurements speak against the keeps, or the holdout cannot speak for them."""
    state, left, stopped = search.state, search.seconds_left(closing=True), run.stop.is_set
    if stopped and search.closing_seconds() > 2 * GRACE:
        return FinalTest("Not measured afresh, as the run was stopped.")
    grace = max(GRACE, 2 * state.verify_seconds)  # a pair that has begun may end
    seconds = GRACE if stopped else None if left is None else max(left, 0) + grace
    fresh = held = None
    try:
        with (
            deadline(run.engine_stop if stopped else run.stop, seconds) as stop,
            run.for_attempt(0, stop) as own,
        ):
            pairs = state.metric.on(own).between(best.parent, best.commit, alone=not state.test.deterministic)
            fresh = run.once(CLAIM, Comparison, lambda: compare(pairs))
            if state.holdout:
                hidden = state.holdout.metric.on(own).between(best.parent, best.commit)
                held = run.once(HOLDOUT, Comparison, lambda: claim(hidden, None))
    except (Stopped, JumarError) as error:
        if isinstance(error, Stopped) and error.why == StopReason.SHUTDOWN:
            raise
        cause = "the run had to end" if isinstance(error, Stopped) else one_line(str(error))
        if not fresh:
            return FinalTest(f"Not measured afresh: {cause}.")
        cause = "it crashed" if isinstance(error, Crash) else cause  # its output is not for the agents
        raise Withheld(f"The holdout gave no verdict ({cause}), so the keeps are not offered.") from None
    if held and held.verdict != Verdict.BETTER:
        raise Withheld("The holdout does not confirm the gain, so the keeps are not offered.")
    if state.shared and fresh.verdict != Verdict.BETTER:
        raise Withheld(
            f"Fresh measurements do not prove a gain, so the keeps are not offered: {state.metric.describe(fresh)}."
        )
    if fresh.high <= 0:
        raise Withheld("Fresh measurements show no gain, so the keeps are not offered.")
    return FinalTest(f"Measured afresh: {state.metric.describe(fresh)}.", fresh, held)


def levels(run: OptimizeRun, state: State) -> tuple[float, float]:
    """Where the search began and ended. Under noise, the claim knows better than the search did."""
    if not state.kept:
        return state.test.level, state.test.level
    fresh = run.load(CLAIM, Comparison)
    if not (fresh and state.test.sigma):
        return state.test.baseline, state.test.level
    # The claim starts from before the keeps of earlier runs.
    return state.test.baseline if state.origin.carried else fresh.before, fresh.after
