"""`Supervisor`: decisions on proposals, on top of running (running.py) and steering (directing.py).

The engine carries out runs, chains, controls and decisions, and is started for them. Trust, directives,
imports, the review loop's records and `gc` are written by the calling process.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace

from jumar.core.config.directives import DIRECTIVES, parse_directives
from jumar.core.errors import InputError
from jumar.core.gate import file_versions
from jumar.core.gate.commits import listed
from jumar.core.store.landings import Destination
from jumar.core.store.messages import (
    Decide,
    SyncFiles,
)
from jumar.core.store.proposals import Patch, Proposal, ProposalStatus
from jumar.core.store.runs import ACTIVE, RunRecord
from jumar.core.store.scores import Scored
from jumar.core.supervisor.attention import Item, dismiss, find_item
from jumar.core.supervisor.directing import Directing
from jumar.core.supervisor.reader import Reader
from jumar.core.supervisor.running import OnEvent
from jumar.core.supervisor.status import Status
from jumar.core.text import write_text
from jumar.core.workspace.project import known_projects, user_home

if TYPE_CHECKING:
    from jumar.core.supervisor.archive import Archive
    from jumar.core.supervisor.reports import Reports
    from jumar.core.supervisor.review import Review
    from jumar.core.supervisor.scores import Scorekeeper


class Supervisor(Directing):
    def reader(self) -> "Supervisor":
        """A second, read-only Supervisor of the project, for another thread. The caller closes it."""
        return Supervisor(self.project, read_only=True)

    def rescore(self, id: str, scores: Mapping[str, float] = {}, note: str = "", judge: str = "") -> Scored:
        """Record the operator's scores of a run, or with none have its judge score it again. Returns what counts."""
        from jumar.core.supervisor.rescoring import Rescoring

        run = Rescoring(self, id)
        if scores or note:
            return run.correct(scores.items(), note)
        self._finished(self._start(run.request(judge)))
        return run.counting()

    # The gate

    def approvals(self, *, all: bool = False) -> list[Proposal]:
        """The pending proposals, or `all`, oldest first.

        If proposal files were added, edited or ticked, the engine takes them in first, so this may apply one.
        It also finds out what has become of the published ones.
        """
        proposals = self.store.proposals
        unmerged = proposals.count(status=ProposalStatus.PUBLISHED)
        if not self.engine.read_only and (unmerged or file_versions.changed(self.root, self.store)):
            self.engine.ask(SyncFiles())
        found = proposals.find() if all else proposals.find(status=ProposalStatus.PENDING)
        return [self._with_commits(each) for each in found]

    def _with_commits(self, proposal: Proposal) -> Proposal:
        """An older jumar stored no list of them."""
        patch = proposal.effect
        if not isinstance(patch, Patch) or patch.commits or proposal.status != ProposalStatus.PENDING:
            return proposal
        return replace(proposal, effect=replace(patch, commits=listed(self.project.git, patch)))

    def failed_proposals(self) -> list[Proposal]:
        """Those that could not be applied, and wait to be mended or rejected."""
        return self.store.proposals.find(status=ProposalStatus.FAILED)

    def approve(self, id: str, on_event: OnEvent | None = None, to: Destination | None = None) -> Proposal:
        """Apply a proposal. A JumarError says why it could not be, and then nothing has changed.

        If it must be measured first, a run does that, and `on_event` gets the events of that run.
        """
        after = self.newest_event()
        proposal = self._decide("approve", id, to=to)
        if proposal.status in (ProposalStatus.PENDING, ProposalStatus.FAILED):
            self._finished(self.revisions(proposal.id, "approve")[0], on_event, after)
        return self.proposal(proposal.id)

    def revisions(self, id: str, asked: str = "proposal", *, active: bool = False) -> list[RunRecord]:
        """The runs that measure a proposal afresh, newest first; or only those that were `asked` to approve or pick."""
        only: dict[str, Any] = {"status": ACTIVE} if active else {}
        runs = self.store.runs.find(kind="revision", newest=True, **only)
        return [run for run in runs if run.event["proposal"] == id and asked in run.event]

    def start_pick(self, id: str, commits: Sequence[str]) -> RunRecord:
        """Queue the run that `pick` waits for."""
        if not commits:
            raise InputError("Name at least one commit to pick.")
        return self._start(Decide("pick", self.proposal(id).id, commits=tuple(commits)))

    def start_revise(self, id: str, note: str, commit: str = "", agent: str = "") -> RunRecord:
        """Queue the run that `revise` waits for."""
        commits = tuple(filter(None, [commit]))
        return self._start(Decide("revise", self.proposal(id).id, note, commits, agent=agent))

    def revise(self, id: str, note: str, commit: str = "", agent: str = "") -> Proposal:
        """Have an agent change a proposal, or one commit of it, as a note says. The result waits for approval."""
        return self._proposal_of(self.start_revise(id, note, commit, agent))

    def reject_commits(self, id: str, commits: Sequence[str], why: str = "") -> Proposal:
        """Turn some commits down. It returns the proposal of the others."""
        return self._proposal_of(self.start_rejection(id, commits, why))

    def start_rejection(self, id: str, commits: Sequence[str], why: str = "") -> RunRecord:
        """Queue a run that turns some commits down, once the others have passed as a proposal of their own."""
        return self._start(Decide("reject", self.proposal(id).id, why, tuple(commits)))

    def pick(self, id: str, commits: Sequence[str], on_event: OnEvent | None = None) -> Proposal:
        """Put some of a proposal's commits in its place, guarded and measured afresh. They wait for approval."""
        after = self.newest_event()
        return self._proposal_of(self.start_pick(id, commits), on_event, after)

    def _proposal_of(self, run: RunRecord, on_event: OnEvent | None = None, after: int = 0) -> Proposal:
        return self.proposal(self._finished(run, on_event, after).proposal or "")

    def reject(self, id: str, why: str = "") -> Proposal:
        return self._decide("reject", id, why)

    def undo(self, id: str) -> Proposal:
        return self._decide("undo", id)

    def edit(self, id: str, diff: str) -> Proposal:
        """Put another diff in a proposal's place. The new proposal waits for its own approval."""
        return self._decide("edit", id, diff)

    def _decide(
        self,
        verb: Literal["approve", "reject", "undo", "edit"],
        id: str,
        text: str = "",
        to: Destination | None = None,
    ) -> Proposal:
        self.engine.require_writable()
        return self.proposal(self.engine.ask(Decide(verb, self.proposal(id).id, text, to=to)))

    # What needs the operator, and directives

    def dismiss(self, *ids: str) -> list[Item]:
        """Take items off the list of what needs the operator. A proposal still waits among the approvals."""
        self.engine.require_writable()
        listed = self.status().attention
        items = [find_item(listed, id) for id in ids]
        dismiss(self.store, items)
        return items

    def set_directives(self, text: str, name: str = DIRECTIVES) -> dict[str, str]:
        self.engine.require_writable()
        directives = parse_directives(text, name)
        write_text(self.root / DIRECTIVES, text)
        self.store.event("directives.set")
        return directives

    # The parts. Importing them all would add a fifth to the time of `jumar status`.

    @cached_property
    def scoring(self) -> "Scorekeeper":
        from jumar.core.supervisor.scores import Scorekeeper

        return Scorekeeper(self)

    @cached_property
    def reports(self) -> "Reports":
        from jumar.core.supervisor.reports import Reports

        return Reports(self)

    @cached_property
    def review(self) -> "Review":
        from jumar.core.supervisor.review import Review

        return Review(self)

    @cached_property
    def archive(self) -> "Archive":
        from jumar.core.supervisor.archive import Archive

        return Archive(self)


def statuses() -> list[Status]:
    """The status of every project of this user."""
    found = []
    for project in known_projects(user_home()):
        with Reader(project, read_only=True) as reader:
            found.append(reader.status())
    return found
