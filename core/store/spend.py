"""Every agent call, and running totals by run and by day."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.store.table import RecordTable


class Call(Struct, frozen=True, kw_only=True):
    run_id: str
    workflow: str
    role: str
    agent: str
    model: str
    time: float
    seconds: float
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cost: float | None
    estimated: bool = False  # the agent reported no tokens, so they are counted from the text
    running: bool = False
    id: str = ""

    @property
    def unpriced(self) -> bool:
        """Whether its cost is unknown. A running call that has reported nothing yet is given time."""
        return self.cost is None and not (self.running and self.estimated)


class Spend(Struct, frozen=True):
    cost: float = 0
    unpriced_calls: int = 0
    unpriced_tokens: int = 0


class Total(Struct, frozen=True):
    workflow: str
    role: str
    model: str
    calls: int
    seconds: float
    input_tokens: int
    output_tokens: int
    cost: float
    unpriced_calls: int

    @property
    def cost_usd(self) -> float | None:
        return None if self.unpriced_calls else self.cost


class Earned(Struct, frozen=True):
    """What one agent has done for a search, over all its runs."""

    workflow: str
    agent: str
    attempts: int
    kept: int
    change: float  # of the metric, by its keeps together
    cost_usd: float | None


class Calls(RecordTable[Call]):
    name, record = "calls", Call

    def charge(self, call: Call) -> None:
        """Store a call, in place of what was known of it while it ran."""
        with self.db.write():
            self.withdraw(call.id)
            self.add(call)
            self._count(call, 1)

    def withdraw(self, id: str) -> None:
        """Take a running call out of the store and its totals."""
        with self.db.write():
            for call in self.select("running AND id = ?", (id,)):
                self.db.execute("DELETE FROM calls WHERE running AND id = ?", (id,))
                self._count(call, -1)

    def end_running(self) -> None:
        """Close the calls of an engine that was killed, at what they had last reported."""
        for call in self.select("rowid IN (SELECT rowid FROM calls WHERE running)"):
            self.charge(replace(call, running=False))

    def of_run(self, run_id: str) -> Spend:
        return self._spend("runs", run_id)

    def of_day(self, time: float) -> Spend:
        return self._spend("days", _day(time))

    def totals(self, run_id: str = "") -> list[Total]:
        condition = "run_id = ?" if run_id else "? = ''"
        sql = f"""SELECT workflow, role, model, count(*), sum(seconds), sum(input_tokens), sum(output_tokens),
            total(cost), sum(cost IS NULL) FROM calls
            WHERE {condition} AND NOT (running AND estimated) GROUP BY 1, 2, 3"""
        return [Total(*row) for row in self.db.query(sql, (run_id,))]

    def earnings(self) -> list[Earned]:
        sql = """WITH made AS (
                SELECT run_id, workflow, agent, count(*) AS tries, sum(status = 'keep') AS kept,
                    total(delta) FILTER (WHERE status = 'keep') AS change
                FROM attempts WHERE agent != '' AND status != 'running' GROUP BY 1, 2, 3),
            paid AS (
                SELECT run_id, agent, total(cost) AS cost, sum(cost IS NULL) AS unpriced
                FROM calls WHERE NOT (running AND estimated) GROUP BY 1, 2)
            SELECT workflow, agent, sum(tries), sum(kept), total(change),
                CASE WHEN total(unpriced) = 0 THEN total(cost) END
            FROM made LEFT JOIN paid USING (run_id, agent) GROUP BY 1, 2"""
        return [Earned(*row) for row in self.db.query(sql)]

    def _count(self, call: Call, sign: int) -> None:
        unpriced = sign if call.unpriced else 0
        amounts = (sign * (call.cost or 0), unpriced, unpriced * (call.input_tokens + call.output_tokens))
        add = "cost = cost + ?, unpriced_calls = unpriced_calls + ?, unpriced_tokens = unpriced_tokens + ?"
        self.db.execute(f"UPDATE runs SET {add} WHERE id = ?", (*amounts, call.run_id))
        self.db.execute(
            f"INSERT INTO days VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET {add}",
            (_day(call.time), *amounts, *amounts),
        )

    def _spend(self, table: str, id: str) -> Spend:
        rows = self.db.query(f"SELECT cost, unpriced_calls, unpriced_tokens FROM {table} WHERE id = ?", (id,))
        return Spend(*rows[0]) if rows else Spend()


def _day(time: float) -> str:
    return date.fromtimestamp(time).isoformat()
