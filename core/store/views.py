"""Reads for a screen: each takes about the same time, however long the history is."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from jumar.core.store.attempts import Attempt
from jumar.core.store.messages import Event
from jumar.core.store.spend import Spend
from jumar.core.store.store import Store
from jumar.core.store.table import RecordTable, matching

T = TypeVar("T")
PAGE = 100


class Paged(Generic[T]):
    """The rows that a table had when this was made, newest first. They are read a page at a time."""

    def __init__(self, table: RecordTable[Any], condition: str, values: Sequence[object]) -> None:
        # The + keeps SQLite from choosing the rowid over the index that gives the order.
        where = f"{condition} AND +rowid <= {table.db.value(f'SELECT max(rowid) FROM {table.name}') or 0}"
        self._size = table.count(where, values)
        self._page = lru_cache(maxsize=8)(
            lambda page: table.select(where, values, newest=True, limit=PAGE, offset=page * PAGE)
        )

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, part: slice) -> list[T]:
        start, stop, _ = part.indices(self._size)
        rows = [row for page in range(start // PAGE, (stop - 1) // PAGE + 1) for row in self._page(page)]
        return rows[start % PAGE :][: stop - start]


def paged(
    table: RecordTable[Any], needle: str, searched: Sequence[str], **among: Sequence[str]
) -> Paged[Any]:
    """The rows with one of these values, where any is given, that hold `needle` in a `searched` column."""
    condition, values = matching({field: tuple(each) for field, each in among.items() if each})
    if not needle:
        return Paged(table, condition, values)
    words = " || ' ' || ".join(searched)
    return Paged(table, f"{condition} AND instr(lower({words}), lower(?))", [*values, needle])


class RunTotals(Struct, frozen=True):
    runs: int
    failed: int
    spend: Spend


def tally(store: Store, since: float) -> RunTotals:
    sql = """SELECT count(*), total(status = 'failed'), total(cost), total(unpriced_calls)
        FROM runs WHERE created >= ?"""
    runs, failed, cost, unpriced = store.db.query(sql, (since,))[0]
    return RunTotals(runs, int(failed), Spend(cost, int(unpriced)))


def attempts_around(store: Store, workflow: str, id: str, limit: int) -> list[Attempt]:
    """The newest attempts of a workflow, oldest first, or those around an attempt that is older than they are."""
    newest = store.attempts.recent(workflow, limit)
    if not id or any(attempt.id == id for attempt in newest):
        return newest
    here = "workflow = ? AND rowid {} (SELECT rowid FROM attempts WHERE id = ?)"
    before = store.attempts.select(here.format("<"), (workflow, id), newest=True, limit=limit // 2)
    return before[::-1] + store.attempts.select(here.format(">="), (workflow, id), limit=limit - len(before))


def opening(store: Store, run_id: str) -> str:
    """How a run's output begins, unless it is so large that reading it would be felt."""
    sql = """SELECT substr(json_extract(CAST(value AS TEXT), '$'), 1, 200) FROM steps
        WHERE run_id = ? AND key = 'output' AND length(value) < 100000"""
    return str(store.db.value(sql, (run_id,)) or "")


def latest_events(store: Store, types: Sequence[str], limit: int) -> list[Event]:
    """Newest first, from among the last few thousand events."""
    return store.events.select(
        "id > ?", [store.events.newest_id() - 5000], type=tuple(types), newest=True, limit=limit
    )
