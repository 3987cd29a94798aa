"""Whether a record's work was merged: asked of git and of the gate, never of the agent that did it."""

import re

from msgspec.structs import replace

from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.tickets import Merge, MergeState, Ticket, TicketHistory
from jumar.core.text.units import DAY
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.survival import LIFE, survival
from jumar.core.workspace.git import Git
from jumar.core.workspace.git.history import Commit, GitHistory

WATCHED = 30 * DAY  # how long past `merge_within` a late merge is still looked for
ROUNDING = 1  # git's times are whole seconds
# How GitHub, Bitbucket, Azure DevOps, GitLab and git itself name what they merge.
SUBJECT = re.compile(
    r"^Merge (?:pull request|PR) #(\d+)(?: from [^/\s]+/(\S+))?|\((?:pull request )?#(\d+)\)$|^Merged PR (\d+):"
    r"|^Merge (?:remote-tracking )?branch '(?:origin/)?([^']+)'"
)
BODY = re.compile(r"^See merge request \S*!(\d+)$|^Prompt-Ticket: *(\w+)", re.MULTILINE)
REVERTS = re.compile(r"^This reverts commit ([0-9a-f]{40,64})|^Reverts \S*#(\d+)", re.MULTILINE)
URL = re.compile(r"/(?:pull|pulls|merge_requests|pull-requests|pullrequest)/(\d+)")


class Mainline:
    """The recent history of the branches that work is merged into."""

    def __init__(self, git: Git, branch: str, since: float) -> None:
        self.history = GitHistory(git)
        self.refs = self.history.refs("refs/heads", "refs/remotes/origin")
        names = [branch] if branch else ["HEAD", "main", "master"]
        self.tips = [tip for name in names for tip in self._tips(name)] or ([] if branch else [git.head()])
        self.commits = {each.id: each for each in self.history.log(self.tips, since)} if self.tips else {}
        self.time = max((commit.time for commit in self.commits.values()), default=0)
        self.named: dict[str, Commit] = {}
        for commit in reversed(self.commits.values()):
            subject = commit.message.partition("\n")[0].strip()
            for groups in (*SUBJECT.findall(subject), *BODY.findall(commit.message)):
                self.named |= dict.fromkeys(filter(None, groups), commit)
        self.reverted: set[str] = set()
        for commit in self.commits.values():
            if commit.id not in self.reverted:  # a revert that was itself reverted takes nothing back
                for id, number in REVERTS.findall(commit.message):
                    self.reverted.add(self.named[number].id if number in self.named else id)

    def find(self, ticket: Ticket, pr: str) -> Commit | None:
        """The commit that landed a pull request, given by number, address, branch or commit."""
        name = found[1] if (found := URL.search(pr)) else pr
        # A branch with no work of its own points at someone else's commit.
        ids = [
            id
            for id in self._tips(name)
            if id in self.commits and self.carries(self.commits[id], ticket.version)
        ]
        if re.fullmatch("[0-9a-f]{7,64}", name):
            ids += [id for id in self.commits if id.startswith(name)]
        return self.named.get(name) or (self.commits[ids[0]] if ids else self.named.get(ticket.id))

    def carries(self, commit: Commit, version: str) -> bool:
        """Whether the work that this commit landed has a version's trailer."""
        landed = f"{commit.parent}..{commit.id}" if commit.parent else commit.id
        trailer = f"Prompt-Version: {version}"
        return any(trailer in each.message.split("\n") for each in self.history.log([landed]))

    def _tips(self, name: str) -> list[str]:
        refs = (f"refs/heads/{name}", f"refs/remotes/origin/{name}")
        return [self.refs[ref] for ref in refs if ref in self.refs]


def sync_merges(router: Router, *, lines: bool = True) -> None:
    """Bring the store in line with git. With `lines`, also see how much of the older work has lasted."""
    if not (watched := router.ticket_store.unsettled()):
        return
    mainline = Mainline(router.project.git, router.spec.branch, watched[0].ticket.issued - WATCHED)
    claimed, changed = set[str](), []
    for work in watched:
        merge = _at_gate(router, work) if work.ticket.run_id else _in_git(router, work, mainline, claimed)
        if merge.commit:
            claimed.add(merge.commit)
            merge = _since_merged(router, merge, mainline, lines)
        if merge != work.merge:
            changed.append(merge)
    if changed:
        with router.store.write():
            for merge in changed:
                # Another process may have seen it first, and a merge counts toward one review only.
                seen = router.ticket_store.merges[merge.id].noticed
                router.ticket_store.merges.put(
                    replace(merge, noticed=seen or (router.store.now() if merge.commit else 0))
                )


def _at_gate(router: Router, work: TicketHistory) -> Merge:
    recorded, merge, proposals = work.recorded, work.merge, router.store.proposals
    assert recorded and merge
    proposal = proposals.get(str(recorded.record.pr))
    if not proposal or (latest := proposals.latest(proposal.id)).run_id != proposal.run_id:
        return replace(merge, settled=True)  # it is another clone's, or a later run took its place
    if landing := latest.landing:
        fate = MergeState.REVERTED if latest.status == ProposalStatus.UNDONE else MergeState.MERGED
        time = merge.time or latest.decided or 0
        return replace(merge, fate=fate, time=time, base=landing.before, commit=landing.after)
    if latest.declined or latest.status == ProposalStatus.REFUSED:
        return replace(merge, fate=MergeState.REJECTED, settled=router.store.now() > recorded.time + WATCHED)
    return merge


def _in_git(router: Router, work: TicketHistory, mainline: Mainline, claimed: set[str]) -> Merge:
    ticket, recorded, merge = work.ticket, work.recorded, work.merge
    assert recorded and merge
    if merge.commit:
        return replace(merge, fate=MergeState.MERGED)
    commit = mainline.find(ticket, str(recorded.record.pr))
    # Naming another run's pull request, or one from before the ticket, earns nothing.
    if (
        commit
        and commit.id not in claimed
        and all(each.id == ticket.id for each in router.ticket_store.merges.find(commit=commit.id))
        and (commit.time + ROUNDING >= ticket.issued or mainline.carries(commit, ticket.version))
    ):
        return replace(merge, fate=MergeState.MERGED, time=commit.time, base=commit.parent, commit=commit.id)
    # By the branch's own clock: a clone that nobody fetches knows nothing of what happened since.
    overdue = mainline.time - recorded.time - router.spec.merge_within
    return replace(merge, fate=MergeState.ABANDONED, settled=overdue > WATCHED) if overdue > 0 else merge


def _since_merged(router: Router, merge: Merge, mainline: Mainline, lines: bool) -> Merge:
    if merge.commit in mainline.reverted:
        merge = replace(merge, fate=MergeState.REVERTED)
    if lines and router.store.now() >= merge.time + LIFE:
        lasted = survival(mainline.history, merge, mainline.tips)
        merge = replace(merge, survival=lasted, settled=mainline.time >= merge.time + LIFE)
    return merge
