"""One run of the optimize loop, as a strategy of the search frame."""

from functools import partial
from typing import TYPE_CHECKING

from jumar.core.errors import StopReason
from jumar.core.evidence.claim import claim
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result
from jumar.core.search import frame
from jumar.core.search.frame import Candidate, Offer
from jumar.core.store.attempts import Attempt, Attempts, AttemptStatus
from jumar.core.store.proposals import Proposal
from jumar.core.store.runs import FlagKind
from jumar.core.store.steering import STEERING, SearchRequests
from jumar.core.text.units import count, course
from jumar.core.workflows.optimize.attempts import loop
from jumar.core.workflows.optimize.attempts.dropping import Dropping
from jumar.core.workflows.optimize.attempts.workers import in_parallel
from jumar.core.workflows.optimize.deciding import greedy
from jumar.core.workflows.optimize.offering import commits, final, offer
from jumar.core.workflows.optimize.offering.compare import compare
from jumar.core.workflows.optimize.offering.editing import editing
from jumar.core.workflows.optimize.offering.revision import REVISER
from jumar.core.workflows.optimize.start import baseline
from jumar.core.workflows.optimize.start.forecast import forecast
from jumar.core.workflows.optimize.state import UNOFFERED, OptimizeRun, point_branch

if TYPE_CHECKING:
    from jumar.core.workflows.optimize.deciding.sharing import Sharing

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
        self._offered = ""
        self.sharing: Sharing | None = None
        self._may_switch = not self.state.shared and not self.state.ended
        self.dropping = Dropping(self.search)
        if self.state.shared:
            self._share()

    def _share(self) -> None:
        from jumar.core.workflows.optimize.deciding import sharing  # it loads numpy

        self.sharing = sharing.Sharing(self.search)
        self.dropping.force_out = self.sharing.force_out

    def _weigh(self, run: OptimizeRun, row: Attempt) -> Attempt | None:
        """The first idea shows how long the agent takes, and so may show that runs are worth sharing."""
        with self.search.lock:
            if self._may_switch and (record := baseline.late_sharing(run, self.state)):
                self.state.shared = record
                self._share()
                run.say(f"The agent is quick, so changes share their runs. {forecast(run, self.state)}")
            self._may_switch = False
        return self.sharing.weigh(run, row) if self.sharing else greedy.weigh(self.search, run, row)

    def _fill(self) -> bool:
        with self.search.for_attempt(0) as run:
            return bool(self.sharing and self.sharing.settle_once(run))

    def explore(self) -> StopReason:
        search, drop = self.search, self.dropping.take
        in_parallel(search, partial(loop.make_attempts, search, self._weigh, drop, self._fill), drop)
        search.end(StopReason.ITERATIONS)
        if (sharing := self.sharing) and not search.stop.is_set:
            with search.for_attempt(0) as run:
                in_parallel(search, lambda _: sharing.settle(run), drop)
            with search.run.for_attempt(0, search.stop) as run:
                in_parallel(search, lambda worker: sharing.vet(run, closing=not worker), drop)
        drop()
        if sharing:
            sharing.label()
        search.abandon()
        return self.state.stopped

    def best(self) -> Candidate | None:
        return offer.candidate(self.run, self.state) if self.state.has_offer else None

    def prove(self, best: Candidate) -> Offer:
        test = self.sharing.claim if self.sharing else partial(claim, test=self.state.test)
        tested = final.test(self.run, self.search, best, test)
        self._offered = best.commit
        return Offer(offer.proposal(self.run, self.run.id, self.state, best, tested), tested.summary)

    def settle(self, proposal: Proposal | None, why: str) -> None:
        run = self.run
        if final.is_postponed(run):  # the keeps wait for the next run
            run.flag(why, FlagKind.WITHHELD)
            return
        with run.store.write():
            run.remember(UNOFFERED, run.name, None)
            if not proposal:
                run.flag(why, FlagKind.WITHHELD)
                for row in run.store.attempts.find(run_id=run.id, status=AttemptStatus.KEEP):
                    run.store.attempts.change(row.id, reason=why)
        origin = self.state.origin
        point_branch(run, self._offered or (origin.head if origin.reduced else origin.start))


def run(run: OptimizeRun) -> Result:
    run.once(commits.TERMS, dict[str, str], lambda: commits.terms_of(run.spec))
    try:
        strategy = HillClimbing(run)
        stopped, verdict = frame.search(run, strategy)
    except Exception as error:
        if not run.is_suspended_by(error):
            offer.salvage(run, own=True)
        raise
    state = strategy.state
    start, best = (state.metric.sign * level + 0.0 for level in final.levels(run, state))
    moved = course(state.metric.label, start, best, state.metric.unit)
    made = f"{count(state.ended, 'attempt')}, {state.kept} kept, {moved}"
    asked = run.record.trigger == STEERING and stopped == StopReason.ITERATIONS
    lines = [
        "The search did only what you asked." if asked else f"The search {ENDINGS[stopped]}: {made}.",
        state.detail if stopped == StopReason.BUDGET else "",
        verdict,
        strategy.search.memory.notes.whereabouts(),
    ]
    figures = {"baseline": start, "best": best, "attempts": state.ended, "kept": state.kept}
    summary = run.store.runs[run.id].summary | figures | {"branch": f"jumar/{run.name}"}
    error_text = state.detail if stopped == StopReason.ERROR else ""
    return Result("\n".join(filter(None, lines)), summary, stopped, error_text)


KIND = Kind(
    run,
    baseline.check,
    tables=(Attempts, SearchRequests),
    preflight=baseline.preflight,
    prepare=partial(offer.salvage, own=False),
    compare=compare,
    reviser=REVISER,
    editing=editing,
)
