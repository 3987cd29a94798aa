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
from jumar.core.workflows.review.spec import ReviewSpec
from jumar.core.workspace.project import Project
from jumar.core.workspace.secrets import Mask

MERGING = 30 * DAY  # a track is one that merges its work while it has done so within this time


class Assignment(Struct, frozen=True):
    ticket: str
    track: str
    version: str
    prompt: str
    trailer: str


class Router:
    def __init__(self, project: Project, store: Store, spec: ReviewSpec, reviewer: str = "") -> None:
        self.project, self.store, self.spec = project, store, spec
        self.reviewer = reviewer  # the review workflow, if there is one
        self.file = posixpath.normpath(spec.routing)
        self.book = TicketStore(store.db, self.file)

    @classmethod
    def of(cls, project: Project, store: Store, config: Config, routing: str) -> "Router":
        """Under the review workflow that names this file, or else with a review's defaults."""
        for name, spec in config.workflows.items():
            if isinstance(spec, ReviewSpec) and posixpath.normpath(spec.routing) == posixpath.normpath(
                routing
            ):
                return cls(project, store, spec, name)
        return cls(project, store, ReviewSpec(kind="review", agent="", routing=routing))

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
        """What a track compares now. Other texts are another experiment, since old runs say nothing of them."""
        track = self.routing.tracks[name]
        if not track.candidate:
            return ""
        texts = [(version, self.prompt(version).strip()) for version in (track.champion, track.candidate)]
        return "x" + digest(repr((self.file, name, texts)))[:9]

    def tracks(self) -> Iterator[str]:
        """For `jumar check`. It reads every prompt."""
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
        self.book.tickets.add(ticket)
        return Assignment(ticket.id, drawn, version, prompt, f"Prompt-Version: {one_line(version, 1000)}")

    def record(self, record: Record, env: Mapping[str, str], root: Path) -> bool:
        """Keep a ticket's first record, made in `root`. False if it is there already, as after a retry."""
        record = _cleaned(record, Mask(env), root)
        with self.store.write():
            if known := self.book.records.get(record.ticket):
                if known.record != record:
                    raise JumarError(
                        f"Ticket {record.ticket} has another record already, and a ticket counts once: "
                        "take a new one with `jumar route` for new work."
                    )
                return False
            self.book.records.add(Recorded(record.ticket, self.store.now(), record))
            if record.pr:
                self.book.merges.add(Merge(id=record.ticket))
            self.store.event("ticket.recorded", ticket=record.ticket, outcome=record.outcome)
        return True

    def last_review(self) -> float:
        """When it was queued. However it ended, it used up the runs before it, so it fires once."""
        runs = self.store.runs.find(workflow=self.reviewer, newest=True, limit=100)
        latest = self.store.now() + CLOCK_SLACK  # a later one was dated by a wrong clock
        return next((run.created for run in runs if run.created <= latest), 0)

    def toward_review(self, since: float) -> int:
        """The runs merged since then, and in tracks that merge nothing, those recorded."""
        merging = self.book.merged_since(self.store.now() - MERGING)
        recorded = self.book.recorded_since(since)
        unmerging = sum(runs for track, runs in recorded.items() if track not in merging)
        return sum(self.book.merged_since(since).values()) + unmerging

    def may_be_due(self) -> bool:
        """Whether a review would be due if every open pull request had been merged."""
        most = self.toward_review(self.last_review()) + self.book.unmerged()
        return bool(self.reviewer) and most >= self.spec.every_runs


def local(path: str, root: Path) -> str:
    """The one name of a file: from the project's folder, and past any link."""
    return os.path.realpath(root / visible(path).strip()).removeprefix(f"{root}/")


def _cleaned(record: Record, mask: Mask, root: Path) -> Record:
    """Without secrets, and with one spelling for each file."""

    def said(texts: list[str]) -> list[str]:
        return [mask(text) for text in texts if text.strip()]

    return replace(
        record,
        pr=mask(record.pr).strip() if isinstance(record.pr, str) else record.pr,
        errors=said(record.errors),
        integrity=said(record.integrity),
        deviations=said(record.deviations),
        friction=[
            Friction(local(mask(each.file), root), mask(each.note))
            for each in record.friction
            if each.file.strip()
        ],
        read=sorted({local(mask(file), root) for file in record.read}),
    )


def routing_files(config: Config) -> list[str]:
    named = (getattr(spec, "routing", "") for spec in config.workflows.values())
    return list(dict.fromkeys(posixpath.normpath(file) for file in named if file))
