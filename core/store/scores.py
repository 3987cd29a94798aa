"""The scores of runs, which runs each evaluate workflow has dealt with, and the runs that went wrong."""

import math
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from jumar.core.store.runs import FlagKind, RunRecord, Runs
from jumar.core.store.table import RecordTable
from jumar.core.text import digest

SPAN = "workflow = ? AND time >= ? AND time < ?"


class Breach(Struct, frozen=True):
    rule: str  # of the Objective or the Constraints
    quote: str  # from the transcript


class Scored(Struct, frozen=True, kw_only=True):
    """One judge's scores for one run. An imported one has no evaluator and no versions."""

    id: str
    workflow: str
    run_id: str
    time: float  # when the run began, however much later it was scored
    status: str = ""
    scores: dict[str, float]
    lowest: float
    notes: str = ""
    breaches: tuple[Breach, ...] = ()
    evaluator: str = ""
    criteria: dict[str, str] = {}  # the version of each criterion
    judge: str = ""  # the version of the agent and of its directive
    directives: str = ""  # this and the program are the versions that the run itself had
    program: str = ""

    def scale(self, criterion: str) -> tuple[str, str] | None:
        """What a score was measured with. None, for an imported score, is taken to match any."""
        return (self.criteria[criterion], self.judge) if criterion in self.criteria else None

    def has(self, criterion: str, scale: tuple[str, str] | None) -> bool:
        return criterion in self.scores and (not scale or self.scale(criterion) in (scale, None))


def scored(workflow: str, run_id: str, time: float, scores: dict[str, float], **fields: Any) -> Scored:
    """Its id is a hash of what an export holds, so that importing that again adds nothing."""
    time = round(time, 3)
    id = digest(repr((workflow, run_id, time, sorted(scores.items()))))
    lowest = min(scores.values(), default=1.0)
    return Scored(id=id, workflow=workflow, run_id=run_id, time=time, scores=scores, lowest=lowest, **fields)


class Evaluations(RecordTable[Scored]):
    name, record, order = "evaluations", Scored, "time, id"

    def exist(self, workflow: str) -> bool:
        return self.last(workflow=workflow) is not None

    def between(self, workflow: str, start: float, end: float = math.inf, limit: int = -1) -> list[Scored]:
        """The first ones of a span, oldest first."""
        return self.select(SPAN, (workflow, start, end), limit=limit)

    def latest(self, workflow: str, start: float, end: float) -> float | None:
        return next(
            (each.time for each in self.select(SPAN, (workflow, start, end), newest=True, limit=1)), None
        )

    def number(self, workflow: str, start: float, end: float = math.inf, under: float = math.inf) -> int:
        sql = f"SELECT count(*) FROM evaluations WHERE {SPAN} AND lowest < ?"
        return int(self.db.value(sql, (workflow, start, end, under)))

    def sample(self, workflow: str, start: float, end: float, most: int) -> list[Scored]:
        """Those of a span, oldest first; or about `most` of them, at random, where there are more."""
        total = self.number(workflow, start, end)
        if total <= most:
            return self.between(workflow, start, end)
        # Ids are hashes, so the lowest ones are a fair sample, and the same one each time.
        return self.select(f"{SPAN} AND id < ?", (workflow, start, end, f"{16**16 * most // total:016x}"))

    def worst(self, workflow: str, start: float, under: float, limit: int) -> list[Scored]:
        """Those with a score under `under`, lowest first."""
        ids = f"SELECT rowid FROM evaluations WHERE {SPAN} AND lowest < ? ORDER BY lowest, time DESC LIMIT ?"
        values = (workflow, start, math.inf, under, limit)
        return sorted(self.select(f"rowid IN ({ids})", values), key=lambda each: (each.lowest, -each.time))

    def values(self, workflow: str, start: float, limit: int) -> list[tuple[str, float, dict[str, float]]]:
        """The run, time and scores of the latest ones, oldest first. Far quicker than whole records."""
        sql = f"SELECT run_id, time, scores FROM evaluations WHERE {SPAN} ORDER BY time DESC, id DESC LIMIT ?"
        rows = self.db.query(sql, (workflow, start, math.inf, limit))
        return [(run_id, time, msgspec.json.decode(scores)) for run_id, time, scores in reversed(rows)]


class Judging(Struct, frozen=True, kw_only=True):
    id: str  # EVALUATOR:RUN
    evaluator: str
    done: bool = False  # scored, or left out of the sample
    failures: int = 0


class Judgings(RecordTable[Judging]):
    name, record = "judgings", Judging

    def due(self, evaluator: str, workflow: str, since: float, failures: float) -> list[str]:
        """The ended runs that an evaluator has not dealt with, or failed on fewer times than this."""
        sql = """SELECT id FROM runs WHERE workflow = ? AND created >= ? AND status IN ('finished', 'failed')
            AND NOT EXISTS (SELECT 1 FROM judgings WHERE id = ? || ':' || runs.id AND (done OR failures >= ?))
            ORDER BY created, rowid"""
        return [row[0] for row in self.db.query(sql, (workflow, since, evaluator, failures))]


class FailedRuns(Runs):
    """The runs since some time, of some workflows or with none of all, as the signal reads them."""

    RECENT = "created >= ?1 AND (?2 = '[]' OR workflow IN (SELECT value FROM json_each(?2)))"

    def number(self, since: float, workflows: Sequence[str]) -> int:
        sql = f"SELECT count(*) FROM runs WHERE {self.RECENT}"
        return int(self.db.value(sql, (since, msgspec.json.encode(workflows).decode())))

    def troubled(self, since: float, workflows: Sequence[str]) -> list[RunRecord]:
        """Those that failed, were cut off or are running, newest first."""
        condition = f"{self.RECENT} AND (status IN ('failed', 'running') OR "
        condition += "?3 IN (SELECT value FROM json_each(flag_kinds)))"
        values = (since, msgspec.json.encode(workflows).decode(), FlagKind.CUT_OFF)
        return self.select(condition, values, newest=True)
