"""The runs that share a routing file: handing out their tickets, and taking their records."""

import os
import posixpath
import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.config.parser import Config, nearest
from jumar.core.errors import InputError, JumarError
from jumar.core.interchange.record import Friction, Record
from jumar.core.interchange.routing import Routing, parse_routing
from jumar.core.store.store import Store
from jumar.core.store.table import new_id
from jumar.core.store.tickets import Merge, Recorded, Ticket, TicketStore
from jumar.core.text import SMALL, digest, one_line, read_text, visible
from jumar.core.text.units import CLOCK_SLACK, DAY
from jumar.core.workflows.evaluate.spec import EvaluateSpec
from jumar.core.workflows.review.spec import ReviewSpec
from jumar.core.workspace.project import Project
from jumar.core.workspace.secrets import Mask

MERGING = 30 * DAY  # a track is one that merges its work while it has done so within this time
ROUTING_ONLY = "routing_only"  # in the summary of a review that asked no agent, as too few runs were new


class Assignment(Struct, frozen=True):
    ticket: str
    track: str
    version: str
    prompt: str
    trailer: str
    draw: Ticket | None = None  # all that another clone needs to take the ticket


class Router:
    def __init__(
        self, project: Project, store: Store, config: Config, spec: ReviewSpec, reviewer: str = ""
    ) -> None:
        self.project, self.store, self.spec = project, store, spec
        self.reviewer = reviewer  # the review workflow, if there is one
        self.file = posixpath.normpath(spec.routing)
        self.ticket_store = TicketStore(store.db, self.file)
        self.judged = [each.of for each in config.workflows.values() if isinstance(each, EvaluateSpec)]

    @classmethod
    def of(cls, project: Project, store: Store, config: Config, routing: str) -> "Router":
        """Return the router of the review that names this file, or else one with a review's defaults."""
        for router in routers(project, store, config):
            if router.file == posixpath.normpath(routing):
                return router
        return cls(project, store, config, ReviewSpec(kind="review", agent="", routing=routing))

    @cached_property
    def routing(self) -> Routing:
        return parse_routing(read_text(self.project.root / self.file, SMALL), self.file)

    @property
    def weights(self) -> str:
        return digest(repr(sorted((name, track.weight) for name, track in self.routing.tracks.items())))

    def prompt(self, version: str) -> str:
        try:
            return read_text(self.project.root / version, SMALL)
        except InputError as error:
            raise InputError(f"{self.file} names {version}, but {error}") from None

    def experiment(self, name: str) -> str:
        """Return the id of a track's experiment. It changes with the texts, as old runs say nothing of new."""
        track = self.routing.tracks[name]
        if not track.candidate:
            return ""
        texts = [(version, self.prompt(version).strip()) for version in track.prompts]
        return "x" + digest(repr((self.file, name, texts)))[:9]

    def tracks(self) -> Iterator[str]:
        """Describe the tracks for `jumar check`, which reads every prompt."""
        for name, track in self.routing.tracks.items():
            self.prompt(track.champion)
            against = f", against {track.candidate}" if self.experiment(name) else ""
            yield f"Track {name}: {track.champion}{against}."

    def draw(
        self, name: str = "", *, run_id: str | None = None, dice: random.Random | None = None
    ) -> Assignment:
        """A ticket for a track drawn by weight, unless one is named."""
        tracks, dice = self.routing.tracks, dice or random.Random()
        if name and name not in tracks:
            raise InputError(f"{self.file} has no track {name!r}{nearest(name, tracks)}.")
        drawn = name or dice.choices(list(tracks), [track.weight for track in tracks.values()])[0]
        track = tracks[drawn]
        share = self.routing.candidate_share if track.candidate else 0
        version = track.candidate if track.candidate and dice.random() < share else track.champion
        ticket = Ticket(
            id=new_id("t"),
            routing=self.file,
            track=drawn,
            version=version,
            champion=track.champion,
            candidate=track.candidate or "",
            experiment=self.experiment(drawn) if 0 < share < 1 else "",
            share=share,
            weights="" if name else self.weights,
            issued=self.store.now(),
            run_id=run_id,
        )
        prompt = self.prompt(version)
        self.ticket_store.tickets.add(ticket)
        trailer = f"Prompt-Version: {one_line(version, 1000)}"
        return Assignment(ticket.id, drawn, version, prompt, trailer, ticket)

    def record(self, record: Record, env: Mapping[str, str], root: Path) -> bool:
        """Keep a ticket's first record, made in `root`. False if it is there already, as after a retry."""
        record = _cleaned(record, Mask(env), root)
        with self.store.write():
            if known := self.ticket_store.records.get(record.ticket):
                if known.record != record:
                    raise JumarError(
                        f"Ticket {record.ticket} has another record already, and a ticket counts once: "
                        "take a new one with `jumar route` for new work."
                    )
                return False
            self.ticket_store.records.add(Recorded(record.ticket, self.store.now(), record))
            if record.pr:
                self.ticket_store.merges.add(Merge(id=record.ticket))
            self.store.event("ticket.recorded", ticket=record.ticket, outcome=record.outcome)
        return True

    def toward_review(self, but: str = "") -> int:
        """Count the runs merged since the last review, `but` for that one, or recorded in tracks that merge none.

        However a review ended, it used up the runs before it, unless it only dealt with the routing file.
        """
        runs = self.store.runs.find(workflow=self.reviewer, newest=True, limit=100)
        latest = self.store.now() + CLOCK_SLACK  # a later one was dated by a wrong clock
        reviews = (run for run in runs if run.id != but and not run.summary.get(ROUTING_ONLY))
        since = next((run.created for run in reviews if run.created <= latest), 0)
        merging = self.ticket_store.merged_since(self.store.now() - MERGING)
        recorded = self.ticket_store.recorded_since(since)
        unmerging = sum(runs for track, runs in recorded.items() if track not in merging)
        return sum(self.ticket_store.merged_since(since).values()) + unmerging


def routers(project: Project, store: Store, config: Config) -> list[Router]:
    """Return the router of each review workflow."""
    specs = config.workflows.items()
    return [
        Router(project, store, config, spec, name) for name, spec in specs if isinstance(spec, ReviewSpec)
    ]


def local(path: str, root: Path) -> str:
    """The one name of a file: from the project's folder, and past any link."""
    return os.path.realpath(root / visible(path).strip()).removeprefix(f"{root}/")


def _cleaned(record: Record, mask: Mask, root: Path) -> Record:
    """Mask a record's secrets, and give each file one spelling."""

    def said(texts: list[str]) -> list[str]:
        return [mask(text) for text in texts if text.strip()]

    friction = [each for each in record.friction if each.file.strip()]
    return replace(
        record,
        pr=mask(record.pr).strip() if isinstance(record.pr, str) else record.pr,
        errors=said(record.errors),
        integrity=said(record.integrity),
        deviations=said(record.deviations),
        friction=[Friction(local(mask(each.file), root), mask(each.note)) for each in friction],
        read=sorted({local(mask(file), root) for file in record.read}),
    )


def routing_files(config: Config) -> list[str]:
    named = (getattr(spec, "routing", "") for spec in config.workflows.values())
    return list(dict.fromkeys(posixpath.normpath(file) for file in named if file))
