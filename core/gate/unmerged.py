"""Published commits that wait to be merged: building on them, and finding them once they have arrived."""

from collections.abc import Callable
from contextlib import suppress

from jumar.core.store.landings import Landing, Publication
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.store import Store
from jumar.core.workspace.git import Conflict, Git


def holds(git: Git, commit: str, base: str, tip: str) -> bool:
    """Whether a commit has the changes from `base` to `tip`, under whatever ids."""
    with suppress(Conflict):
        return commit != base and (git.contains(commit, tip) or git.replay(base, tip, commit) == commit)
    return False


def waiting(git: Git, store: Store, workflow: str, head: str) -> list[tuple[Proposal, Publication]]:
    """What a workflow has published that `head` lacks, oldest first."""
    return [
        (each, sent)
        for each in store.proposals.find(workflow=workflow, status=ProposalStatus.PUBLISHED)
        if (sent := each.publication) and not holds(git, head, sent.before, sent.after)
    ]


def beneath(git: Git, store: Store, proposal: Proposal, head: str) -> list[tuple[Proposal, Publication]]:
    """Those of them that a proposal was built on."""
    found = waiting(git, store, proposal.workflow, head)
    return [(each, sent) for each, sent in found if holds(git, proposal.patch.base, sent.before, sent.after)]


def stacked(
    git: Git,
    head: str,
    published: list[tuple[Proposal, Publication]],
    left_out: Callable[[Proposal], object] = lambda _: None,
) -> str:
    """`head` as it will be once these are merged. One that conflicts with it is left out."""
    for each, sent in published:
        try:
            head = git.rebase(sent.before, sent.after, head)
        except Conflict:
            left_out(each)
    return head


def with_dependencies(git: Git, store: Store, proposal: Proposal, head: str) -> str:
    """`head`, with the unmerged commits that a proposal was built on."""
    return stacked(git, head, beneath(git, store, proposal, head))


def arrival(git: Git, sent: Publication, branch: str) -> Landing | None:
    """The commits of a branch that brought a publication in, by a merge, a squash or a rebase."""
    if not (head := git.resolve(branch)) or not git.resolve(sent.after):
        return None
    first, paths = git.commits(sent.before, sent.after)[0], git.diff(sent.before, sent.after).paths
    asked = "\n".join([f"{sent.before}..{head}", "--", *(path for path in paths if "\n" not in path), ""])
    # A reviewer may have changed the commits, and then only GitHub's word finds them.
    merged = sent.merged if git.resolve(sent.merged or "-") and git.contains(head, sent.merged) else ""
    began = None
    for commit in git("rev-list", "--first-parent", "--reverse", "--stdin", input=asked).split():
        whole = commit == merged or holds(git, commit, sent.before, sent.after)
        if whole or holds(git, commit, sent.before, first):
            began = began or git.resolve(f"{commit}^")
        if whole and began:
            return Landing(branch, began, commit)
    return Landing(branch, began or git.resolve(f"{merged}^") or sent.before, merged) if merged else None
