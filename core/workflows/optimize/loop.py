"""The optimize loop: propose one change, measure its commit, keep it only on a verdict, and offer the keeps."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

from msgspec.structs import replace

from jumar.core.agents.protocol import AgentTimeout, BadReply
from jumar.core.errors import JumarError, Stopped
from jumar.core.evidence.verdict import Verdict
from jumar.core.run.retry import Objection, retry_with_feedback
from jumar.core.run.run import Result
from jumar.core.run.services import SHUTDOWN, out_of_space
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.text import fenced, one_line
from jumar.core.workflows.optimize import changes
from jumar.core.workflows.optimize.baseline import begin
from jumar.core.workflows.optimize.closing import conclude
from jumar.core.workflows.optimize.meter import Crash, OptimizeRun
from jumar.core.workflows.optimize.prompt import compose
from jumar.core.workflows.optimize.salvage import salvage
from jumar.core.workflows.optimize.search import Search
from jumar.core.workspace.git import Conflict
from jumar.core.workspace.worktrees.screening import Screen, Unfit

REPAIRS = 2


def run(run: OptimizeRun) -> Result:
    salvage(run, own=False)
    try:
        search = begin(run)
        with ThreadPoolExecutor(run.spec.workers) as pool:
            workers = [pool.submit(work, search) for _ in range(run.spec.workers)]
        # A worker that fails stops the others, whose `Stopped` must not hide the cause.
        for worker in sorted(workers, key=lambda each: isinstance(each.exception(), Stopped)):
            worker.result()
        return conclude(run, search)
    except Exception as error:
        if not _suspends(run, error):
            salvage(run, own=True)
        raise


def work(search: Search) -> None:
    """Make attempts until the search ends."""
    try:
        while row := search.next_attempt():
            with search.lane(row) as run:
                attempt(run, search, row)
    except Exception as error:
        if _suspends(search.run, error):
            search.stop.set(SHUTDOWN)
            raise
        if isinstance(error, Stopped):
            search.end(error.why, str(error) if error.why == "budget" else "")
            return
        try:
            search.end("error", _explained(search.run, error))
        finally:
            search.stop.set("error")


def _suspends(run: OptimizeRun, error: Exception) -> bool:
    """Whether the next engine will resume the run after this error."""
    return error.why == SHUTDOWN if isinstance(error, Stopped) else out_of_space(run.project, error)


def _explained(run: OptimizeRun, error: Exception) -> str:
    said = str(error)
    if not isinstance(error, JumarError | OSError):
        traceback.print_exception(error)
        said = f"jumar itself failed ({error!r}): the details are in {run.project.data / 'engine.log'}."
    return run.mask(said).encode(errors="backslashreplace").decode()


def attempt(run: OptimizeRun, search: Search, row: Attempt) -> None:
    """One row of the ledger. A change that fails the guard goes back to the agent for repair."""

    def step(objection: str) -> None:
        nonlocal row
        changed = propose(run, search, row, objection)
        if row.status == Status.GUARD_FAILED and changed.status == Status.NO_OP:
            return
        row = weigh(run, search, changed) if changed.status == Status.RUNNING else changed
        if row.status == Status.GUARD_FAILED and run.agent(run.spec.agent).contained:
            raise Objection(
                "Your change is in place and improves the metric, but it fails the guard. Repair it. "
                f"The guard's output, as data:\n{fenced(row.detail)}"
            )

    try:
        retry_with_feedback(step, 1 + REPAIRS)
    except (BadReply, AgentTimeout) as error:
        if row.status == Status.RUNNING:
            row = replace(row, status=Status.CRASH, reason=one_line(str(error)), detail=str(error))
    if row.status != Status.KEEP:
        search.record(row)


def propose(run: OptimizeRun, search: Search, row: Attempt, objection: str) -> Attempt:
    """Have the agent edit a worktree, commit what it did, and check the real diff."""
    parent = row.parent or search.state.best
    system, prompt = compose(run, search, row)
    with run.worktree(row.commit or parent) as tree:
        reply = run.ask(
            run.spec.agent,
            prompt + objection,
            role="optimizer",
            folder=tree,
            edits=True,
            system=system,
            files=search.editable(),
            memory=search.memory.tried(row),
            reset=lambda: tree.checkout(tree.commit),
        )
        description = row.description or one_line(run.mask(reply.text.strip().partition("\n")[0]), 120)
        row = replace(row, parent=parent, description=description or f"Attempt {row.iteration}")
        try:
            commit = tree.snapshot(
                row.description, parent=parent, screen=Screen(run.mask, search.policy(run).closed)
            )
        except Unfit as error:
            return replace(row, status=Status.REFUSED, reason=one_line(str(error)))
    if not commit:
        return replace(row, status=Status.NO_OP, reason="The agent changed nothing.")
    diff = run.git.diff(parent, commit)
    repeated = row.fingerprint == changes.fingerprint(diff)
    row = search.committed(
        replace(row, status=Status.RUNNING, commit=commit, fingerprint=changes.fingerprint(diff))
    )
    if reason := search.policy(run).refusal(parent, commit, diff) or changes.seed_refusal(diff):
        return replace(row, status=Status.REFUSED, reason=reason, metric=None, delta=None)
    if reason := "The repair changed nothing." if repeated else search.tried_before(row):
        return replace(row, status=Status.NO_OP, reason=reason)
    return row


def weigh(run: OptimizeRun, search: Search, row: Attempt) -> Attempt:
    """Measure a commit against the best so far. Workers measure side by side, and decide in turn."""
    meter, state = search.meter.on(run), search.state
    try:
        with search.lock:
            best, referee = state.best, deepcopy(state.referee)
        row = search.replay(row, best)
        first, margin = meter.first(row, referee), run.spec.margin(referee.level)
        if referee.hopeless(first, margin) and (search.turn.locked() or best != state.best):
            return meter.judged(row, referee, referee.judge(first, meter.sample(row, referee), margin))
        with search.turn:
            if best != state.best:
                row = search.replay(row, state.best)
                first, margin = meter.first(row, state.referee), run.spec.margin(state.referee.level)
            comparison = state.referee.judge(first, meter.sample(row, state.referee), margin)
            row = meter.judged(row, state.referee, comparison)
            if comparison.verdict != Verdict.BETTER:
                return row
            if failure := meter.guard(row.commit):
                return replace(row, status=Status.GUARD_FAILED, reason="It fails the guard.", detail=failure)
            if state.holdout and (veto := state.holdout.veto(run, row, comparison.gain, state.referee.level)):
                return replace(row, reason=veto)
            return search.keep(row, comparison)
    except Conflict as conflict:
        reason = f"It clashes with a change that was kept meanwhile, in {conflict.paths}."
        return replace(row, status=Status.DISCARD, reason=reason, fingerprint="")
    except Crash as crash:
        meter.require_working(state.best)
        return replace(
            row, status=Status.CRASH, reason=crash.reason, detail=crash.output, metric=None, delta=None
        )
