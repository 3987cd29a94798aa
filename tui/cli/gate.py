"""Commands for the gate."""

import click

from jumar.core.store.proposals import Proposal
from jumar.core.supervisor import Supervisor
from jumar.core.text import one_line
from jumar.tui.cli.common import command, emit, supervisor, table, when
from jumar.tui.cli.shapes import proposal_shape
from jumar.tui.cli.trust import remind


@command("approvals")
@click.option("--all", "decided", is_flag=True, help="Past decisions and shadow findings too.")
def approvals(decided: bool) -> None:
    """List the proposals that wait for you."""
    jumar = supervisor()
    found = jumar.approvals(all=decided)
    remind(jumar)
    rows = ((p.id, p.workflow, p.status, when(p.created), p.title, _outcome(p)) for p in found)
    columns = ("id", "workflow", "status", "created", "title", "note")
    emit(
        {"approvals": [proposal_shape(jumar, p) for p in found]},
        lambda: table(columns, rows, "Nothing waits for you."),
    )


@command("approve")
@click.argument("id")
def approve(id: str) -> None:
    """Apply a proposal, and return once it is applied or has failed."""
    jumar = supervisor()
    remind(jumar)
    proposal = jumar.approve(id)
    landing = proposal.landing
    where = f" on {landing.branch.removeprefix('refs/heads/')} at {landing.after[:7]}" if landing else ""
    emit(proposal_shape(jumar, proposal), f"Applied{where}: {proposal.title} {proposal.url}".rstrip())


@command("reject")
@click.argument("id")
@click.option("--why", default="", help="The reason, which later prompts will hold.")
def reject(id: str, why: str) -> None:
    """Turn a proposal down."""
    jumar = supervisor()
    proposal = jumar.reject(id, why)
    emit(proposal_shape(jumar, proposal), f"Rejected: {proposal.title}")


@command("undo")
@click.argument("id")
def undo(id: str) -> None:
    """Revert an applied proposal, with a new commit."""
    jumar = supervisor()
    proposal = jumar.undo(id)
    emit(proposal_shape(jumar, proposal), f"Reverted: {proposal.title}")


def proposal_text(jumar: Supervisor, proposal: Proposal) -> str:
    parts = (
        f"{proposal.title}\n{proposal.id} is {proposal.status}. {proposal.reason}".rstrip(),
        f"Follow-up: {proposal.finding.outcome}. {proposal.finding.text}" if proposal.finding else "",
        "\n".join(f"Note: {flag}" for flag in proposal.flags),
        proposal.body,
        proposal.sealed,
        proposal.rationale and f"Rationale: {proposal.rationale}",
        jumar.store.proposals.diff(proposal.id),
    )
    return "\n\n".join(filter(None, parts))


def _outcome(proposal: Proposal) -> str:
    return (
        proposal.finding.outcome
        if proposal.finding
        else one_line(proposal.reason or " ".join(proposal.flags), 120)
    )
