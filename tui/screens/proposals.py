"""What the Approvals page shows: the queue or a proposal's commits, the evidence and the diff.

A decision is about the proposal on the screen. So the selection never moves by itself: a proposal that has
been decided or superseded stays in view, with its new status, until the operator moves on.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.containers import Container
from textual.widget import Widget

from jumar.core.errors import InputError
from jumar.core.supervisor.commits import CommitRow, Commits
from jumar.core.supervisor.records import OPEN, Paged, Patch, Proposal, ProposalStatus, StartPermit
from jumar.core.supervisor.text import sign
from jumar.core.supervisor.views import Views
from jumar.tui.screens.page import Page
from jumar.tui.widgets.commit_list import CommitList
from jumar.tui.widgets.diff import DiffDocument
from jumar.tui.widgets.documents import Document, Line, report_lines
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.marks import ago
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.text import BAD, QUIET, Part, line

NO_DIFF = "A run that changes something leaves its diff here.\nNothing lands until you approve it."
EMPTY = {
    False: "Nothing waits for you.\nPress `v` for past decisions.",
    True: "Nothing has been decided yet.\nPress `v` for the queue.",
}


class ProposalsPage(Page):
    preview: Pager

    def __init__(self) -> None:
        super().__init__()
        self.home = self.queue = Listing[Proposal](
            "queue", "Queue", self._cells, "*<>", chosen=self._chosen, empty=EMPTY[False]
        )
        self.commits = CommitList(self._draw)
        self.evidence = Pager("evidence", "Evidence")
        self.preview = Pager("diff", "Diff")
        self.past = False
        self._receipt = 0

    def panels(self) -> Iterator[Widget]:
        yield Container(self.queue, self.commits, self.evidence, self.preview, id="grid")

    def reload(self) -> None:
        past, needle = self.past, self.queue.needle
        self.fetch(
            "queue",
            lambda views: views.decided(needle) if past else views.pending(),
            partial(self._show, past),
        )

    def reveal(self, **wanted: Any) -> None:
        """Coming here is the operator's own move, so a proposal that has been dealt with may give way."""
        held = self.queue.current
        if "proposal" in wanted or (held and held.status != ProposalStatus.PENDING and not self.past):
            self._turn(past=False)
            self.queue.current = self.jumar.proposal(wanted["proposal"]) if wanted else None
            self._show(False, self.views.pending())

    def _show(self, past: bool, rows: list[Proposal] | Paged[Proposal]) -> None:
        if past != self.past:
            return
        if isinstance(rows, list) and (held := self.queue.current):
            fresh = self.jumar.proposal(held.id)
            if fresh.status != ProposalStatus.PENDING and any(row.id == held.id for row in rows):
                rows = self.views.pending()  # they were read before the decision, and lack its successor
            rows = sorted([fresh, *(row for row in rows if row.id != held.id)], key=lambda row: row.created)
        self.queue.show(rows)

    def _turn(self, past: bool) -> None:
        self.past, self.queue.needle = past, ""
        self.queue.heading, self.queue.empty = "Past decisions" if past else "Queue", EMPTY[past]
        self._step(False)
        self.queue.clear()

    def _cells(self, proposal: Proposal) -> list[Part]:
        state = proposal.finding.outcome if proposal.finding else proposal.status
        told = "" if proposal.status == ProposalStatus.PENDING else state
        title = line(sign(proposal.status), " ", proposal.title)
        return [title, (told, sign(state)[1]), (ago(proposal.decided or proposal.created), QUIET)]

    def _chosen(self) -> None:
        proposal = self.queue.current
        if not proposal or proposal.id != self.commits.proposal:
            self._step(False)
        if proposal:
            self.commits.take(
                proposal.id, Commits(self.jumar, proposal).rows(), is_open=proposal.status in OPEN
            )
        else:
            self.commits.take("", [], is_open=False)
        self.commits.show(self.commits.all)

    @property
    def row(self) -> CommitRow | None:
        """The commit in view, while the operator steps through them."""
        return self.commits.current if self.commits.display else None

    def _subject(self) -> str | None:
        return self.row.id if self.row else self.commits.proposal or None

    def _draw(self) -> None:
        proposal, row, lines = self.queue.current, self.row, list[Line]()
        if self.commits.missing:
            lines.append(line((f"! {self.commits.missing}", BAD)))
        if proposal and row:
            lines += report_lines(Commits(self.jumar, proposal).report(row))
        elif proposal:
            lines += report_lines(self.jumar.reports.proposal(proposal))
        self.evidence.show(self._subject(), "Evidence", Document(lines))
        self.footer.redraw()
        if not proposal:
            self.preview.empty = NO_DIFF
            self.preview.show(None, "Diff", Document())
        elif (subject := self._subject()) != self.preview.subject:
            self.fetch("diff", partial(_effect, proposal, row), partial(self._show_diff, subject))

    def _show_diff(self, subject: str | None, document: Document) -> None:
        if self._subject() == subject != self.preview.subject:
            self._receipt = self.shell.receipt()
            summary = document.summary if isinstance(document, DiffDocument) else ""
            name = f"commit {self.row.id[:7]}" if self.row else subject
            self.preview.show(subject, line(("Diff", "bold"), (f"  {name}  ", QUIET), summary), document)

    def _step(self, through_commits: bool) -> None:
        if through_commits != self.commits.display:
            self.commits.display, self.queue.display = through_commits, not through_commits
            self.home = self.commits if through_commits else self.queue
            self.enter(self.home)

    def action_commits(self) -> None:
        if self.row or len(self.commits.all) > 1:
            self._step(not self.commits.display)
            self._draw()
        elif self.queue.current:
            self.shell.complain("This proposal has no more than one commit.")

    def action_back(self) -> None:
        if self.focused is self.commits and not self.commits.needle and not self.maximized:
            self.action_commits()
        else:
            super().action_back()

    def action_past(self) -> None:
        self._turn(not self.past)
        self.queue.select(0)
        self.reload()


def _effect(proposal: Proposal, row: CommitRow | None, views: Views) -> Document:
    """What approving would do. Anything but git's own diff is shown letter for letter."""
    text = Commits(views.jumar, proposal).diff(row) if row else views.jumar.diff(proposal.id)
    if isinstance(proposal.effect, StartPermit):
        return Document([f"No file changes. Approving lets this run of `{proposal.workflow}` start."])
    if isinstance(proposal.effect, Patch) and text:
        try:
            return DiffDocument(text)
        except InputError:
            pass
    return Document([line(each) for each in (text or "There is no diff.").split("\n")])
