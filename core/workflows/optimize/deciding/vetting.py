"""Which adopted change the holdout speaks against, where runs are too dear to ask it about each."""

from bisect import bisect_left

from msgspec.structs import replace

from jumar.core.search.meter import Crash
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.workflows.optimize.checks.admission import holdout_metric, vetoed
from jumar.core.workflows.optimize.state import OptimizeRun, State

# These are judgements. Smaller gains are judged together, in the final test.
SUSPECT = 3  # sigmas of gain from which the holdout is asked at once
LARGE = 0.15  # the share of the whole gain from which it is asked at the end
CHEAP = 0.5  # of a run of verify: such a holdout is asked about every change


def culprit(run: OptimizeRun, state: State, keeps: list[Attempt], *, closing: bool) -> Attempt | None:
    """The row, as it ends, of a keep that the holdout vetoes. Each keep is the parent of the next."""
    if not keeps or not (metric := holdout_metric(run, state.metric, state.holdout)):
        return None
    assert state.shared
    gains = {row.iteration: state.metric.sign * (row.delta or 0) for row in keeps}
    is_cheap = state.holdout and state.holdout.seconds <= CHEAP * state.verify_seconds
    bar = 0 if is_cheap else SUSPECT * state.test.sigma
    bar = min(bar, LARGE * sum(gains.values())) if closing else bar
    vetted = state.shared.vetted  # a gain that has doubled since is asked about again
    suspects = [row for row in keeps if gains[row.iteration] > max(bar, 2 * vetted.get(row.iteration, 0))]
    if not (suspects or closing):
        return None

    def fails(row: Attempt) -> bool:
        return isinstance(metric.on(run).readings([row.commit or ""])[0].result, Crash)

    if fails(keeps[-1]):
        first = keeps[bisect_left(keeps, True, hi=len(keeps) - 1, key=fails)]
        metric.on(run).require_working(first.parent or "")
        return replace(first, status=Status.DISCARD, reason="The holdout fails on it.")
    for row in suspects:
        if failed := vetoed(run, state, row, gains[row.iteration]):
            return failed
        vetted[row.iteration] = gains[row.iteration]
    return None
