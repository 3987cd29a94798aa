"""The keeps of a search, as one proposal."""

from collections.abc import Iterator
from functools import partial

from jumar.core.errors import JumarError
from jumar.core.evidence.claim import claim
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.checks import Check
from jumar.core.search.frame import Candidate, Withheld
from jumar.core.search.meter import Crash
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.proposals import APPROVED, EditRules, Finding, Measure, Patch, Proposal
from jumar.core.text import one_line
from jumar.core.text.diffs import diffstat
from jumar.core.text.units import count, number
from jumar.core.workflows.optimize import answers, others
from jumar.core.workflows.optimize.admission import holdout_metric
from jumar.core.workflows.optimize.changes import evasions, suspicions
from jumar.core.workflows.optimize.commits import described
from jumar.core.workflows.optimize.final import FinalTest, measure
from jumar.core.workflows.optimize.forecast import reads_seed
from jumar.core.workflows.optimize.state import KEEPS, UNOFFERED, MetricAim, OptimizeRun, State, Unoffered
from jumar.core.workspace.git import Conflict

LISTED = 50
IMPLAUSIBLE = 100  # times better


def candidate(run: OptimizeRun, state: State) -> Candidate:
    """The commits to offer, given what the operator has done meanwhile with the keeps that were carried."""
    origin = state.origin
    latest = run.store.proposals.latest(origin.carried) if origin.carried else None
    if not latest or latest.status in APPROVED:
        return Candidate(state.best, origin.start)
    try:
        onto = origin.head if latest.declined else origin.start
        if latest.id != origin.carried and not latest.declined and isinstance(patch := latest.effect, Patch):
            onto = run.git.rebase(patch.base, patch.tip, origin.head)
        tip = state.best if onto == origin.start else run.git.rebase(origin.start, state.best, onto)
    except Conflict:
        how = "rejected" if latest.declined else "edited"
        raise Withheld(f"The keeps build on work that was {how} meanwhile, so none is offered.") from None
    return Candidate(tip, origin.head)


def proposal(run: OptimizeRun, run_id: str, state: State, best: Candidate, tested: FinalTest) -> Proposal:
    metric, fresh = state.metric, tested.claim
    keeps = run.store.attempts.find(run_id=run_id, status=AttemptStatus.KEEP)
    earlier, diff = _carried_changes(run, state), run.git.diff(best.parent, best.commit)
    numbers, known = "gain unconfirmed", None
    simpler = sum(row.is_simplification for row in keeps)
    if fresh and fresh.verdict == Verdict.BETTER:
        numbers = f"{number(metric.sign * fresh.before)} → {number(metric.sign * fresh.after)}"
        known = Finding.of(fresh, f"It landed exactly as it was measured: {metric.describe(fresh)}.", "pair")
    elif fresh and simpler == len(keeps) > 0:
        numbers = "no gain, in less code"
    carried = f", after {len(earlier)} from earlier runs" if earlier else ""
    lines = [
        *(f"- {line}" for line in _evidence(run, state, best, tested)),
        f"- Run {run_id} kept {state.kept} of {count(state.ended, 'attempt')}{carried}: {diffstat(diff.text)}.\n",
        *others.table(tested.shifts),
        *_listed(run, keeps),
    ]
    rules, hidden = EditRules(protect=run.spec.protect), holdout_metric(run, metric, state.holdout)
    evaded = evasions(run, best.parent, best.commit)
    made = Proposal(
        run_id=run_id,
        key=KEEPS,
        title=f"{one_line(run.spec.goal, 80)}: {numbers}",
        body="\n".join(lines),
        sealed=tested.holdout.sealed(hidden) if tested.holdout and hidden else "",
        flags=(*suspicions(diff), *evaded, *others.flags(tested.shifts), *_doubts(state, tested, simpler)),
        effect=Patch(
            base=best.parent, tip=best.commit, branch=state.origin.branch, check=run.spec.guard, rules=rules
        ),
        measure=Measure.of(MetricAim(metric, earlier + [row.fingerprint for row in keeps]), known),
    )
    return described(run, state, made, metric.describe(fresh) if fresh else "")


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
                f"The holdout has not judged the keeps: `jumar run {run.name}` tests and offers them first."
            )
            return
        try:
            best = candidate(run, left.state)
            run.propose(proposal(run, left.run_id, left.state, best, _late_test(run, left, best)))
        except Withheld as why:
            run.flag(f"Of run {left.run_id}: {why}")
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


def _evidence(run: OptimizeRun, state: State, best: Candidate, tested: FinalTest) -> Iterator[str]:
    if tested.claim:
        yield tested.summary
    yield f"Metric: `{state.metric.command}`, {'higher' if state.metric.sign > 0 else 'lower'} is better."
    if not (guard := run.current_spec().guard):
        yield "There is no guard."
    elif run.has_passed(Check(guard), best.commit):
        yield f"Guard: `{guard}` passed on the last commit."
    else:
        yield f"Guard: `{guard}` has not run on the last commit, and must pass before it lands."
    spec = run.current_spec()
    if spec.same and answers.has_passed(run, best.parent, best.commit):
        yield f"Same answers: `{spec.same}` prints on the last commit what it prints on the baseline."
    if spec.limits and tested.claim:
        bounds = ", ".join(f"`{name} {limit.strip()}`" for name, limit in spec.limits.items())
        yield f"Limits: the last commit breaks none of {bounds}, allowing for noise."
    yield tested.holdout.public if tested.holdout else "No holdout has confirmed it."
    if not reads_seed(run, state.best):
        yield "Seeds were not varied: nothing reads JUMAR_SEED."


def _doubts(state: State, tested: FinalTest, simpler: int) -> Iterator[str]:
    if simpler:
        yield f"It holds {count(simpler, 'simplification')}: only the guard says that the code removed is not needed."
    if not (fresh := tested.claim):
        yield tested.summary
    elif fresh.verdict != Verdict.BETTER and simpler < state.kept:
        yield "Fresh measurements do not prove the gain: their interval includes none."
    if tested.holdout and tested.holdout.flag:
        yield tested.holdout.flag
    if fresh and state.test.sigma and not tested.holdout and _is_implausible(fresh):
        yield "A gain this large often means that work is skipped, and no holdout has confirmed it."
    if state.test.mode == "low":
        yield 'Each keep was measured once (noise = "low").'


def _is_implausible(found: Comparison) -> bool:
    small, large = sorted((abs(found.before), abs(found.after)))
    return large > IMPLAUSIBLE * small


def _listed(run: OptimizeRun, keeps: list[Attempt]) -> Iterator[str]:
    if any(row.noise for row in keeps):
        yield "Each gain below is the search's own estimate, which tends to flatter. The fresh one is what counts.\n"
    for place, row in enumerate(keeps[:LISTED], 1):
        title = row.description + _with_earlier(run, row)
        yield f"{place}. {title} ({number(row.delta, sign=True)}, {row.proof}). {row.reason}"
    if len(keeps) > LISTED:
        yield f"\n`jumar history {run.name}` lists the other {len(keeps) - LISTED}."


def _with_earlier(run: OptimizeRun, row: Attempt) -> str:
    """The discarded attempts that a keep was built on, and whose work it holds."""
    chain: list[str] = []
    while row.based_on and (row := run.store.attempts[row.based_on]).status == AttemptStatus.DISCARD:
        chain.insert(0, str(row.iteration))
    if len(chain) < 2:
        return f", with attempt {chain[0]}" if chain else ""
    return f", with attempts {', '.join(chain[:-1])} and {chain[-1]}"
