"""The review loop, for agents that jumar does not launch and for the front ends. It needs no engine."""

import os
from collections.abc import Sequence

from msgspec import Struct

from jumar.core.config.parser import FILE
from jumar.core.errors import InputError, JumarError
from jumar.core.interchange.record import Record
from jumar.core.store.locks import locked
from jumar.core.store.pauses import pause_of
from jumar.core.store.runs import ACTIVE
from jumar.core.store.tickets import Ticket, Tickets
from jumar.core.supervisor.connection import Connection
from jumar.core.text import one_line
from jumar.core.workflows.review.backlog import BacklogItem, backlog
from jumar.core.workflows.review.due import review_due, verdict_due
from jumar.core.workflows.review.merges import sync_merges
from jumar.core.workflows.review.router import Assignment, Router, routing_files
from jumar.core.workflows.review.stats import RoutingStats, routing_stats


class Receipt(Struct, frozen=True):
    ticket: str
    track: str
    version: str
    counted: bool  # false if this very record was there already
    review_due: bool


class Review:
    def __init__(self, jumar: Connection) -> None:
        self.jumar, self._root = _ticket_holder(jumar), jumar.root

    def route(self, workflow: str = "", track: str = "") -> Assignment:
        """Draw a prompt. `workflow` picks the routing file where there are several."""
        self.jumar.engine.require_writable()
        router, *others = self.routers(workflow, required=True)
        if others:
            raise InputError("This project has several routing files: pick one with --workflow NAME.")
        return router.draw(track)

    def take(self, tickets: Sequence[Ticket]) -> int:
        """Take tickets that another clone drew, so that they can be recorded here. Returns how many are new."""
        self.jumar.engine.require_writable()
        files = routing_files(self.jumar.config_in_force())
        for ticket in tickets:
            if ticket.routing not in files:
                raise InputError(
                    f"Ticket {one_line(ticket.id, 80)} is for {one_line(ticket.routing)}, which no workflow "
                    f"here routes by: check out the {FILE} of the clone that drew it."
                )
        return Tickets(self.jumar.store.db).merge(tickets)

    def record(self, record: Record) -> Receipt:
        """Count a ticket, once, and start a review if that makes one due."""
        jumar = self.jumar
        jumar.engine.require_writable()
        if not (ticket := Tickets(jumar.store.db).get(record.ticket)):
            raise InputError(
                f"There is no ticket {one_line(record.ticket, 80)!r} in {jumar.root}: "
                "if another clone drew it, save what `jumar route --json` printed, and `jumar import` that here."
            )
        if ticket.run_id:
            raise JumarError(f"Ticket {ticket.id} belongs to run {ticket.run_id}, which records itself.")
        config = jumar.config_in_force()  # a slip in jumar.toml must not cost an agent its record
        router = Router.of(jumar.project, jumar.store, config, ticket.routing)
        counted = router.record(record, os.environ, self._root)
        if not jumar.trust_status().given:  # an agent's record is no yes to what a pull has widened since
            jumar.trust()
        if due := review_due(router) or verdict_due(router, ticket.track):
            self._wake(router.reviewer)
        return Receipt(ticket.id, ticket.track, ticket.version, counted, due)

    def stats(self, workflow: str = "", *, required: bool = False) -> list[RoutingStats]:
        """The figures of each routing file, brought up to date from git."""
        routers = self.routers(workflow, required=required)
        if not self.jumar.engine.read_only:
            for router in routers:
                sync_merges(router)
        return [routing_stats(router) for router in routers]

    def backlog(self) -> list[BacklogItem]:
        """What reviews have recommended without a patch, oldest first."""
        return backlog(self.jumar.store)

    def routers(self, workflow: str = "", *, required: bool = False) -> list[Router]:
        config = self.jumar.config()
        files = [getattr(config.workflow(workflow), "routing", "")] if workflow else routing_files(config)
        if (workflow or required) and not any(files):
            who = f"{workflow} has no" if workflow else f"No workflow in {FILE} has a"
            raise InputError(f"{who} `routing` file: `jumar init review` sets one up.")
        return [Router.of(self.jumar.project, self.jumar.store, config, file) for file in files]

    def _wake(self, reviewer: str) -> None:
        """An engine sees for itself what is due, so nothing waits for it here."""
        store, engine = self.jumar.store, self.jumar.engine
        if not (pause_of(store, reviewer) or store.runs.count(workflow=reviewer, status=ACTIVE)):
            with locked(engine.channel.clients_lock, shared=True):
                engine.wake()
                engine.start_engine()


def _ticket_holder(jumar: Connection) -> Connection:
    """The project that holds the tickets: the main checkout, for an agent in a `git worktree` of its own."""
    project = jumar.project
    main = project.common.parent / project.prefix
    is_worktree = project.git_dir != project.common and project.common.name == ".git"
    if not is_worktree or not (main / FILE).is_file() or jumar.store.runs.count():
        return jumar
    return jumar.opened.enter_context(Connection(main, read_only=jumar.engine.read_only))
