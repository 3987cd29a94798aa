"""Commands for the gate."""

import click

from jumar.core.errors import InputError
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.records import Destination, Place, Proposal, proposal_json
from jumar.core.supervisor.text import badge, one_line, when
from jumar.tui.cli.common import Category, command, emit, emit_table, remind, say, supervisor, wants_json
from jumar.tui.cli.progress import approve_showing_progress, detach_option, follow


@command("approvals", Category.REVIEW, "approvals --all")
@click.option("--all", "decided", is_flag=True, help="Past decisions and shadow findings too.")
def approvals(decided: bool) -> None:
    """List the proposals that wait for you."""
    jumar = supervisor()
    found = jumar.approvals(all=decided)
    remind(jumar)
    for text in jumar.file_problems("proposals"):
        say(text)
    failed = [] if decided else jumar.failed_proposals()
    rows = (
        (p.id, p.workflow, badge(p.status), when(p.created), p.title, _outcome(p)) for p in found + failed
    )
    columns = ("id", "workflow", "status", "created", "title", "note")
    shapes = [proposal_json(p, jumar.diff(p.id)) for p in found] if wants_json() else []
    data = {"approvals": shapes, "failed": [p.id for p in failed]}
    emit_table(data, columns, rows, "<<<<**", "Nothing waits for you.")


@command("approve", Category.REVIEW, "approve p7d3")
@click.argument("id")
@click.option("--branch", metavar="BRANCH", help="Land on this new branch, and leave yours where it is.")
@click.option("--pr", is_flag=True, help="Push a new branch, and open a pull request.")
@click.option("--here", is_flag=True, help="Land on your branch, whatever `land` says.")
def approve(id: str, branch: str | None, pr: bool, here: bool) -> None:
    """Apply a proposal: here, on a new branch, or as a pull request."""
    if here and (pr or branch):
        raise InputError("--here goes with neither --branch nor --pr: choose one.")
    if branch == "":
        raise InputError("--branch is empty: give the new branch a name.")
    place = Place.PULL_REQUEST if pr else Place.BRANCH if branch else Place.HERE if here else None
    jumar = supervisor()
    remind(jumar)
    proposal = approve_showing_progress(jumar, id, Destination(place, branch or "") if place else None)
    where = f" on {proposal.landing.where}" if proposal.landing else ""
    said = f"Applied{where}: {proposal.title} {proposal.url}".rstrip()
    if proposal.publication and not proposal.landing:
        said = f"Published: {proposal.title}\n{proposal.reason}"
    _emit(jumar, proposal, said)


@command("pick", Category.REVIEW, "pick p7d3 1a2b3c4 5d6e7f8")
@click.argument("id")
@click.argument("commits", metavar="COMMIT...", nargs=-1, required=True)
@detach_option
def pick(id: str, commits: tuple[str, ...], detach: bool) -> int:
    """Make a proposal of some of a proposal's commits, guarded and measured afresh."""
    jumar = supervisor()
    return follow(jumar, lambda: jumar.start_pick(id, commits), detach)


@command("revise", Category.REVIEW, 'revise p7d3 --note "Keep the old name" --commit 4')
@click.argument("id")
@click.option("--note", required=True, help="What the agent should change.")
@click.option("--commit", default="", help="The one commit that the note is about, or its attempt's number.")
@click.option("--agent", default="", help="The agent that revises, if not the workflow's.")
@detach_option
def revise(id: str, note: str, commit: str, agent: str, detach: bool) -> int:
    """Send a proposal back to the agent, with a note."""
    jumar = supervisor()
    return follow(jumar, lambda: jumar.start_revise(id, note, commit, agent), detach)


@command("reject", Category.REVIEW, 'reject p7d3 --why "It drops the cache"')
@click.argument("id")
@click.option("--why", default="", help="The reason, which later prompts will hold.")
@click.option(
    "--commit", "commits", multiple=True, help="Reject only this commit, and offer the rest afresh."
)
def reject(id: str, why: str, commits: tuple[str, ...]) -> int:
    """Turn a proposal down, or some of its commits."""
    from jumar.core.supervisor.commits import Commits  # it loads the search, which a listing does not need

    jumar = supervisor()
    if commits:
        if not (code := follow(jumar, lambda: jumar.start_rejection(id, commits, why))):
            say("\n".join(Commits(jumar, jumar.proposal(id)).ban()))
        return code
    proposal = jumar.reject(id, why)
    _emit(jumar, proposal, f"Rejected: {proposal.title}", *Commits(jumar, proposal).ban())
    return 0


@command("undo", Category.REVIEW, "undo p7d3")
@click.argument("id")
def undo(id: str) -> None:
    """Revert an applied proposal, or withdraw a published one."""
    jumar = supervisor()
    proposal = jumar.undo(id)
    if proposal.landing:
        _emit(jumar, proposal, f"Reverted: {proposal.title}")
    else:
        _emit(jumar, proposal, f"Withdrawn: {proposal.title}", proposal.reason)


def _emit(jumar: Supervisor, proposal: Proposal, *lines: str) -> None:
    emit(proposal_json(proposal, jumar.diff(proposal.id)), "\n".join(lines))


def _outcome(proposal: Proposal) -> str:
    if proposal.finding:
        return proposal.finding.outcome
    return one_line(proposal.reason or " ".join(proposal.flags), 120)
