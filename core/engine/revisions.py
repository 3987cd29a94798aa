"""Revisions: a proposal's commits, guarded and measured afresh on the branch as it is now.

One is made when the operator edits a diff or picks commits, and whenever evidence would be used under other
terms than it was gathered under. The workflow's kind measures, and the gate takes the result.
"""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from jumar.core.config.specs import WorkflowSpec
from jumar.core.engine import requested_changes
from jumar.core.errors import JumarError
from jumar.core.gate import branches, commits, unmerged
from jumar.core.gate.gate import REVISABLE
from jumar.core.gate.landing import OtherBase
from jumar.core.run.checks import Check
from jumar.core.run.kind import Kind, Reviser, Revision
from jumar.core.run.run import Result, Run
from jumar.core.run.services import Services
from jumar.core.search.picking import picked
from jumar.core.store.landings import Destination, Place
from jumar.core.store.proposals import APPROVED, Owed, Patch, Proposal, ProposalStatus
from jumar.core.store.store import Store
from jumar.core.text import digest
from jumar.core.workflows import kind_of
from jumar.core.workspace.git import Conflict, Git

KIND = "revision"  # of such a run, and the name that it goes by
MOVED = "it goes on other files than it was measured on"


def reviser_of(services: Services, proposal: Proposal) -> Reviser | None:
    """None where nothing can measure it: a revert, a task's patch, or that of a workflow which is gone."""
    kind = services.spec_behind(proposal).kind
    measured = proposal.measure and isinstance(proposal.effect, Patch)
    return kind_of(kind).reviser if measured and kind not in ("", "chain") else None


def why_stale(services: Services, proposal: Proposal) -> str:
    """Why a proposal may not land on the evidence that it has, wherever it goes, or nothing if it may."""
    if not (reviser := reviser_of(services, proposal)):
        return ""
    return _unmeasured(reviser, services.spec_behind(proposal), proposal)


def _unmeasured(reviser: Reviser, spec: WorkflowSpec, proposal: Proposal) -> str:
    if keys := ", ".join(f"`{key}`" for key in reviser.changed(spec, proposal)):
        return f"{keys} changed since it was measured"
    return "it has yet to pass as it stands" if proposal.patch.owed else ""


def kind_for(services: Services, proposal: Proposal) -> Kind:
    """The run's event names the proposal, and may hold `pick` (commits), `note` or `approve` (the place).

    An approval that was given in the knowledge of a loss holds `despite` too.
    """

    def revise(own: Run[Any]) -> Result:
        run, event, gate = own.in_part_of(proposal.workflow), own.record.event, services.gate
        if "pick" in event or "note" in event:
            id, make = "p" + digest(run.id)[:11], _pick if "pick" in event else _rework
            made = services.store.proposals.get(id) or gate.succeed(
                proposal.id, replace(make(services, run, proposal), id=id)
            )
            if reviser_of(services, proposal):
                _shown(services, made)
            if "reject" in event and gate.settled(proposal.id).status == ProposalStatus.SUPERSEDED:
                gate.reject(proposal.id, event["reject"], spared=event["pick"].split())
        elif "approve" in event:
            to = Destination(Place(event["approve"]), event["branch"])
            made = _approve(services, run, proposal, to, despite_loss="despite" in event)
        else:
            made = _restate(services, run, proposal) if why_stale(services, proposal) else proposal
        own.feature(made)
        return Result(f"{made.title}\n\n{made.body}")

    return Kind(revise)


def around(services: Services, kind: Kind, run: Run[Any]) -> Result:
    """Run a workflow that neither builds on evidence under other terms, nor leaves any."""
    if services.store.proposals.count(workflow=run.name, status=ProposalStatus.PUBLISHED):
        services.gate.watch(run.env)
    if not kind.reviser:
        kind.prepare(run)
        return kind.run(run)
    run.once("edit settled", str, lambda: _revise_pending(services, run))  # keeps may wait to go on top of it
    kind.prepare(run)
    run.once("pending revised", str, lambda: _revise_pending(services, run))
    result = kind.run(run)
    if run.stop.is_set or result.error:
        return result
    try:
        said = _revise_pending(services, run, run_id=run.id)
    except JumarError as error:
        said = (
            f"The keeps could not be measured under the new terms, and will be when you approve them. {error}"
        )
    return replace(result, output="\n".join(filter(None, (result.output, said))))


def _revise_pending(services: Services, run: Run[Any], **only: str) -> str:
    """Bring the workflow's pending proposal up to date, or have it fail. It returns what it found."""
    pending = services.store.proposals.find(workflow=run.name, status=ProposalStatus.PENDING, **only)
    proposal = next((each for each in reversed(pending) if reviser_of(services, each)), None)
    if not proposal or not (reviser := reviser_of(services, proposal)):
        return ""
    run = run.dry_run(run.name, run.current_spec())
    if not only and run.withdraw_if_merged(proposal, run.git.head()):
        return ""
    if why := _unmeasured(reviser, run.spec, proposal):
        made = _restate(services, run, proposal)
    elif not only and (failure := _new_guard_failure(run, proposal)):
        services.gate.withdraw(proposal.id, failure, ProposalStatus.FAILED)
        why, made = "the guard changed", services.store.proposals[proposal.id]
    else:
        return ""
    said = f"{made.id} was tested again, as {why}: {made.reason or made.title}"
    run.say(said) if made.status == ProposalStatus.PENDING else run.flag(said)
    if made.status == ProposalStatus.REFUSED:  # it was an edit, and its original is pending again
        return f"{said}\n{_revise_pending(services, run, **only)}".strip()
    return said


def _new_guard_failure(run: Run[Any], proposal: Proposal) -> str:
    """A guard that fails without the commits too says nothing about them."""
    check = Check(run.spec.landing_check or "")
    if check.text in ("", proposal.patch.check):
        return ""
    patch = _on_branch(run, proposal, proposal.patch)
    if run.has_passed(check, patch.tip) or run.check(check, patch.tip).passed:
        return ""
    return f"It fails the guard `{run.mask(check.text)}`." if run.check(check, patch.base).passed else ""


def _approve(
    services: Services, run: Run[Any], proposal: Proposal, to: Destination, *, despite_loss: bool
) -> Proposal:
    """Carry out an approval that had to wait for a measurement."""
    gate, id, onto = services.gate, proposal.id, ""
    while (proposal := gate.settled(id)).status not in APPROVED:
        if proposal.status in REVISABLE and (why := why_stale(services, proposal) or (onto and MOVED)):
            _refresh(services, run, proposal, onto or _head(run.git, services.store, proposal), why)
            onto = ""
        elif proposal.status == ProposalStatus.PENDING and proposal.patch.is_worse and not despite_loss:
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
        services.gate.withdraw(proposal.id, str(conflict), ProposalStatus.FAILED)
        raise
    run.say(f"{proposal.id} is measured afresh before it lands, as {why}.")
    now = run.dry_run(run.name, services.spec_behind(proposal))
    if (made := _restate(services, now, proposal, patch)).status == ProposalStatus.FAILED:
        raise JumarError(made.reason)


def _restate(services: Services, run: Run[Any], proposal: Proposal, placed: Patch | None = None) -> Proposal:
    """Replace a proposal's evidence. Commits whose gain was shown under other terms must show one again."""
    patch, reviser = proposal.patch, reviser_of(services, proposal)
    assert reviser
    owed = patch.owed or (Owed.GAIN if reviser.changed(run.spec, proposal) else Owed.MEASUREMENT)
    revision = _measure(services, run, proposal, placed or _on_branch(run, proposal, patch))
    made, objection = revision.proposal, revision.objection
    if not objection and owed == Owed.GAIN and revision.doubt:
        objection = f"Under the terms in force it is not offered. {revision.doubt}"
    if objection:
        made = replace(made, effect=replace(made.patch, owed=owed, fallback=patch.fallback))
    return _shown(services, services.gate.restate(made, objection))


def _pick(services: Services, run: Run[Any], old: Proposal) -> Proposal:
    """The chosen commits alone."""
    patch = picked(run.git, old.patch, run.record.event["pick"].split())
    return _passing(services, run, old, patch, "Without the others these commits do not pass")


def _rework(services: Services, run: Run[Any], old: Proposal) -> Proposal:
    """What the agent makes of the operator's note."""
    made = requested_changes.revised(services, run, old)
    if not reviser_of(services, old):
        return made
    return replace(
        _passing(services, run, old, made.patch, "The revision does not pass"), rationale=made.rationale
    )


def _passing(services: Services, run: Run[Any], old: Proposal, patch: Patch, failure: str) -> Proposal:
    revision = _measure(services, run, old, _on_branch(run, old, patch))
    if revision.objection:
        raise JumarError(f"{failure}, so {old.id} stays. {revision.objection}")
    return revision.proposal


def _measure(services: Services, run: Run[Any], proposal: Proposal, patch: Patch) -> Revision:
    if not (reviser := reviser_of(services, proposal)):
        raise JumarError(f"{proposal.workflow} can no longer measure {proposal.id}: restore that workflow.")
    run.hold(proposal.patch.tip)
    run.hold(patch.tip)
    services.files.require_safe(run.spec, "\n".join(reviser.commands(run.spec)))
    draft = replace(proposal, effect=replace(patch, owed=Owed.NOTHING, fallback="", is_worse=False))
    return reviser.revise(run, draft)


def _on_branch(run: Run[Any], proposal: Proposal, patch: Patch) -> Patch:
    """The patch on the tip of its branch, or where it is if it conflicts with that or is in it."""
    with suppress(Conflict):
        if (moved := commits.rebased(run.git, patch, _head(run.git, run.store, proposal))).commits:
            return moved
    return commits.rebased(run.git, patch, patch.base)


def _head(git: Git, store: Store, proposal: Proposal) -> str:
    """The tip of a proposal's branch, with the unmerged commits that it builds on."""
    head = git.resolve(proposal.patch.branch) or proposal.patch.base
    return unmerged.stacked(git, head, unmerged.beneath(git, store, proposal, head))


def _shown(services: Services, proposal: Proposal) -> Proposal:
    if proposal.status == ProposalStatus.PENDING:
        branches.move(services.project.git, services.store, proposal.workflow, proposal.patch.tip)
    return proposal
