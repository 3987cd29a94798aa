"""The gate: the decisions about the proposal on the screen."""

from collections.abc import Callable
from functools import partial

import click

from jumar.core.supervisor.commits import Commits
from jumar.core.supervisor.records import APPROVED, OPEN, Destination, Patch, Proposal, ProposalStatus
from jumar.tui.screens import reviewing
from jumar.tui.screens.dialogs import confirm
from jumar.tui.screens.page import JUMPS, Hints
from jumar.tui.screens.proposals import ProposalsPage
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.text import line


class ApprovalsPage(ProposalsPage):
    BINDINGS = [
        key("a", "approve", "Approve the proposal on the screen"),
        key("l", "land", "Approve it, and choose where it lands"),
        key("r", "reject", "Reject it, or its unticked commits, with a reason"),
        key("m", "comment", "Send a line, a commit or the whole back to the agent"),
        key("c", "commits", "Step through its commits, or see it whole again"),
        key("x", "tick", "Untick the commit, or tick it again"),
        key("X", "proven", "Tick only the proven commits"),
        key("e", "edit", "Edit its diff in your editor"),
        key("z", "undo", "Undo an applied or published proposal"),
        key("v", "past", "Past decisions, or the queue again"),
        key("enter", "open", "Go into the diff"),
        *JUMPS,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._drafts: dict[str, bytes] = {}  # edits that the gate turned down, by proposal

    def hints(self) -> Hints:
        proposal, hints = self.queue.current, []
        steps = [("c", "whole" if self.row else "commits")] if len(self.commits.all) > 1 else []
        is_open = proposal and proposal.status in OPEN
        if is_open and self.commits.unticked:
            hints = [("a", "take ticked"), ("r", "reject unticked"), ("x", "tick"), ("m", "comment"), *steps]
        elif is_open and self.row:
            hints = [("x", "untick"), ("X", "proven only"), ("m", "comment"), *steps]
        elif proposal and is_open:
            hints = [("a", "approve"), ("r", "reject"), *steps]
            if isinstance(proposal.effect, Patch):
                hints += [("l", "land…"), ("m", "comment"), ("e", "edit")]
        elif proposal and proposal.status in APPROVED and (proposal.landing or proposal.publication):
            hints = [("z", "undo")]
        if proposal and not is_open and not self.past and len(self.queue.rows) > 1:
            hints.append(("j k", "the others"))
        reading = [("J K", "scroll"), ("{ }", "hunk"), ("< >", "file"), ("Enter", "open")] if proposal else []
        return [*hints, *reading[:1], ("v", "queue" if self.past else "past"), *reading[1:]]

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
        elif self.row:
            self.action_commits()
            self.shell.complain(
                "An approval is of the whole, which is this. Read it, then press that key again."
            )
        else:
            self.minimize()
            self.shell.receipt()
            self.shell.complain("That key came before this diff was on your screen. Read it, then press a.")
        return None

    async def action_approve(self) -> None:
        if self.commits.unticked:
            await self._pick()
        elif proposal := self._selected("approve", *OPEN):
            self._approve(proposal, None)

    async def action_land(self) -> None:
        if self.commits.unticked:
            await self._pick()
        elif (proposal := self._selected("approve", *OPEN)) and self._has_commits(proposal):
            await reviewing.ask_destination(proposal, partial(self._approve, proposal))

    def _approve(self, proposal: Proposal, to: Destination | None) -> None:
        self.shell.act("Applying", partial(self.jumar.approve, proposal.id, to=to), self._applied)

    def _applied(self, proposal: Proposal) -> str:
        self.reload()
        if landing := proposal.landing:
            return f"Applied on {landing.where}. z undoes it."
        return proposal.reason if proposal.publication else f"Approved: {proposal.title} {proposal.url}"

    async def action_reject(self) -> None:
        """With commits unticked, it is those that are rejected."""
        if not (proposal := self._selected("reject", *OPEN, ProposalStatus.PUBLISHED)):
            return
        id, some = proposal.id, sorted(self.commits.unticked) if self.commits.ticked else []

        async def reject(why: str) -> None:
            if some:
                await self._replace(
                    id, "Measuring the others afresh", partial(self.jumar.reject_commits, id, some, why)
                )
            else:
                self.shell.act(
                    "Rejecting", partial(self.jumar.reject, id, why), f"Rejected: {proposal.title}"
                )

        await reviewing.ask_reason(proposal, Commits(self.jumar, proposal).ban(some), reject)

    async def action_undo(self) -> None:
        if not (proposal := self._selected("undo", *APPROVED)):
            return
        what, verb, done = "A new commit takes the change back.", "Revert it", "Reverted"
        if proposal.publication and not proposal.landing:
            what, verb, done = (
                "Its branch is deleted, or its pull request is closed.",
                "Withdraw it",
                "Withdrawn",
            )
        work = partial(self.jumar.undo, proposal.id)
        undo = partial(self.shell.act, "Undoing", work, f"{done}: {proposal.title}")
        await confirm("Undo?", [(proposal.title, "bold"), what], verb, undo)

    async def action_comment(self) -> None:
        if not (proposal := self._selected("revise", *OPEN)) or not self._has_commits(proposal):
            return

        async def send(note: str, commit: str) -> None:
            await self._replace(
                proposal.id, "The agent is revising it", partial(self.jumar.revise, proposal.id, note, commit)
            )

        await reviewing.ask_comment(self.row, self.preview, send)

    async def _pick(self) -> None:
        if not (proposal := self._selected("pick from", *OPEN)):
            return None
        ticked = self.commits.ticked
        if why := Commits(self.jumar, proposal).missing(ticked) if ticked else "No commit is ticked.":
            return self.shell.complain(why)
        left = [f"  {row.name}" for row in self.commits.all if row.id in self.commits.unticked]
        lines = reviewing.listed(["These are left out, and not banned:", *left])
        lines.append(line("The others are guarded and measured afresh, then wait for approval."))
        work = partial(
            self._replace, proposal.id, "Measuring them afresh", partial(self.jumar.pick, proposal.id, ticked)
        )
        return await confirm("Take the ticked commits?", lines, "Take them", work)

    async def _replace(self, id: str, doing: str, work: Callable[[], Proposal]) -> None:
        """Have a run make a proposal's successor, which is opened only if the operator is still at that one."""

        def done(made: Proposal) -> None:
            if self.queue.current and self.queue.current.id == id:
                self.reveal(proposal=made.id)
            self.shell.tell(f"{made.id} has taken its place. Read it, then press a.")

        def start() -> None:
            self.shell.tell(f"{doing}. You can go on meanwhile.")
            self.session.run(object(), work, done)

        await self.shell.once_trusted(start)

    def _has_commits(self, proposal: Proposal) -> bool:
        if not (found := isinstance(proposal.effect, Patch)):
            self.shell.complain("This proposal has no commits.")
        return found

    def action_edit(self) -> None:
        if not (proposal := self._selected("edit", *OPEN, ProposalStatus.REFUSED)):
            return None
        if not isinstance(proposal.effect, Patch):
            return self.shell.complain("This proposal has no diff to edit.")
        original = self.jumar.diff(proposal.id).encode()
        with self.shell.suspended():
            try:
                draft = self._drafts.get(proposal.id, original)
                edited = click.edit(draft, extension=".diff", require_save=False)
            except click.ClickException as error:
                return self.shell.complain(f"{error.message}. Set EDITOR to your editor's command.")
        if not edited or edited == original:
            return self.shell.tell("The diff is as it was.")
        self._drafts[proposal.id] = edited
        work = partial(self.jumar.edit, proposal.id, edited.decode(errors="surrogateescape"))
        return self.shell.act("Taking in your edit", work, self._edited)

    def _edited(self, proposal: Proposal) -> str:
        self.reveal(proposal=proposal.id)
        advice = " Read it, then press a." if proposal.status in OPEN else ""
        return f"Your version has taken its place.{advice}"

    def action_tick(self) -> None:
        if self.row:
            self._untick(self.commits.unticked ^ {self.row.id})
        else:
            self.action_commits()

    def action_proven(self) -> None:
        if not self.row:
            self.action_commits()
        if self.row:
            self._untick({row.id for row in self.commits.all if not row.is_proven})

    def _untick(self, ids: set[str]) -> None:
        def warn(missing: str) -> None:
            if self.commits.unticked == ids:
                self.commits.missing = missing
                self._draw()

        if proposal := self._selected("pick from", *OPEN):
            self.commits.untick(ids)
            ticked = self.commits.ticked
            self.fetch("missing", lambda views: Commits(views.jumar, proposal).missing(ticked), warn)
