"""Keeping a proposal's evidence current: its commits are guarded and measured afresh on the branch as it is now.

That is needed after the operator edits or picks commits, and when the workflow's terms have changed.
The workflow's kind measures, and the gate takes the result.
"""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import JumarError
from jumar.core.gate import branches, commits, unmerged
from jumar.core.run.checks import Check
from jumar.core.run.kind import Kind, Remeasured, Reviser
from jumar.core.run.run import Result, Run
from jumar.core.run.services import Services
from jumar.core.store.proposals import Owed, Patch, Proposal, ProposalStatus
from jumar.core.workflows import kind_of
from jumar.core.workspace.git import Conflict


def reviser_of(services: Services, proposal: Proposal) -> Reviser | None:
    """None where nothing can measure it: a revert, a task's patch, or that of a workflow which is gone."""
    kind = services.spec_behind(proposal).kind
    measured = proposal.measure and isinstance(proposal.effect, Patch)
    return kind_of(kind).reviser if measured and kind not in ("", "chain") else None


def why_stale(services: Services, proposal: Proposal, spec: WorkflowSpec) -> str:
    """Why a proposal may not land on the evidence that it has under `spec`, or nothing if it may."""
    if not (reviser := reviser_of(services, proposal)):
        return ""
    if keys := ", ".join(f"`{key}`" for key in reviser.changed(spec, proposal)):
        return f"{keys} changed since it was measured"
    return "it has yet to pass as it stands" if proposal.patch.owed else ""


def run_workflow(services: Services, kind: Kind, run: Run[Any]) -> Result:
    """Run a workflow, so that it neither builds on stale evidence nor leaves any."""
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
    if not proposal:
        return ""
    run = run.dry_run(run.name, run.current_spec())
    if not only and run.withdraw_if_merged(proposal, run.git.head()):
        return ""
    if why := why_stale(services, proposal, run.spec):
        made = restate(services, run, proposal)
    elif not only and (failure := _new_guard_failure(run, proposal)):
        services.gate.withdraw(proposal.id, failure, ProposalStatus.FAILED)
        why, made = "the guard changed", services.store.proposals[proposal.id]
    else:
        return ""
    said = f"{made.id} was tested again, as {why}: {made.reason or made.title}"
    if made.status == ProposalStatus.PENDING:
        run.say(said)
    else:
        run.flag(said)
    if made.status == ProposalStatus.REFUSED:  # it was an edit, and its original is pending again
        return f"{said}\n{_revise_pending(services, run, **only)}".strip()
    return said


def _new_guard_failure(run: Run[Any], proposal: Proposal) -> str:
    """A guard that fails without the commits too says nothing about them."""
    check = Check(run.spec.landing_check or "")
    if check.text in ("", proposal.patch.check):
        return ""
    patch = on_branch(run, proposal, proposal.patch)
    if run.has_passed(check, patch.tip) or run.check(check, patch.tip).passed:
        return ""
    return f"It fails the guard `{run.mask(check.text)}`." if run.check(check, patch.base).passed else ""


def restate(services: Services, run: Run[Any], proposal: Proposal, placed: Patch | None = None) -> Proposal:
    """Replace a proposal's evidence. Commits whose gain was shown under other terms must show one again."""
    patch, reviser = proposal.patch, reviser_of(services, proposal)
    assert reviser
    owed = patch.owed or (Owed.GAIN if reviser.changed(run.spec, proposal) else Owed.MEASUREMENT)
    revision = measure(services, run, proposal, placed or on_branch(run, proposal, patch))
    made, objection = revision.proposal, revision.objection
    if not objection and owed == Owed.GAIN and revision.doubt:
        objection = f"Under the terms in force it is not offered. {revision.doubt}"
    if objection:
        made = replace(made, effect=replace(made.patch, owed=owed, fallback=patch.fallback))
    return show_on_branch(services, services.gate.restate(made, objection))


def measure(services: Services, run: Run[Any], proposal: Proposal, patch: Patch) -> Remeasured:
    if not (reviser := reviser_of(services, proposal)):
        raise JumarError(f"{proposal.workflow} can no longer measure {proposal.id}: restore that workflow.")
    run.hold(proposal.patch.tip)
    run.hold(patch.tip)
    services.files.require_safe(run.spec, "\n".join(reviser.commands(run.spec)))
    draft = replace(proposal, effect=replace(patch, owed=Owed.NOTHING, fallback="", is_worse=False))
    return reviser.revise(run, draft)


def on_branch(run: Run[Any], proposal: Proposal, patch: Patch) -> Patch:
    """The patch on the tip of its branch, or where it is if it conflicts with that or is in it."""
    with suppress(Conflict):
        if (moved := commits.rebased(run.git, patch, branch_tip(run, proposal))).commits:
            return moved
    return commits.rebased(run.git, patch, patch.base)


def branch_tip(run: Run[Any], proposal: Proposal) -> str:
    """The tip of a proposal's branch, with the unmerged commits that it builds on."""
    head = run.git.resolve(proposal.patch.branch) or proposal.patch.base
    return unmerged.with_dependencies(run.git, run.store, proposal, head)


def show_on_branch(services: Services, proposal: Proposal) -> Proposal:
    if proposal.status == ProposalStatus.PENDING:
        branches.move(services.project.git, services.store, proposal.workflow, proposal.patch.tip)
    return proposal
