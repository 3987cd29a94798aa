"""Offering the keeps of a run that failed before it could offer them itself."""

import msgspec

from jumar.core.store.attempts import AttemptStatus
from jumar.core.store.proposals import Measure, Patch, Proposal, Rules
from jumar.core.text import one_line
from jumar.core.workflows.optimize.closing import span
from jumar.core.workflows.optimize.memory import KEEPS
from jumar.core.workflows.optimize.meter import OptimizeRun
from jumar.core.workflows.optimize.search import State, Unoffered, unoffered_key
from jumar.core.workspace.git import Conflict


def salvage(run: OptimizeRun, *, own: bool) -> None:
    """Propose what this run has kept, or else what an earlier one has left, as when it ended while suspended."""
    left = run.store.fact(unoffered_key(run), Unoffered)
    if left and (left.run_id == run.id) == own:
        if not run.store.proposals.count(run_id=left.run_id, key=KEEPS) and run.git.resolve(left.state.best):
            _propose(run, left.run_id, left.state)
        run.store.set_fact(unoffered_key(run), None)


def _propose(run: OptimizeRun, run_id: str, state: State) -> None:
    """The proposal makes no claim, and the guard runs when it is approved."""
    try:
        base, tip, earlier = span(run, state)
    except Conflict:  # they build on work that was rejected
        return
    keeps = run.store.attempts.find(run_id=run_id, status=AttemptStatus.KEEP)
    data = {
        "metric": msgspec.to_builtins(state.metric),
        "changes": earlier + [row.fingerprint for row in keeps],
    }
    rules = Rules(protect=run.spec.protect)
    proposal = Proposal(
        workflow=run.name,
        run_id=run_id,
        key=KEEPS,
        title=f"{one_line(run.mask(run.spec.goal), 80)}: gain unconfirmed",
        body="\n".join(f"{place}. {row.description}" for place, row in enumerate(keeps, 1)),
        flags=(f"Not measured afresh, nor on any holdout, as run {run_id} did not reach its end.",),
        effect=Patch(
            base=base, tip=tip, branch=state.origin.branch, check=run.spec.guard, checked=False, rules=rules
        ),
        measure=Measure(kind="metric", data=data),
    )
    run.store.runs.change(run_id, proposal=run.services.gate.submit(proposal).id)
