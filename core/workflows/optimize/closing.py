"""The end of a search: measure the gain afresh, and offer the keeps as one proposal."""

from collections.abc import Iterator

import msgspec

from jumar.core.errors import JumarError, Stopped
from jumar.core.evidence.claim import Claim, claim
from jumar.core.run.deadline import deadline
from jumar.core.run.run import Result
from jumar.core.run.services import SHUTDOWN
from jumar.core.store.attempts import Attempt
from jumar.core.store.proposals import Finding, Measure, Outcome, Patch, Proposal, ProposalStatus, Rules
from jumar.core.text import one_line
from jumar.core.text.diffs import diffstat
from jumar.core.text.units import ROUGH, count, number
from jumar.core.workflows.optimize.changes import suspicions
from jumar.core.workflows.optimize.forecast import reads_seed
from jumar.core.workflows.optimize.memory import KEEPS
from jumar.core.workflows.optimize.meter import OptimizeRun
from jumar.core.workflows.optimize.search import Search, State, point_branch, unoffered_key
from jumar.core.workspace.git import Conflict
from jumar.core.workspace.processes import NoSandbox
from jumar.core.workspace.processes.keepers import KeeperDied

GRACE = 15  # seconds that the final measurement may take after a stop, or past the time limit
LISTED = 50
ENDINGS = {
    "iterations": "made all its attempts",
    "time": "used its time",
    "stuck": "got stuck",
    "target": "reached its target",
    "budget": "used its budget",
    "operator": "was stopped",
    "error": "ended on an error",
}


def conclude(run: OptimizeRun, search: Search) -> Result:
    search.end("iterations")
    search.abandon()
    state, sign = search.state, search.state.metric.sign
    offer = _offer(run, search) if state.kept else ""
    baseline, best = (sign * level + 0.0 for level in _levels(run, state))
    lines = [
        f"The search {ENDINGS[state.stopped]}: {count(state.ended, 'attempt')}, {state.kept} kept, "
        f"{number(baseline)} → {number(best)}.",
        state.detail if state.stopped == "budget" else "",
        offer,
    ]
    summary = run.store.runs[run.id].summary | {
        "baseline": baseline,
        "best": best,
        "attempts": state.ended,
        "kept": state.kept,
        "branch": f"jumar/{run.name}",
    }
    error = state.detail if state.stopped == "error" else ""
    return Result("\n".join(filter(None, lines)), summary, state.stopped, error)


def _levels(run: OptimizeRun, state: State) -> tuple[float, float]:
    """Where the search began and ended. Under noise, the claim knows better than the search did."""
    referee = state.referee
    if not state.kept:
        return referee.level, referee.level
    fresh = run.store.runs.load(run.id, "claim", Claim)
    if not (fresh and referee.sigma):
        return referee.baseline, referee.level
    if state.origin.carried:  # the claim starts from before the keeps of earlier runs
        return referee.baseline, fresh.after
    return fresh.before, fresh.after


def describe(found: Claim, sign: int) -> str:
    """A claim in the metric's own terms."""
    change = f"{number(sign * found.before)} → {number(sign * found.after)}"
    change += f" ({sign * found.gain / abs(found.before):+.1%})" if found.before else ""
    if found.low == found.high:
        return change
    low, high = (
        number(end, sign=True, digits=ROUGH) for end in sorted((sign * found.low, sign * found.high))
    )
    return f"{change}; the change is {low} to {high} ({found.confidence:.0%} interval, {count(found.pairs, 'pair')})"


def _offer(run: OptimizeRun, search: Search) -> str:
    state, sign = search.state, search.state.metric.sign
    try:
        base, tip, earlier = span(run, state)
    except Conflict:
        return _withhold(
            run, search, "The keeps build on work that was rejected meanwhile, so none is offered."
        )
    fresh, holdout, unmeasured = _measure(run, search, base, tip)
    if holdout and not holdout.confirmed:
        return _withhold(run, search, "The holdout does not confirm the gain, so the keeps are not offered.")
    if fresh and fresh.high <= 0:
        return _withhold(run, search, "Fresh measurements show no gain, so the keeps are not offered.")
    keeps = run.store.attempts.find(run_id=run.id, status="keep")
    diff = run.git.diff(base, tip)
    flags = [*suspicions(diff), *filter(None, [unmeasured])]
    if fresh and not fresh.confirmed:
        flags.append("Fresh measurements do not prove the gain: their interval includes none.")
    if fresh and state.referee.sigma and not holdout and _implausible(fresh):
        flags.append("A gain this large often means that work is skipped, and no holdout has confirmed it.")
    if state.referee.mode == "low":
        flags.append('Each keep was measured once (noise = "low").')
    proven = fresh if fresh and fresh.confirmed and not unmeasured else None
    numbers = (
        f"{number(sign * proven.before)} → {number(sign * proven.after)}" if proven else "gain unconfirmed"
    )
    data = {
        "metric": msgspec.to_builtins(state.metric),
        "changes": earlier + [row.fingerprint for row in keeps],
    }
    landed = f"It landed exactly as it was measured: {describe(proven, sign)}." if proven else ""
    known = Finding(Outcome.HELPED, landed) if proven else None
    proposal = Proposal(
        key=KEEPS,
        title=f"{one_line(run.spec.goal, 80)}: {numbers}",
        body="\n".join(
            _evidence(run, search, fresh, bool(holdout), keeps, len(earlier), diffstat(diff.text))
        ),
        sealed=f"Holdout: {describe(holdout, sign)}." if holdout else "",
        flags=tuple(flags),
        effect=Patch(
            base=base,
            tip=tip,
            branch=state.origin.branch,
            check=run.spec.guard,
            checked=tip == state.best,
            rules=Rules(protect=run.spec.protect),
        ),
        measure=Measure(kind="metric", data=data, known=known),
    )
    run.propose(proposal)
    run.store.set_fact(unoffered_key(run), None)
    point_branch(run, tip)
    return f"Measured afresh: {describe(fresh, sign)}." if fresh else unmeasured


def _implausible(found: Claim) -> bool:
    small, large = sorted((abs(found.before), abs(found.after)))
    return large > 100 * small


def span(run: OptimizeRun, state: State) -> tuple[str, str, list[str]]:
    """The commits to offer, given what the operator has done meanwhile with the keeps that were carried."""
    carried = run.store.proposals[state.origin.carried] if state.origin.carried else None
    latest = run.store.proposals.latest(carried.id) if carried else None
    if not carried or not latest or latest.status == ProposalStatus.APPLIED:
        return state.origin.start, state.best, []
    if latest.status in (ProposalStatus.REJECTED, ProposalStatus.UNDONE):
        return state.origin.head, run.git.rebase(state.origin.start, state.best, state.origin.head), []
    return state.origin.head, state.best, carried.measure.data["changes"] if carried.measure else []


def _measure(run: OptimizeRun, search: Search, base: str, tip: str) -> tuple[Claim | None, Claim | None, str]:
    """The claim, the holdout's claim, and why either is missing."""
    state, left = search.state, search.seconds_left(closing=True)
    stopped = run.stop.is_set
    if stopped and search.closing_seconds() > 2 * GRACE:
        return None, None, "Not measured afresh, as the run was stopped."
    seconds = GRACE if stopped else None if left is None else max(left, 0) + GRACE
    fresh = None
    try:
        with deadline(run.services.stop if stopped else run.stop, seconds) as stop, run.lane(0, stop) as lane:
            alone, metric = not state.referee.deterministic, state.metric
            fresh = run.once(
                "claim", Claim, lambda: claim(metric.on(lane).between(base, tip, alone=alone), state.referee)
            )
            if not state.holdout:
                return fresh, None, ""
            hidden = state.holdout.metric.on(lane)
            return fresh, run.once("holdout", Claim, lambda: claim(hidden.between(base, tip), None)), ""
    except Stopped as stop_:
        if stop_.why == SHUTDOWN:
            raise
        cause = "the run had to end"
    except JumarError as error:
        cause = (
            "it crashed" if fresh and not isinstance(error, KeeperDied | NoSandbox) else one_line(str(error))
        )
    return fresh, None, f"{'The holdout gave no verdict' if fresh else 'Not measured afresh'}: {cause}."


def _withhold(run: OptimizeRun, search: Search, why: str) -> str:
    point_branch(run, search.state.origin.start)
    run.flag(why)
    with run.store.write():
        run.store.set_fact(unoffered_key(run), None)
        for row in run.store.attempts.find(run_id=run.id, status="keep"):
            run.store.attempts.change(row.id, reason=why)
    return why


def _evidence(
    run: OptimizeRun,
    search: Search,
    fresh: Claim | None,
    held: bool,
    keeps: list[Attempt],
    earlier: int,
    size: str,
) -> Iterator[str]:
    state, sign = search.state, search.state.metric.sign
    if fresh:
        yield f"- Measured afresh: {describe(fresh, sign)}."
    yield f"- Metric: `{state.metric.command}`, {'higher' if sign > 0 else 'lower'} is better."
    yield f"- Guard: `{run.spec.guard}` passed on each keep." if run.spec.guard else "- There is no guard."
    yield "- The holdout confirms the gain." if held else "- No holdout has confirmed it."
    if not reads_seed(run, state.best):
        yield "- Seeds were not varied: nothing reads JUMAR_SEED."
    carried = f", after {earlier} from earlier runs" if earlier else ""
    yield f"- Run {run.id} kept {state.kept} of {count(state.ended, 'attempt')}{carried}: {size}.\n"
    for place, row in enumerate(keeps[:LISTED], 1):
        delta = number(row.delta, sign=True, digits=ROUGH) if row.noise else number(row.delta, sign=True)
        yield f"{place}. {row.description} ({delta}). {row.reason}"
    if len(keeps) > LISTED:
        yield f"\n`jumar history {run.name}` lists the other {len(keeps) - LISTED}."
