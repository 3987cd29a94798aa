"""Which runs each evaluate workflow has dealt with."""

from msgspec import Struct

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
