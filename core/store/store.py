"""The tables that every part uses. A loop with tables of its own opens them on `store.db`."""

import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from jumar.core.store.attempts import Attempts
from jumar.core.store.database import Database
from jumar.core.store.facts import DISMISSED, PROBLEM, Key
from jumar.core.store.measurements import Measurements
from jumar.core.store.messages import EventLog, RequestTable
from jumar.core.store.proposals import Proposals
from jumar.core.store.runs import Activities, ChainTable, FlagKind, Runs
from jumar.core.store.spend import Calls
from jumar.core.store.steering import SearchRequests
from jumar.core.store.table import RecordTable

T = TypeVar("T")
MAX_FLAGS = 50
Clock = Callable[[], float]


class Store:
    def __init__(self, folder: Path | Database, clock: Clock = time.time) -> None:
        self.now = clock
        self.db = db = folder if isinstance(folder, Database) else Database(folder)
        self.write = db.write
        self.runs, self.activities, self.chains = Runs(db), Activities(db), ChainTable(db)
        self.attempts, self.proposals, self.calls = Attempts(db), Proposals(db), Calls(db)
        self.events, self.requests = EventLog(db), RequestTable(db)
        self.measurements, self.search_requests = Measurements(db), SearchRequests(db)

    def restricted(self, tables: Collection[type[RecordTable[Any]]]) -> "Store":
        """The same store, in which only these tables can be written, and events added."""
        return Store(self.db.restricted([EventLog.name, *(table.name for table in tables)]), self.now)

    def close(self) -> None:
        self.db.close()

    def workflows(self) -> list[str]:
        """Every name that has runs, attempts or scores."""
        # Each name costs one index look-up, however many rows it has.
        hop = """WITH RECURSIVE names(name) AS (SELECT min(workflow) FROM {0} UNION ALL
            SELECT (SELECT min(workflow) FROM {0} WHERE workflow > name) FROM names WHERE name IS NOT NULL)
            SELECT name FROM names WHERE name IS NOT NULL"""
        tables = ("runs", "attempts", "evaluations")
        return sorted({row[0] for table in tables for row in self.db.query(hop.format(table))})

    def forget_before(self, time: float) -> None:
        """Delete older events, and the output of older measurements."""
        with self.write():
            self.db.execute("DELETE FROM events WHERE time < ?", (time,))
            self.db.execute("UPDATE measurements SET output = '' WHERE time < ? AND output != ''", (time,))

    def event(self, type: str, **data: Any) -> None:
        """Call it inside the transaction that changes the state which it tells of."""
        self.events.append(self.now(), type, data)

    def flag(self, run_id: str, text: str, kind: FlagKind | None = None) -> None:
        """Mark a run with something that the operator should know, unless it is marked so already."""
        with self.write():
            run = self.runs.get(run_id)
            if run and text not in run.flags and len(run.flags) < MAX_FLAGS:
                kinds = run.flag_kinds | {text: kind} if kind else run.flag_kinds
                self.runs.change(run_id, flags=(*run.flags, text), flag_kinds=kinds)
                self.event("run.flagged", run=run_id, workflow=run.workflow, text=text, kind=kind)

    def fact(self, key: Key[T]) -> T | None:
        saved = self.encoded_fact(key)
        return None if saved is None else msgspec.json.decode(saved, type=key.type)

    def encoded_fact(self, key: Key[T]) -> bytes | None:
        """A fact as it is stored, which tells whether a large one has changed without decoding it."""
        saved: bytes | None = self.db.value("SELECT value FROM facts WHERE key = ?", (key.name,))
        return saved

    def facts(self, key: Key[T]) -> dict[str, T]:
        """The facts of one kind, by their subjects."""
        prefix = key.of("").name
        rows = self.db.query("SELECT * FROM facts WHERE key >= ? AND key < ?", (prefix, prefix + "\uffff"))
        return {name.removeprefix(prefix): msgspec.json.decode(value, type=key.type) for name, value in rows}

    def set_fact(self, key: Key[T], value: T | None) -> None:
        """With None, the fact is removed."""
        if value is None:
            self.db.execute("DELETE FROM facts WHERE key = ?", (key.name,))
        else:
            self.db.execute("REPLACE INTO facts VALUES (?, ?)", (key.name, msgspec.json.encode(value)))

    def report(self, source: str, problem: str | None) -> None:
        """Note what is wrong with a file or a trigger, or with None that it is right again."""
        if self.fact(PROBLEM.of(source)) != problem:
            with self.write():
                self.set_fact(PROBLEM.of(source), problem)
                if not problem:
                    self.set_fact(DISMISSED.of(source), None)
                self.event("problem" if problem else "problem.solved", source=source, text=problem)
