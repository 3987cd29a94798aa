"""Chains: each step is a run of its own, so a finished step is never made again."""

from jumar.core.engine.held import HOLDING, current_step, left_by
from jumar.core.engine.queue import Queue
from jumar.core.errors import InputError, JumarError, StopReason
from jumar.core.run.run import Result
from jumar.core.store.facts import SHARED
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.runs import ACTIVE, Chain, RunRecord, RunStatus
from jumar.core.store.store import Store

UNAPPROVED = (ProposalStatus.SUPERSEDED, ProposalStatus.UNDONE)


def create(queue: Queue, steps: tuple[str, ...], pass_output: bool) -> RunRecord:
    for step in steps:
        queue.services.config().workflow(step)
    with queue.store.write():
        record = queue.add("+".join(steps), "operator", kind="chain")
        queue.store.chains.add(Chain(id=record.id, steps=steps, pass_output=pass_output))
    return record


def advance_all(queue: Queue) -> bool:
    """Move each chain that can move by a step. True if any did."""
    records = queue.store.runs.find(status=ACTIVE, kind="chain")
    moved = [_advance(queue, record) for record in records if record.started]
    return any(moved)


def rerun(queue: Queue, id: str, index: int | None) -> str:
    """Go on from where a chain ended, or start again from one of its steps. A name means its latest run."""
    store = queue.store
    named = store.runs.last(workflow=id, kind="chain")
    chain = store.chains.by_prefix(named.id if named else id)
    record = store.runs[chain.id]
    current, kept = current_step(store, chain.id), index
    if index is None:
        if record.active or record.status == RunStatus.FINISHED:
            return chain.id
        done = current and current.status == RunStatus.FINISHED
        index = kept = chain.current + bool(done)
        if current and done and any(each.status in HOLDING for each in left_by(store, current)):
            index -= 1  # back to its gate
    elif not 0 <= index <= min(len(chain.runs), chain.current + 1, len(chain.steps) - 1):
        raise InputError(f"--index must be from 0 to {chain.current}, the steps that this chain has reached.")
    if current and current.active and current.started:
        raise JumarError(f"Step {chain.current} is still running: `jumar stop {chain.id}` first.")
    if current and current.active:
        queue.stop(current)
    store.chains.change(chain.id, runs=chain.runs[:kept], current=index)
    store.set_fact(SHARED.of(chain.id), None)
    store.runs.change(
        chain.id,
        status=RunStatus.RUNNING,
        started=record.started or store.now(),
        finished=None,
        note="",
        error="",
        stopped="",
    )
    queue.tell(record, "resumed", step=index)
    return chain.id


def _advance(queue: Queue, record: RunRecord) -> bool:
    store = queue.store
    chain = store.chains[record.id]
    if chain.current == len(chain.runs):
        _next_step(queue, record, chain)
        return True
    step = store.runs[chain.runs[chain.current]]
    proposals = left_by(store, step)
    if (store.runs[record.id], store.chains[record.id]) != (record, chain):
        return True  # an import has just brought another clone's decision
    pending = next((each.id for each in proposals if each.status in HOLDING), None)
    if step.active or (pending and step.status == RunStatus.FINISHED):
        held = None if step.active and step.started else pending
        if step.kind == "chain":
            held = step.proposal
        waits = step.status == RunStatus.WAITING or not step.active
        unmerged = store.proposals.count(id=held, status=ProposalStatus.PUBLISHED)
        note = f"for the {'merge of' if unmerged else 'decision on'} {held}" if held else step.note
        return _show(queue, record, RunStatus.WAITING if waits else RunStatus.RUNNING, note, held)
    if result := _ending(store, chain, step, proposals):
        _end(queue, record, result)
    else:
        with store.write():
            store.chains.change(chain.id, current=chain.current + 1)
            store.set_fact(SHARED.of(chain.id), None)
    return True


def _ending(store: Store, chain: Chain, step: RunRecord, proposals: list[Proposal]) -> Result | None:
    """How a chain ends after this step, or None if it goes on."""
    where = f"Step {chain.current} ({step.workflow})"
    lost = next((p for p in proposals if p.status in (ProposalStatus.REFUSED, ProposalStatus.FAILED)), None)
    if step.status == RunStatus.FAILED or lost:
        why = f"left a proposal that is {lost.status}: {lost.reason}" if lost else f"failed: {step.error}"
        return Result(stopped=StopReason.ERROR, error=f"{where} {why}")
    if any(each.status == ProposalStatus.REJECTED for each in proposals):
        return Result(f"{where} was rejected.", stopped=StopReason.REJECTED)
    if step.status == RunStatus.STOPPED:
        return Result(f"{where} was stopped.", stopped=StopReason.OPERATOR)
    if store.fact(SHARED.of(chain.id)) and any(each.status in UNAPPROVED for each in proposals):
        text = f"{where} was not approved here, and another clone may have gone on"
        return Result(f"{text}: `jumar chain-resume {chain.id}` does.", stopped=StopReason.OPERATOR)
    return None


def _next_step(queue: Queue, record: RunRecord, chain: Chain) -> None:
    store = queue.store
    output = store.runs.output(chain.runs[-1]) if chain.runs else ""
    with store.write():
        if chain.current == len(chain.steps):
            store.chains.change(chain.id, current=chain.current - 1)
            return _end(queue, record, Result(output))
        text = (output if chain.pass_output else "") if chain.runs else store.runs.input(record.id)
        try:
            step = queue.add(chain.steps[chain.current], "chain", text, chain=chain.id, event=record.event)
        except InputError as error:
            return _end(queue, record, Result(stopped=StopReason.ERROR, error=str(error)))
        store.chains.change(chain.id, runs=(*chain.runs, step.id))
    if record.id in queue.envs:
        queue.envs[step.id] = queue.envs[record.id]
    return None


def _show(queue: Queue, record: RunRecord, status: RunStatus, note: str, proposal: str | None) -> bool:
    if (record.status, record.note, record.proposal) == (status, note, proposal):
        return False
    with queue.store.write():
        queue.store.runs.change(record.id, status=status, note=note, proposal=proposal)
        queue.tell(record, status, text=note, gate=proposal)
    return True


def _end(queue: Queue, record: RunRecord, result: Result) -> None:
    with queue.store.write():
        queue.store.runs.change(record.id, proposal=None)
        queue.finish(record, result)
