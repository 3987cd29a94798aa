"""Runs, what each has finished so far, and what each is doing now."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from jumar.core.errors import StopReason
from jumar.core.store.table import RecordTable
from jumar.core.text import write_text

T = TypeVar("T")


class RunStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"
    FINISHED = "finished"
    FAILED = "failed"
    STOPPED = "stopped"


class Wait(StrEnum):
    """Why a run that has started is waiting."""

    PAUSED = "paused"
    LIMIT = "limit"
    OUTAGE = "outage"
    REVISION = "revision"  # of the proposal that it builds on


ACTIVE = (RunStatus.QUEUED, RunStatus.RUNNING, RunStatus.WAITING)
CHAT = "chat"  # the kind of a run that was read from a coding agent's log
CUT_OFF = "It was cut off, and resumed."


class FlagKind(StrEnum):
    """What a flag on a run means, where other code needs to know."""

    CUT_OFF = "cut-off"
    TIMED_OUT = "timed-out"
    DENIED = "denied"  # a tool call of its agent was
    WITHHELD = "withheld"  # its keeps are not offered


class RunRecord(Struct, frozen=True, kw_only=True):
    id: str
    workflow: str
    kind: str
    status: RunStatus = RunStatus.QUEUED
    trigger: str = "operator"  # or every, cron, changed, after, chain, due, chat
    event: dict[str, str] = {}  # the trigger's fields
    options: dict[str, Any] = {}  # laid over the workflow's table, for this run
    versions: dict[str, list[str]] = {}  # of the config, program and directives, as each was used
    created: float
    started: float | None = None
    finished: float | None = None
    note: str = ""  # what it is waiting for, or a chat's title
    error: str = ""
    stopped: StopReason = StopReason.NONE  # why it ended, or is being ended
    flags: tuple[str, ...] = ()
    flag_kinds: dict[str, FlagKind] = {}  # by the text of the flag
    cost: float = 0  # of the calls whose price is known
    unpriced_calls: int = 0
    unpriced_tokens: int = 0
    proposal: str | None = None
    chain: str | None = None
    summary: dict[str, Any] = {}

    @property
    def active(self) -> bool:
        return self.status in ACTIVE

    @property
    def state(self) -> str:
        """The status as it is shown, which tells a run that gave up from one that finished its work."""
        short = {StopReason.STUCK: "stuck", StopReason.BUDGET: "out of budget"}
        planned = self.kind == "arena" and self.stopped == StopReason.BUDGET  # it sizes itself to its budget
        gave_up = self.status == RunStatus.FINISHED and not planned
        return short.get(self.stopped, self.status) if gave_up else self.status

    def flagged(self, kind: FlagKind) -> list[str]:
        return [text for text, each in self.flag_kinds.items() if each == kind]

    @property
    def cost_usd(self) -> float | None:
        return None if self.unpriced_calls or self.kind == CHAT else self.cost


class Runs(RecordTable[RunRecord]):
    name, record, order = "runs", RunRecord, "created, rowid"

    def between(self, since: float, until: float, **equal: Any) -> list[RunRecord]:
        """The runs that were created in a span of time, newest first."""
        return self.select("created >= ? AND created < ?", (since, until), newest=True, **equal)

    def count_since(self, since: float, **equal: Any) -> int:
        return self.count("created >= ?", (since,), **equal)

    def troubled(self, since: float, **equal: Any) -> list[RunRecord]:
        """The runs since some time that failed, were cut off or are still running, newest first."""
        trouble = "status IN ('failed', 'running') OR ? IN (SELECT value FROM json_each(flag_kinds))"
        return self.select(f"created >= ? AND ({trouble})", (since, FlagKind.CUT_OFF), newest=True, **equal)

    def count_revisions(self, proposal: str, **equal: Any) -> int:
        """How many runs were queued to measure or revise a proposal."""
        return self.count("json_extract(event, '$.proposal') = ?", (proposal,), kind="revision", **equal)

    def with_options(self) -> list[RunRecord]:
        return self.select("options != '{}'")

    def totals(self, workflow: str) -> tuple[Counter[str], float | None]:
        """How many runs of a workflow have each status, and their cost if all of it is known."""
        sql = "SELECT status, count(*), total(cost), sum(unpriced_calls) FROM runs WHERE workflow = ? GROUP BY 1"
        rows = self.db.query(sql, (workflow,))
        cost = None if any(row[3] for row in rows) else sum(row[2] for row in rows)
        return Counter({status: runs for status, runs, *_ in rows}), cost

    def put_finished(self, record: RunRecord, transcript: str, input: str, output: str) -> None:
        """Store a run that took place elsewhere, or a longer version of it."""
        write_text(self.transcript(record.id), transcript)  # first, so that no judge meets a run without it
        with self.db.write():
            self.put(record)
            self.save(record.id, "input", input)
            self.save(record.id, "output", output)

    def save(self, run_id: str, key: str, value: object) -> None:
        """Record a finished step, so that it is not done again after a crash."""
        self.db.execute(
            "INSERT OR REPLACE INTO steps VALUES (?, ?, ?)", (run_id, key, msgspec.json.encode(value))
        )

    def load(self, run_id: str, key: str, kind: type[T]) -> T | None:
        saved = self.db.value("SELECT value FROM steps WHERE run_id = ? AND key = ?", (run_id, key))
        return None if saved is None else msgspec.json.decode(saved, type=kind)

    def forget_steps(self, run_id: str) -> None:
        self.db.execute("DELETE FROM steps WHERE run_id = ? AND key NOT IN ('input', 'output')", (run_id,))

    def input(self, run_id: str) -> str:
        return self.load(run_id, "input", str) or ""

    def output(self, run_id: str) -> str:
        return self.load(run_id, "output", str) or ""

    def folder(self, run_id: str) -> Path:
        """Where a run's transcripts and outputs lie."""
        return self.db.folder / "runs" / run_id

    def transcript(self, run_id: str, iteration: int = 0) -> Path:
        """The transcript of one attempt, or with 0 of the run itself."""
        return self.folder(run_id) / f"{iteration}.log"

    def sealed(self, run_id: str, iteration: int) -> Path:
        """Why the holdout failed on an attempt, which is for the operator alone."""
        return self.folder(run_id) / f"{iteration}.holdout"

    def transcripts(self, run_id: str) -> list[Path]:
        return sorted(self.folder(run_id).glob("*.log"), key=lambda path: int(path.stem))


class Activity(Struct, frozen=True, kw_only=True):
    """A run, or one of its attempts, at work."""

    id: str
    run_id: str
    workflow: str
    iteration: int
    phase: str
    since: float
    measurements: tuple[float, ...] = ()


class Activities(RecordTable[Activity]):
    name, record = "activities", Activity


class Chain(Struct, frozen=True, kw_only=True):
    """The steps of the run with the same id."""

    id: str
    steps: tuple[str, ...]
    runs: tuple[str, ...] = ()  # of the steps that have started
    current: int = 0
    pass_output: bool = False


class ChainTable(RecordTable[Chain]):
    name, record = "chains", Chain
