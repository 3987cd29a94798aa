"""Runs that are held at a gate. They execute nothing, so they can move to another clone."""

from jumar.core.store.proposals import Proposal, ProposalStatus, StartPermit
from jumar.core.store.runs import RunRecord, RunStatus
from jumar.core.store.store import Store

HOLDING = (ProposalStatus.PENDING, ProposalStatus.PUBLISHED)  # the next step needs the change on the branch


def current_step(store: Store, run_id: str) -> RunRecord | None:
    """The run of the step that a chain has reached."""
    chain = store.chains.get(run_id)
    return (
        store.runs.get(chain.runs[chain.current]) if chain and 0 <= chain.current < len(chain.runs) else None
    )


def left_by(store: Store, step: RunRecord) -> list[Proposal]:
    """The proposals of a step, or those that have taken their place."""
    return [store.proposals.latest(each.id) for each in store.proposals.find(run_id=step.id)]


def gate_of(store: Store, run: RunRecord) -> Proposal | None:
    """The proposal without which a run cannot go on, worked out from its steps and not from what it says."""
    if run.status != RunStatus.WAITING or (run.kind == "chain") != bool(store.chains.get(run.id)):
        return None
    if not run.started:
        permit = store.proposals.last(run_id=run.id)
        is_permit = permit and isinstance(permit.effect, StartPermit) and permit.effect.run_id == run.id
        return permit if permit and is_permit and permit.status == ProposalStatus.PENDING else None
    step = current_step(store, run.id)
    if not step or step.chain != run.id or step.created < run.created:
        return None
    if step.status != RunStatus.FINISHED:
        return gate_of(store, step)
    return next((each for each in left_by(store, step) if each.status in HOLDING), None)


def held_runs(store: Store) -> dict[str, Proposal]:
    """The gate of each run that is held, by the run's id. A step comes before its chain."""
    waiting = store.runs.find(status=RunStatus.WAITING, newest=True)
    return {run.id: gate for run in waiting if (gate := gate_of(store, run))}
