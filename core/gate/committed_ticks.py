"""Ticks that git brings. A proposal that is in several clones is approved in one of them, by its operator."""

from jumar.core.gate.patches import live_text
from jumar.core.store.facts import SHARED
from jumar.core.store.proposals import Proposal
from jumar.core.store.store import Store
from jumar.core.workspace.project import Project


def came_by_git(project: Project, store: Store, proposal: Proposal) -> bool:
    """Whether a proposal has travelled in a bundle, and its file is just as it was committed."""
    if not store.fact(SHARED.of(proposal.id)):
        return False
    return live_text(project, proposal.file) == project.git.read("HEAD", project.prefix + proposal.file)


def report(store: Store, proposal: Proposal) -> str:
    """Have the box cleared, and return the reason that the proposal then shows."""
    reason = f"Its box was ticked in a commit, which approves nothing: `jumar approve {proposal.id}` does."
    store.proposals.change(proposal.id, reason=reason, mirrored=False)
    return reason
