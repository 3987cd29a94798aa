"""The review loop, for agents that jumar does not launch and for the faces. It needs no engine."""

import os
from typing import TYPE_CHECKING

from msgspec import Struct

from jumar.core.config.parser import FILE
from jumar.core.errors import InputError, JumarError
from jumar.core.interchange.record import Record
from jumar.core.store.locks import locked
from jumar.core.store.pauses import pause_of
from jumar.core.store.runs import ACTIVE
from jumar.core.store.tickets import Tickets
from jumar.core.supervisor.supervisor import Supervisor
from jumar.core.text import one_line
from jumar.core.workflows.review.router import Assignment, Router, routing_files

if TYPE_CHECKING:
    from jumar.core.workflows.review.backlog import Item
    from jumar.core.workflows.review.report import Report


class Receipt(Struct, frozen=True):
    ticket: str
    track: str
    version: str
    counted: bool  # false if this very record was there already
    review_due: bool


class Review:
    def __init__(self, jumar: Supervisor) -> None:
        self.jumar, self._root = _keeper(jumar), jumar.project.root

    def route(self, workflow: str = "", track: str = "") -> Assignment:
        """Draw a prompt. `workflow` picks the routing file where there are several."""
        self.jumar.link.require_writable()
        router, *others = self.fleets(workflow, required=True)
        if others:
            raise InputError("This project has several routing files: pick one with --workflow NAME.")
        return router.draw(track)

    def record(self, record: Record) -> Receipt:
        """Count a ticket, once, and start a review if that makes one due."""
        jumar = self.jumar
        jumar.link.require_writable()
        if not (ticket := Tickets(jumar.store.db).get(record.ticket)):
            raise InputError(
                f"There is no ticket {one_line(record.ticket, 80)!r} in {jumar.project.root}: "
                "use the one that `jumar route` gave, in the same project."
            )
        if ticket.run_id:
            raise JumarError(f"Ticket {ticket.id} belongs to run {ticket.run_id}, which records itself.")
        config = jumar.config_in_force()  # a slip in jumar.toml must not cost an agent its record
        router = Router.of(jumar.project, jumar.store, config, ticket.routing)
        counted = router.record(record, os.environ, self._root)
        if not jumar.trust_status().given:  # an agent's record is no yes to what a pull has widened since
            jumar.trust()
        due = router.may_be_due() and self._wake_if_due(router)
        return Receipt(ticket.id, ticket.track, ticket.version, counted, due)

    def reports(self, workflow: str = "", *, required: bool = False) -> list["Report"]:
        """One for each routing file, brought up to date from git."""
        from jumar.core.workflows.review.merges import sync_merges
        from jumar.core.workflows.review.report import report

        fleets = self.fleets(workflow, required=required)
        if not self.jumar.link.read_only:
            for router in fleets:
                sync_merges(router)
        return [report(router) for router in fleets]

    def backlog(self) -> list["Item"]:
        """Oldest first."""
        from jumar.core.workflows.review.backlog import backlog

        return backlog(self.jumar.store)

    def fleets(self, workflow: str = "", *, required: bool = False) -> list[Router]:
        config = self.jumar.config()
        files = [getattr(config.workflow(workflow), "routing", "")] if workflow else routing_files(config)
        if (workflow or required) and not any(files):
            who = f"{workflow} has no" if workflow else f"No workflow in {FILE} has a"
            raise InputError(f"{who} `routing` file: `jumar init review` sets one up.")
        return [Router.of(self.jumar.project, self.jumar.store, config, file) for file in files]

    def _wake_if_due(self, router: Router) -> bool:
        """An engine sees for itself what is due, so nothing waits for it here."""
        from jumar.core.workflows.review.merges import review_due

        store, link, reviewer = self.jumar.store, self.jumar.link, router.reviewer
        due = review_due(router)
        if due and not (pause_of(store, reviewer) or store.runs.count(workflow=reviewer, status=ACTIVE)):
            with locked(link.door.clients_lock, shared=True):
                link.ring()
                link.start_engine()
        return due


def _keeper(jumar: Supervisor) -> Supervisor:
    """Agents often work in `git worktree`s of their own. Their tickets belong with the main checkout's."""
    project = jumar.project
    main = project.common.parent / project.prefix
    if project.git_dir == project.common or project.common.name != ".git" or not (main / FILE).is_file():
        return jumar
    return jumar if jumar.store.runs.count() else Supervisor(main, read_only=jumar.link.read_only)
