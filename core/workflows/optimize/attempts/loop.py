"""The optimize loop: propose one change, measure its commit, keep it only on a verdict, and offer the keeps."""

from collections.abc import Callable

from msgspec.structs import replace

from jumar.core.agents.protocol import AgentTimeout, BadReply
from jumar.core.errors import Stopped, StopReason
from jumar.core.run.edit import Edit, edit, first_line
from jumar.core.run.retry import Objection
from jumar.core.search.combining import overriding
from jumar.core.search.frame import Candidate
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.store.steering import Verb
from jumar.core.text import one_line
from jumar.core.text.fences import fenced
from jumar.core.workflows.optimize.attempts import trying
from jumar.core.workflows.optimize.attempts.pacing import has_time_to_spare
from jumar.core.workflows.optimize.attempts.prompt import compose
from jumar.core.workflows.optimize.attempts.skipping import skipped
from jumar.core.workflows.optimize.checks import changes
from jumar.core.workflows.optimize.search import IDLE_AFTER, Search
from jumar.core.workflows.optimize.state import OptimizeRun
from jumar.core.workspace.git import Conflict
from jumar.core.workspace.worktrees import Worktree

ROUNDS = 3  # the first, and two to mend a refused edit or a failed guard


Weigh = Callable[[OptimizeRun, Attempt], Attempt | None]
"""Measures a candidate. It returns the row of one that it turns down, and records any other itself."""


def make_attempts(
    search: Search, weigh: Weigh, drop: Callable[[], None], fill: Callable[[], bool], worker: int
) -> None:
    """`fill` spends a run on what is in doubt, if it can, while the agent has nothing new or time is to spare."""
    while True:
        drop()
        if search.idle > IDLE_AFTER and fill():
            search.idle = IDLE_AFTER
        if has_time_to_spare(search) and fill():
            continue
        if not (row := search.next_attempt(worker)):
            return
        request = search.requests.of(row)
        with search.for_attempt(row.iteration) as run:
            try:
                (retest if request and request.verb == Verb.RETEST else attempt)(run, search, row, weigh)
            except Stopped as stop:
                if stop.why != StopReason.SKIPPED:
                    raise
                skipped(search, row)


def retest(run: OptimizeRun, search: Search, row: Attempt, weigh: Weigh) -> None:
    """An earlier attempt's change, on the present best and with no agent."""
    old = run.store.attempts[row.based_on or ""]
    assert old.parent and old.commit
    row = replace(row, description=old.description, parent=old.parent, commit=old.commit)
    best = search.state.best
    try:
        row = search.replay(run, row, best)
    except Conflict:  # if its own lines cannot win either, `weigh` reports the clash
        if commit := overriding(run.git, Candidate(old.commit, old.parent), best, old.description):
            run.hold(commit)
            row = replace(row, parent=best, commit=commit)
    if row.commit == row.parent:
        row = replace(row, commit=None, status=Status.NO_OP, reason="The best holds this change already.")
    else:
        row = examine(run, search, row, Edit(row.parent or "", row.commit))
    if ended := weigh(run, row) if row.status == Status.RUNNING else row:
        search.record(ended)


def attempt(run: OptimizeRun, search: Search, row: Attempt, weigh: Weigh) -> None:
    """One row of the ledger. A change that is refused or fails the guard goes back to the agent."""
    with search.lock:  # so that the next worker counts this turn
        agent = row.agent or search.memory.next_agent(run, search.state)
        if search.requests.of(row) and not run.agent(agent).can_repair:  # `tune` reads no idea
            agent = next((each for each in run.spec.agent if run.agent(each).can_repair), agent)
        row = search.note(replace(row, agent=agent))
    parent, can_repair = search.lines.commit_for(row), run.agent(row.agent).can_repair
    recorded = False

    def ask(feedback: str, reset: Callable[[], None]) -> str:
        return propose(run, search, row, tree, feedback, reset)

    def judge(made: Edit) -> None:
        nonlocal row, recorded
        candidate = examine(
            run, search, replace(row, description=made.subject), search.lines.placed(run, row, made)
        )
        if row.status == Status.GUARD_FAILED and candidate.status == Status.NO_OP:
            return
        ended = weigh(run, candidate) if candidate.status == Status.RUNNING else candidate
        row, recorded = ended or candidate, not ended
        if row.status == Status.GUARD_FAILED:
            raise Objection(
                f"Your change is in place, but it is not allowed. {row.reason} Repair it. "
                f"The details, as data:\n{fenced(row.detail)}"
            )

    def describe(reply: str) -> str:
        return row.description or first_line(reply, 120) or f"Attempt {row.iteration}"

    try:
        with run.worktree(parent) as tree:
            rounds = ROUNDS if can_repair else 1
            made = edit(
                run, tree, ask, search.policy(run), accept=judge, rounds=rounds, subject=describe, tidy=True
            )
        if made.refused:
            row = replace(
                row, parent=parent, commit=made.commit, description=made.subject, metric=None, delta=None
            )
            row = replace(row, status=Status.REFUSED, reason=one_line(made.objection))
    except (BadReply, AgentTimeout) as error:
        if row.status == Status.RUNNING:
            row = replace(row, status=Status.CRASH, reason=one_line(str(error)), detail=str(error))
    if not recorded:
        search.record(row)


def propose(
    run: OptimizeRun, search: Search, row: Attempt, tree: Worktree, feedback: str, reset: Callable[[], None]
) -> str:
    """Ask the agent for its edit, with the evidence and the notes, and return its reply."""
    evidence, notes, agent = search.memory.evidence, search.memory.notes, run.agent(row.agent)
    if agent.costs_money:  # `tune` reads no evidence, so it need not wait for a profile
        evidence.show_best(run, search.state.best)
    handout, known = evidence.folder.handout | trying.offer(run, search.state, evidence.folder), notes.text()
    with notes.lent(tree.slot, known) as copy:
        system, prompt = compose(run, search, row, known, copy.env["JUMAR_NOTES"] if agent.explores else "")
        reply = run.ask(
            row.agent,
            prompt + feedback,
            role="optimizer",
            folder=tree,
            edits=True,
            system=system,
            files=search.editable,
            memory=search.memory.tried(row),
            handout=handout | copy,
            reset=reset,
        ).text
    evidence.reply(row, reply)
    return reply if agent.explores else notes.take_from(reply, known)


def examine(run: OptimizeRun, search: Search, row: Attempt, made: Edit) -> Attempt:
    """The row of an edit that the policy allows. It is `running` if the edit is worth measuring."""
    if not made.commit:
        return replace(row, parent=made.parent, status=Status.NO_OP, reason="The agent changed nothing.")
    diff = run.git.diff(made.parent, made.commit)
    repeated, fingerprint = row.fingerprint, changes.fingerprint(diff)
    row = search.note(
        replace(row, status=Status.RUNNING, parent=made.parent, commit=made.commit, fingerprint=fingerprint)
    )
    # A change that the operator has brought back was allowed by the policy of its own day.
    outdated = (
        row.based_on
        and search.requests.of(row)
        and search.policy(run).refusal(made.parent, made.commit, diff)
    )
    if reason := outdated or changes.seed_refusal(diff):
        return replace(row, status=Status.REFUSED, reason=reason, metric=None, delta=None)
    if reason := "The repair changed nothing." if repeated == fingerprint else search.tried_before(row):
        return replace(row, status=Status.NO_OP, reason=reason)
    return row
