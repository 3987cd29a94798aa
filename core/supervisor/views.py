"""What the app shows, gathered in a time that does not grow with the history."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from jumar.core.config.directives import DIRECTIVES
from jumar.core.config.parser import FILE
from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import InputError, JumarError
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.fixtures.cases import SEALED, gather, split
from jumar.core.store import views
from jumar.core.store.aims import Impact
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.messages import Event
from jumar.core.store.pauses import pause_of
from jumar.core.store.proposals import APPROVED, Proposal, ProposalStatus
from jumar.core.store.runs import ACTIVE, Chain, RunRecord, RunStatus
from jumar.core.store.views import Paged, RunTotals
from jumar.core.supervisor.connection import Connection
from jumar.core.supervisor.scores import Trends
from jumar.core.supervisor.supervisor import Supervisor
from jumar.core.text import SMALL, one_line, read_text
from jumar.core.text.keys import json_object, with_keys
from jumar.core.text.units import DAY
from jumar.core.workflows.arena.report import arenas
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.optimize.report import Progress, progress_of
from jumar.core.workspace.project import known_projects

CHARTED = 300  # attempts
WAITING = (ProposalStatus.PENDING, ProposalStatus.FAILED)  # one that failed is still to be mended or rejected
DECIDED = tuple(status for status in ProposalStatus if status not in WAITING)
NEWS = (
    *("attempt.finished", "run.finished", "run.failed", "run.stopped", "run.flagged"),
    *(f"proposal.{status}" for status in ProposalStatus),
)


class Workflow(Struct, frozen=True):
    name: str
    spec: WorkflowSpec | None  # None if only the history knows it
    hold: str | None
    run: RunRecord | None  # the one under way, or else the last
    progress: Progress | None
    gist: str


class Day(Struct, frozen=True):
    """The last 24 hours."""

    tally: RunTotals
    helped: list[Proposal]
    hurt: list[Proposal]
    failures: list[RunRecord]  # the newest few


class ChainStep(Struct, frozen=True):
    chain: str
    index: int
    workflow: str
    run: RunRecord | None
    gate: Proposal | None  # what holds it


class FixtureSplit(Struct, frozen=True):
    open: list[Fixture]
    sealed: int
    harvested: int


class EditedElsewhere(JumarError):
    def __init__(self, audience: str, text: str) -> None:
        super().__init__(f'The directive "{audience}" was changed elsewhere, so yours is not saved.')
        self.text = text


class Views:
    def __init__(self, jumar: Supervisor) -> None:
        self.jumar, self.store = jumar, jumar.store

    def stamp(self) -> list[int]:
        """A value that differs whenever the store, the config or the directives do."""
        stamps = []
        for path in (self.store.db.change_marker, self.jumar.root / FILE, self.jumar.root / DIRECTIVES):
            with suppress(OSError):
                stamps.append(path.stat().st_mtime_ns)
        return stamps

    def workflows(self) -> list[Workflow]:
        specs, runs = self.jumar.config_in_force().workflows, self.store.runs
        active = {run.workflow: run for run in reversed(runs.find(status=ACTIVE))}
        found = []
        for name in dict.fromkeys([*specs, *self.store.workflows()]):
            spec, run = specs.get(name), active.get(name) or runs.last(workflow=name)
            kind = spec.kind if spec else run.kind if run else "optimize"
            progress, gist = (progress_of(self.store, run), self.gist(run)) if run else (None, "")
            if spec or kind == "optimize" or name in active:  # not the likes of a chain that was run once
                found.append(Workflow(name, spec, pause_of(self.store, name), run, progress, gist))
        return found

    def start(self, name: str, input: str = "") -> RunRecord:
        """A search that was given by flags, and so has no table, starts again as it last was."""
        last = None if name in self.jumar.config_in_force().workflows else self.store.runs.last(workflow=name)
        return self.jumar.start(name, input, **(last.options if last else {}))

    def working(self) -> list[RunRecord]:
        """The runs that would go on if nobody were watching."""
        return [run for run in self.store.runs.find(status=ACTIVE) if not self.jumar.gate_holding(run)]

    def triggered(self) -> list[str]:
        """The workflows that start by themselves."""
        specs = self.jumar.config_in_force().workflows if self.jumar.trust_status().given else {}
        return [
            name
            for name, spec in specs.items()
            if any(not trigger.after for trigger in spec.triggers) and not pause_of(self.store, name)
        ]

    def day(self) -> Day:
        since = self.store.now() - DAY
        proposals = self.store.proposals.find(
            newest=True, limit=100, status=(ProposalStatus.PENDING, *APPROVED)
        )
        recent = [
            each
            for each in proposals
            if max(each.decided or each.created, each.finding.time if each.finding else 0) >= since
        ]
        failures = self.store.runs.find(status=RunStatus.FAILED, newest=True, limit=20)
        unmended = {name for name in {run.workflow for run in failures} if self._last_failed(name)}
        return Day(
            tally=views.tally(self.store, since),
            helped=[each for each in recent if each.impact == Impact.HELPED],
            hurt=[each for each in recent if each.impact == Impact.HURT],
            failures=[
                run
                for run in failures
                if run.created >= since and run.kind != "chain" and run.workflow in unmended
            ],
        )

    def _last_failed(self, name: str) -> bool:
        run = self.store.runs.last(workflow=name, status=(RunStatus.FAILED, RunStatus.FINISHED))
        return bool(run and run.status == RunStatus.FAILED)

    def news(self, limit: int) -> list[Event]:
        return views.latest_events(self.store, NEWS, limit)

    def pending(self) -> list[Proposal]:
        return self.store.proposals.find(status=WAITING)

    def decided(self, needle: str = "") -> Paged[Proposal]:
        return views.paged(
            self.store.proposals, needle, ("id", "workflow", "status", "title"), status=DECIDED
        )

    def runs(self, name: str, needle: str = "") -> Paged[RunRecord]:
        """The runs of a workflow, or of all if no name is given."""
        searched = ("id", "workflow", "status", "trigger", "error", "note")
        return views.paged(self.store.runs, needle, searched, workflow=(name,) if name else ())

    def attempts(self, name: str, needle: str = "") -> Paged[Attempt]:
        return views.paged(self.store.attempts, needle, ("status", "description", "reason"), workflow=(name,))

    def has_attempts(self, name: str) -> bool:
        return bool(self.store.attempts.last(workflow=name))

    def charted_runs(self, name: str) -> list[RunRecord]:
        """As many runs as a chart can show, oldest first."""
        only: dict[str, Any] = {"workflow": name} if name else {}
        return self.store.runs.find(newest=True, limit=100, **only)[::-1]

    def charted_attempts(self, name: str, around: str = "") -> list[Attempt]:
        """As many attempts as a chart can show, oldest first."""
        attempts = views.attempts_around(self.store, name, around, CHARTED)
        return [attempt for attempt in attempts if attempt.status != AttemptStatus.RUNNING]

    def trends(self, name: str) -> Trends | None:
        scoring = self.jumar.scoring
        return scoring.trends(name) if scoring.table.exist(name) else None

    def arenas(self) -> list[str]:
        return arenas(self.jumar.config_in_force())

    def fixtures(self, name: str) -> FixtureSplit:
        """An arena's fixtures. Of the sealed ones, only their number is told."""
        spec = self.jumar.config().workflow(name)
        if not isinstance(spec, ArenaSpec):
            raise InputError(f"{name} is of kind {spec.kind}, and only an arena has fixtures.")
        cases = gather(self.jumar.root, self.store, spec, spec.of)
        open, sealed = split(self.store.fact(SEALED.of(name)) or {}, spec.sealed, cases.fixtures)
        return FixtureSplit(open, len(sealed), cases.harvested)

    def gist(self, run: RunRecord) -> str:
        """What there is to say of a run in a line."""
        return one_line(run.error or run.note or views.opening(self.store, run.id).removeprefix("- "))

    def steps(self, chain: Chain) -> list[ChainStep]:
        steps = []
        for index, name in enumerate(chain.steps):
            run = self.store.runs.get(chain.runs[index]) if index < len(chain.runs) else None
            offered = self.store.proposals.last(run_id=run.id, status=ProposalStatus.PENDING) if run else None
            steps.append(ChainStep(chain.id, index, name, run, offered))
        return steps

    def projects(self) -> list[tuple[str, int, int]]:
        """Each project's folder, with how many proposals wait in it and how many runs are active."""
        found = []
        for project in known_projects(self.jumar.project.home):
            with suppress(JumarError), Connection(project, read_only=True) as other:
                pending = other.store.proposals.count(status=ProposalStatus.PENDING)
                found.append((str(project.root), pending, other.store.runs.count(status=ACTIVE)))
        return found

    def save_directive(self, audience: str, text: str, was: str) -> None:
        """Change one directive, if it still reads as `was`. The others stay as the file has them now."""
        if (now := self.jumar.directives().get(audience, "")) not in (was, text):
            raise EditedElsewhere(audience, now)
        path = self.jumar.root / DIRECTIVES
        written = read_text(path, SMALL) if path.exists() else ""
        as_lines = isinstance(json_object(written, DIRECTIVES).get(audience), list)
        value = text.split("\n") if as_lines else text
        changed = with_keys(written, DIRECTIVES, {audience: value if text else None})
        if len(changed.encode()) > SMALL:
            raise InputError(f"{DIRECTIVES} would pass its limit of {SMALL / 1e6:g} MB: shorten the text.")
        self.jumar.set_directives(changed)
