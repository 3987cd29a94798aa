"""The keeps of a search, as one proposal."""

import time
from functools import partial

from jumar.core.errors import JumarError
from jumar.core.evidence.claim import claim
from jumar.core.gate.commits import listed
from jumar.core.search.frame import Candidate, Withheld
from jumar.core.search.meter import Crash
from jumar.core.store.attempts import AttemptStatus
from jumar.core.store.proposals import APPROVED, EditRules, Owed, Patch, Proposal, ProposalStatus
from jumar.core.store.runs import ACTIVE, FlagKind, Wait
from jumar.core.text.units import count
from jumar.core.workflows.optimize.checks.admission import holdout_metric
from jumar.core.workflows.optimize.offering.commits import described
from jumar.core.workflows.optimize.offering.final import FinalTest, is_postponed, measure, postponed
from jumar.core.workflows.optimize.offering.statement import stated
from jumar.core.workflows.optimize.state import KEEPS, UNOFFERED, MetricAim, OptimizeRun, State, Unoffered
from jumar.core.workspace.git import Conflict

QUEUED_WITHIN = 10  # seconds, by which the engine has queued the measurement of an edit


def candidate(run: OptimizeRun, state: State) -> Candidate:
    """The commits to offer, given what the operator has done meanwhile with the keeps that were carried."""
    origin = state.origin
    latest = _settled(run, origin.carried) if origin.carried else None
    if not latest or latest.status in APPROVED:
        return Candidate(state.best, origin.start)
    if (latest.id == origin.carried or not latest.effect) and not latest.declined:
        return Candidate(state.best, origin.head)
    how = f"{origin.carried}, which was {'rejected' if latest.declined else 'changed'} meanwhile"
    tip = onto = origin.head
    if not latest.declined:
        try:
            tip = onto = run.git.rebase(latest.patch.base, latest.patch.tip, origin.head)
        except Conflict:
            raise Withheld(f"The keeps build on {how}, so none is offered.") from None
    left_out = []
    for each in listed(run.git, Patch(base=origin.start, tip=state.best)):
        try:
            tip = run.git.replay(f"{each.commit}^", each.commit, tip)
        except Conflict:
            left_out.append(each.title)
    if tip == onto:
        raise Withheld(f"The keeps build on {how}, so none is offered.")
    if left_out:
        run.flag(f"These keeps build on {how}, so they are not offered: {'; '.join(left_out)}.")
    return Candidate(tip, origin.head)


def _settled(run: OptimizeRun, id: str) -> Proposal:
    """The proposal that stands in this one's place, once no edit, pick or revision of it is being measured."""
    store, deadline = run.store, time.monotonic() + QUEUED_WITHIN

    def is_owed() -> bool:
        latest = store.proposals.latest(id)
        return latest.status == ProposalStatus.PENDING and bool(latest.patch.owed)

    def is_under_way() -> bool:
        latest = store.proposals.latest(id).id
        if store.runs.count_revisions(latest, status=ACTIVE):
            return True
        return is_owed() and time.monotonic() < deadline and not store.runs.count_revisions(latest)

    if is_under_way():
        with run.waiting(Wait.REVISION, f"your change of {id} is being measured, and the keeps go on top"):
            while is_under_way() and not run.stop.is_set:
                run.stop.wait(0.1)
    if is_owed():
        raise postponed(run, f"Your edit of {id} has not been measured")
    return store.proposals.latest(id)


def proposal(run: OptimizeRun, run_id: str, state: State, best: Candidate, tested: FinalTest) -> Proposal:
    """If the operator has changed the carried keeps during the test, it has the new commits and owes a test."""
    owed, fallback = Owed.NOTHING, ""
    if run.git.tree((now := candidate(run, state)).commit) != run.git.tree(best.commit):
        best, tested, owed = (
            now,
            FinalTest(f"Not measured yet, as you changed {state.origin.carried} during the final test."),
            Owed.MEASUREMENT,
        )
        latest = run.store.proposals.latest(state.origin.carried or "")
        fallback = latest.id if latest.status == ProposalStatus.PENDING else ""
    keeps = run.store.attempts.find(run_id=run_id, status=AttemptStatus.KEEP)
    earlier, rules = _carried_changes(run, state), EditRules(protect=run.spec.protect)
    hidden = holdout_metric(run, state.metric, state.holdout) if tested.holdout else None
    patch = Patch(
        base=best.parent,
        tip=best.commit,
        branch=state.origin.branch,
        check=run.spec.guard,
        rules=rules,
        owed=owed,
        fallback=fallback,
    )
    draft = Proposal(run_id=run_id, key=KEEPS, title="", effect=patch)
    carried = f", after {len(earlier)} from earlier runs" if earlier else ""
    return stated(
        run,
        described(run, state, draft, held_out=bool(hidden)),
        MetricAim(state.metric, earlier + [row.fingerprint for row in keeps]),
        tested,
        origin=f"Run {run_id} kept {state.kept} of {count(state.ended, 'attempt')}{carried}",
        hidden=hidden,
        flags=['Each keep was measured once (noise = "low").'] if state.test.mode == "low" else [],
    )


def salvage(run: OptimizeRun, *, own: bool) -> None:
    """Offer the keeps of a run that ended before it could: of this one, or else of an earlier one.

    Under a holdout they need the final test first, and that waits for the next run.
    """
    left = run.recall(UNOFFERED, run.name)
    if not left or (left.run_id == run.id) != own:
        return
    if not run.store.proposals.count(run_id=left.run_id, key=KEEPS) and run.git.resolve(left.state.best):
        if own and run.current_spec().holdout:
            run.flag(
                f"The holdout has not judged the keeps: `jumar run {run.name}` tests and offers them first.",
                FlagKind.WITHHELD,
            )
            return
        try:
            best = candidate(run, left.state)
            run.propose(proposal(run, left.run_id, left.state, best, _late_test(run, left, best)))
        except Withheld as why:
            run.flag(f"Of run {left.run_id}: {why}", FlagKind.WITHHELD)
            if own and is_postponed(run):
                return
    run.remember(UNOFFERED, run.name, None)


def _late_test(run: OptimizeRun, left: Unoffered, best: Candidate) -> FinalTest:
    if not (hidden := holdout_metric(run, left.state.metric, left.state.holdout)):
        return FinalTest(
            f"Not measured afresh, nor on any holdout, as run {left.run_id} did not reach its end."
        )
    # A holdout that is out of order fails this run, and the keeps go on waiting.
    if isinstance(crash := hidden.on(run).readings([best.parent])[0].result, Crash):
        raise JumarError(
            f"The holdout fails on the baseline, so the keeps of run {left.run_id} wait. {crash.reason}"
        )
    return measure(run, left.state, best, partial(claim, test=left.state.test), of=left.run_id)


def _carried_changes(run: OptimizeRun, state: State) -> list[str]:
    """The fingerprints of the keeps of earlier runs that still wait, and so are part of this offer."""
    if not (id := state.origin.carried):
        return []
    aim = (latest := run.store.proposals.latest(id)).aim(MetricAim)
    if not aim or latest.declined or latest.status in APPROVED:
        return []
    rows = run.store.attempts.find(id=tuple(each.attempt for each in latest.commits))
    dropped = {row.fingerprint for row in rows if row.status != AttemptStatus.KEEP}
    return [each for each in aim.changes if each not in dropped]
