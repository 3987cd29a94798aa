"""Commands for the gate."""

import click

from jumar.core.supervisor.records import Proposal, proposal_json
from jumar.core.supervisor.text import badge, one_line, when
from jumar.tui.cli.common import Job, command, emit, emit_table, remind, supervisor
from jumar.tui.cli.progress import approve_showing_progress, detach_option, follow


@command("approvals", Job.REVIEW, "approvals --all")
@click.option("--all", "decided", is_flag=True, help="Past decisions and shadow findings too.")
def approvals(decided: bool) -> None:
    """List the proposals that wait for you."""
    jumar = supervisor()
    found = jumar.approvals(all=decided)
    remind(jumar)
    rows = ((p.id, p.workflow, badge(p.status), when(p.created), p.title, _outcome(p)) for p in found)
    columns = ("id", "workflow", "status", "created", "title", "note")
    data = {"approvals": [proposal_json(p, jumar.diff(p.id)) for p in found]}
    emit_table(data, columns, rows, "<<<<**", "Nothing waits for you.")


@command("approve", Job.REVIEW, "approve p7d3")
@click.argument("id")
def approve(id: str) -> None:
    """Apply a proposal, and return once it is applied or has failed."""
    jumar = supervisor()
    remind(jumar)
    proposal = approve_showing_progress(jumar, id)
    landing = proposal.landing
    where = f" on {landing.branch.removeprefix('refs/heads/')} at {landing.after[:7]}" if landing else ""
    emit(
        proposal_json(proposal, jumar.diff(proposal.id)),
        f"Applied{where}: {proposal.title} {proposal.url}".rstrip(),
    )


@command("pick", Job.REVIEW, "pick p7d3 1a2b3c4 5d6e7f8")
@click.argument("id")
@click.argument("commits", metavar="COMMIT...", nargs=-1, required=True)
@detach_option
def pick(id: str, commits: tuple[str, ...], detach: bool) -> int:
    """Make a proposal of some of a proposal's commits, guarded and measured afresh."""
    jumar = supervisor()
    return follow(jumar, lambda: jumar.start_pick(id, commits), detach)


@command("reject", Job.REVIEW, 'reject p7d3 --why "It drops the cache"')
@click.argument("id")
@click.option("--why", default="", help="The reason, which later prompts will hold.")
def reject(id: str, why: str) -> None:
    """Turn a proposal down."""
    jumar = supervisor()
    proposal = jumar.reject(id, why)
    emit(proposal_json(proposal, jumar.diff(proposal.id)), f"Rejected: {proposal.title}")


@command("undo", Job.REVIEW, "undo p7d3")
@click.argument("id")
def undo(id: str) -> None:
    """Revert an applied proposal, with a new commit."""
    jumar = supervisor()
    proposal = jumar.undo(id)
    emit(proposal_json(proposal, jumar.diff(proposal.id)), f"Reverted: {proposal.title}")


def _outcome(proposal: Proposal) -> str:
    return (
        proposal.finding.outcome
        if proposal.finding
        else one_line(proposal.reason or " ".join(proposal.flags), 120)
    )
