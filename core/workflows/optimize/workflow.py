"""One run of the optimize loop, as a strategy of the search frame."""

from jumar.core.errors import StopReason
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result
from jumar.core.search import frame
from jumar.core.search.frame import Candidate, Offer
from jumar.core.store.attempts import Attempts, AttemptStatus
from jumar.core.store.proposals import Proposal
from jumar.core.text.units import count, number
from jumar.core.workflows.optimize import baseline, final, loop, offer
from jumar.core.workflows.optimize.state import UNOFFERED, OptimizeRun, point_branch

ENDINGS = {
    StopReason.ITERATIONS: "made all its attempts",
    StopReason.TIME: "used its time",
    StopReason.STUCK: "got stuck",
    StopReason.TARGET: "reached its target",
    StopReason.BUDGET: "used its budget",
    StopReason.OPERATOR: "was stopped",
    StopReason.ERROR: "ended on an error",
}


class HillClimbing:
    def __init__(self, run: OptimizeRun) -> None:
        self.run, self.search = run, baseline.begin(run)
        self.state = self.search.state
        self._offered = self.state.origin.start

    def explore(self) -> StopReason:
        return loop.explore(self.search)

    def best(self) -> Candidate | None:
        return offer.candidate(self.run, self.state) if self.state.kept else None

    def prove(self, best: Candidate) -> Offer:
        tested = final.test(self.run, self.search, best)
        self._offered = best.commit
        return Offer(offer.proposal(self.run, self.run.id, self.state, best, tested), tested.summary)

    def settle(self, proposal: Proposal | None, why: str) -> None:
        run = self.run
        with run.store.write():
            run.remember(UNOFFERED, run.name, None)
            if not proposal:
                run.flag(why)
                for row in run.store.attempts.find(run_id=run.id, status=AttemptStatus.KEEP):
                    run.store.attempts.change(row.id, reason=why)
        point_branch(run, self._offered)


def run(run: OptimizeRun) -> Result:
    offer.salvage(run, own=False)
    try:
        strategy = HillClimbing(run)
        stopped, verdict = frame.search(run, strategy)
    except Exception as error:
        if not run.is_suspended_by(error):
            offer.salvage(run, own=True)
        raise
    state = strategy.state
    start, best = (state.metric.sign * level + 0.0 for level in final.levels(run, state))
    lines = [
        f"The search {ENDINGS[stopped]}: {count(state.ended, 'attempt')}, {state.kept} kept, "
        f"{number(start)} → {number(best)}.",
        state.detail if stopped == StopReason.BUDGET else "",
        verdict,
    ]
    figures = {"baseline": start, "best": best, "attempts": state.ended, "kept": state.kept}
    summary = run.store.runs[run.id].summary | figures | {"branch": f"jumar/{run.name}"}
    error_text = state.detail if stopped == StopReason.ERROR else ""
    return Result("\n".join(filter(None, lines)), summary, stopped, error_text)


KIND = Kind(run, baseline.check, tables=(Attempts,))
