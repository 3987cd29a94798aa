"""The gate: the queue, the evidence and the diff.

A decision is about the proposal on the screen. So the selection never moves by itself: a proposal that has
been decided or superseded stays in view, with its new status, until the operator moves on.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click
from textual.containers import Container
from textual.widget import Widget

from jumar.core.errors import InputError
from jumar.core.supervisor.records import OPEN, Paged, Patch, Proposal, ProposalStatus, StartPermit
from jumar.core.supervisor.text import sign
from jumar.core.supervisor.views import Views
from jumar.tui.screens.dialogs import InputDialog, QuestionDialog
from jumar.tui.screens.page import JUMPS, Hints, Page
from jumar.tui.widgets.diff import DiffDocument
from jumar.tui.widgets.documents import Document, report_lines
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.marks import ago
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.text import BLANK, QUIET, Part, line

NO_DIFF = "A run that changes something leaves its diff here.\nNothing lands until you approve it."
EMPTY = {
    False: "Nothing waits for you.\nPress `v` for past decisions.",
    True: "Nothing has been decided yet.\nPress `v` for the queue.",
}


class ApprovalsPage(Page):
    BINDINGS = [
        key("a", "approve", "Approve the proposal on the screen"),
        key("r", "reject", "Reject it, with a reason"),
        key("e", "edit", "Edit its diff in your editor"),
        key("z", "undo", "Undo an applied proposal"),
        key("v", "past", "Past decisions, or the queue again"),
        key("enter", "open", "Go into the diff"),
        *JUMPS,
    ]
    preview: Pager

    def __init__(self) -> None:
        super().__init__()
        self.home = self.queue = Listing[Proposal](
            "queue", "Queue", self._cells, "*<>", chosen=self._chosen, empty=EMPTY[False]
        )
        self.evidence = Pager("evidence", "Evidence")
        self.preview = Pager("diff", "Diff")
        self.past = False
        self._receipt = 0
        self._drafts: dict[str, bytes] = {}  # edits that the gate turned down, by proposal

    def panels(self) -> Iterator[Widget]:
        yield Container(self.queue, self.evidence, self.preview, id="grid")

    def hints(self) -> Hints:
        proposal, hints = self.queue.current, []
        if proposal and proposal.status in OPEN:
            hints = [
                ("a", "approve"),
                ("r", "reject"),
                *([("e", "edit")] if isinstance(proposal.effect, Patch) else []),
            ]
        elif proposal and proposal.status == ProposalStatus.APPLIED and proposal.landing:
            hints = [("z", "undo")]
        if proposal and proposal.status not in OPEN and not self.past and len(self.queue.rows) > 1:
            hints.append(("j k", "the others"))
        reading = [("J K", "scroll"), ("{ }", "hunk"), ("< >", "file"), ("Enter", "open")] if proposal else []
        return [*hints, *reading[:1], ("v", "queue" if self.past else "past"), *reading[1:]]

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
        self.queue.clear()

    def _cells(self, proposal: Proposal) -> list[Part]:
        state = proposal.finding.outcome if proposal.finding else proposal.status
        told = "" if proposal.status == ProposalStatus.PENDING else state
        title = line(sign(proposal.status), " ", proposal.title)
        return [title, (told, sign(state)[1]), (ago(proposal.decided or proposal.created), QUIET)]

    def _chosen(self) -> None:
        proposal = self.queue.current
        lines = report_lines(self.jumar.reports.proposal(proposal)) if proposal else []
        self.evidence.show(proposal and proposal.id, "Evidence", Document(lines))
        self.footer.redraw()
        if not proposal:
            self.preview.empty = NO_DIFF
            self.preview.show(None, "Diff", Document())
        elif proposal.id != self.preview.subject:
            self.fetch("diff", partial(_effect, proposal), partial(self._show_diff, proposal))

    def _show_diff(self, proposal: Proposal, document: Document) -> None:
        if self.queue.current and self.queue.current.id == proposal.id != self.preview.subject:
            self._receipt = self.shell.receipt()
            summary = document.summary if isinstance(document, DiffDocument) else ""
            self.preview.show(
                proposal.id, line(("Diff", "bold"), (f"  {proposal.id}  ", QUIET), summary), document
            )

    # Keys

    def _selected(self, verb: str, *statuses: ProposalStatus) -> Proposal | None:
        """The proposal to act on, if the operator had it before their eyes when they pressed the key."""
        if not (proposal := self.queue.current) or not self.writable():
            return None
        if proposal.status not in statuses:
            self.shell.complain(f"This proposal is {proposal.status}, so there is nothing to {verb}.")
        elif verb != "approve" or (
            self.preview.painted == proposal.id and self.shell.has_seen(self._receipt)
        ):
            return proposal
        else:
            self.minimize()
            self.shell.receipt()
            self.shell.complain("That key came before this diff was on your screen. Read it, then press a.")
        return None

    def action_approve(self) -> None:
        if proposal := self._selected("approve", *OPEN):
            self.shell.act("Applying", partial(self.jumar.approve, proposal.id), self._applied)

    def _applied(self, proposal: Proposal) -> str:
        self.reload()
        if landing := proposal.landing:
            return f"Applied on {landing.branch.removeprefix('refs/heads/')} at {landing.after[:7]}. z undoes it."
        return f"Approved: {proposal.title} {proposal.url}"

    async def action_reject(self) -> None:
        def reject(id: str, why: str) -> None:
            self.shell.act("Rejecting", partial(self.jumar.reject, id, why), lambda p: f"Rejected: {p.title}")

        if proposal := self._selected("reject", *OPEN, ProposalStatus.SHADOW):
            lines = [
                line((proposal.title, "bold")),
                line(("Why? Later prompts will hold your reason.", QUIET)),
                BLANK,
            ]
            await InputDialog("Reject", partial(reject, proposal.id), lines=lines).open()

    async def action_undo(self) -> None:
        if proposal := self._selected("undo", ProposalStatus.APPLIED):
            undo = partial(
                self.shell.act,
                "Reverting",
                partial(self.jumar.undo, proposal.id),
                lambda p: f"Reverted: {p.title}",
            )
            lines = [line((proposal.title, "bold")), line("A new commit takes the change back.")]
            await QuestionDialog("Undo?", lines, {"y": ("Revert it", undo)}).open()

    def action_edit(self) -> None:
        if not (proposal := self._selected("edit", *OPEN, ProposalStatus.REFUSED)):
            return None
        if not isinstance(proposal.effect, Patch):
            return self.shell.complain("This proposal has no diff to edit.")
        original = self.jumar.diff(proposal.id).encode()
        with self.app.suspend():
            try:
                edited = click.edit(
                    self._drafts.get(proposal.id, original), extension=".diff", require_save=False
                )
            except click.ClickException as error:
                return self.shell.complain(f"{error.message}. Set EDITOR to your editor's command.")
        if not edited or edited == original:
            return self.shell.tell("The diff is as it was.")
        self._drafts[proposal.id] = edited
        work = partial(self.jumar.edit, proposal.id, edited.decode(errors="surrogateescape"))
        return self.shell.act("Taking in your edit", work, self._edited)

    def _edited(self, proposal: Proposal) -> str:
        self.reveal(proposal=proposal.id)
        return "Your version has taken its place." + (
            " Read it, then press a." if proposal.status in OPEN else ""
        )

    def action_past(self) -> None:
        self._turn(not self.past)
        self.queue.select(0)
        self.reload()


def _effect(proposal: Proposal, views: Views) -> Document:
    """What approving would do. Anything but git's own diff is shown letter for letter."""
    text = views.jumar.diff(proposal.id)
    if isinstance(proposal.effect, StartPermit):
        return Document([f"No file changes. Approving lets this run of `{proposal.workflow}` start."])
    if isinstance(proposal.effect, Patch) and text:
        try:
            return DiffDocument(text)
        except InputError:
            pass
    return Document([line(each) for each in (text or "There is no diff.").split("\n")])
