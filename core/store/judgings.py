"""Which runs each evaluate workflow has dealt with, and the runs that went wrong."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from jumar.core.store.runs import FlagKind, RunRecord, Runs
from jumar.core.store.table import RecordTable

RESCORE = "rescore"  # in the event of an evaluate run that scores one run again, and holds its id
INTAKE = "chats"  # a run of this kind only takes in other runs, and is no work to score


class Judging(Struct, frozen=True, kw_only=True):
    id: str  # EVALUATOR:RUN
    evaluator: str
    done: bool = False  # scored, or left out of the sample
    failures: int = 0
    finished: float | None = None  # when the run had ended as it was read; a chat may go on later


class Judgings(RecordTable[Judging]):
    name, record = "judgings", Judging

    def due(self, evaluator: str, workflow: str, since: float, failures: float) -> list[str]:
        """The ended runs that an evaluator has not dealt with, or failed on fewer times than this."""
        sql = """SELECT id FROM runs WHERE workflow = ? AND created >= ? AND status IN ('finished', 'failed')
            AND kind != ? AND NOT EXISTS (
                SELECT 1 FROM judgings WHERE id = ? || ':' || runs.id AND (done OR failures >= ?)
                AND NOT coalesce(judgings.finished < runs.finished, 0)
            ) ORDER BY created, rowid"""
        return [row[0] for row in self.db.query(sql, (workflow, since, INTAKE, evaluator, failures))]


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
