"""The run that picks commits, has an agent revise them, or measures a proposal again before it lands."""

from typing import Any

import msgspec
from msgspec.structs import replace

from jumar.core.config.specs import WorkflowSpec
from jumar.core.engine.builtin import requested_changes
from jumar.core.engine.remeasuring import (
    branch_tip,
    measure,
    on_branch,
    restate,
    reviser_of,
    show_on_branch,
    why_stale,
)
from jumar.core.errors import JumarError
from jumar.core.gate import commits
from jumar.core.gate.gate import REVISABLE
from jumar.core.gate.landing import OtherBase, conflict_advice
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.run.services import Services
from jumar.core.search.picking import picked
from jumar.core.store.landings import Destination
from jumar.core.store.proposals import APPROVED, Patch, Proposal, ProposalStatus
from jumar.core.store.revisions import RevisionTask
from jumar.core.store.runs import RunRecord
from jumar.core.text import digest
from jumar.core.workspace.git import Conflict

KIND = "revision"
MOVED = "it goes on other files than it was measured on"


def load(services: Services, record: RunRecord) -> tuple[Kind, WorkflowSpec]:
    task = msgspec.convert(record.event, RevisionTask)
    proposal = services.store.proposals[task.proposal]

    def revise(own: Run[Any]) -> Result:
        run, made = own.in_part_of(proposal.workflow), proposal
        if task.pick or task.note:
            made = _replace(services, run, proposal, task)
        elif task.approve:
            made = _approve(services, run, task, Destination(task.approve, task.branch))
        elif why_stale(services, proposal, services.spec_behind(proposal)):
            made = restate(services, run, proposal)
        own.feature(made)
        return Result(f"{made.title}\n\n{made.body}")

    return Kind(revise), services.spec_behind(proposal)


def _replace(services: Services, run: Run[Any], old: Proposal, task: RevisionTask) -> Proposal:
    """Put a new proposal in the old one's place. Its id comes from the run's, so a crash cannot make two."""
    gate, id = services.gate, "p" + digest(run.id)[:11]
    if not (made := services.store.proposals.get(id)):
        make = _pick if task.pick else _rework
        made = gate.succeed(old.id, replace(make(services, run, old, task), id=id))
    if reviser_of(services, old):
        show_on_branch(services, made)
    if task.reject is not None and gate.settled(old.id).status == ProposalStatus.SUPERSEDED:
        gate.reject(old.id, task.reject, spared=task.pick.split())
    return made


def _pick(services: Services, run: Run[Any], old: Proposal, task: RevisionTask) -> Proposal:
    """The chosen commits alone."""
    patch = picked(run.git, old.patch, task.pick.split())
    return _passing(services, run, old, patch, "Without the others these commits do not pass")


def _rework(services: Services, run: Run[Any], old: Proposal, task: RevisionTask) -> Proposal:
    """What the agent makes of the operator's note."""
    made = requested_changes.revised(services, run, old, task)
    if not reviser_of(services, old):
        return made
    return replace(
        _passing(services, run, old, made.patch, "The revision does not pass"), rationale=made.rationale
    )


def _passing(services: Services, run: Run[Any], old: Proposal, patch: Patch, failure: str) -> Proposal:
    revision = measure(services, run, old, on_branch(run, old, patch))
    if revision.objection:
        raise JumarError(f"{failure}, so {old.id} stays. {revision.objection}")
    return revision.proposal


def _approve(services: Services, run: Run[Any], task: RevisionTask, to: Destination) -> Proposal:
    """Carry out an approval that had to wait for a measurement."""
    gate, id, onto = services.gate, task.proposal, ""
    while (proposal := gate.settled(id)).status not in APPROVED:
        spec = services.spec_behind(proposal)
        if proposal.status in REVISABLE and (why := why_stale(services, proposal, spec) or (onto and MOVED)):
            _refresh(services, run, proposal, onto or branch_tip(run, proposal), why)
            onto = ""
        elif proposal.status == ProposalStatus.PENDING and proposal.patch.is_worse and not task.despite:
            raise JumarError(
                f"{id} turned out worse than your branch, so it waits: approve it again to land it all the same. "
                f"Measured afresh: {proposal.patch.total}."
            )
        else:
            try:
                gate.approve(id, run.env, to, measured=True)
                break
            except OtherBase as other:
                onto = other.commit
    return gate.settled(id)


def _refresh(services: Services, run: Run[Any], proposal: Proposal, onto: str, why: str) -> None:
    """Measure a proposal on the commit that it is to land on. It raises if the proposal fails there."""
    if run.withdraw_if_merged(proposal, onto):
        return
    try:
        patch = commits.rebased(run.git, proposal.patch, onto)
    except Conflict as conflict:
        services.gate.withdraw(proposal.id, why := conflict_advice(conflict, proposal), ProposalStatus.FAILED)
        raise JumarError(why) from None
    run.say(f"{proposal.id} is measured afresh before it lands, as {why}.")
    now = run.dry_run(run.name, services.spec_behind(proposal))
    if (made := restate(services, now, proposal, patch)).status == ProposalStatus.FAILED:
        raise JumarError(made.reason)
