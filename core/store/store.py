"""The tables that every part uses. A loop with tables of its own opens them on `store.db`."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from jumar.core.config.parser import Config, parse_config
from jumar.core.errors import InputError
from jumar.core.store.attempts import Attempts
from jumar.core.store.database import Database
from jumar.core.store.messages import Events, Requests
from jumar.core.store.proposals import Proposals
from jumar.core.store.runs import Activities, Chains, Runs
from jumar.core.store.spend import Calls

T = TypeVar("T")
Clock = Callable[[], float]


class Store:
    def __init__(self, folder: Path, clock: Clock = time.time) -> None:
        self.now = clock
        self.db = db = Database(folder)
        self.write = db.write
        self.runs, self.activities, self.chains = Runs(db), Activities(db), Chains(db)
        self.attempts, self.proposals, self.calls = Attempts(db), Proposals(db), Calls(db)
        self.events, self.requests = Events(db), Requests(db)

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

    def event(self, type: str, **data: Any) -> None:
        """Call it inside the transaction that changes the state which it tells of."""
        self.events.append(self.now(), type, data)

    def fact(self, key: str, kind: type[T]) -> T | None:
        """A small piece of state that outlives runs, such as a trigger's next slot."""
        saved = self.db.value("SELECT value FROM facts WHERE key = ?", (key,))
        return None if saved is None else msgspec.json.decode(saved, type=kind)

    def facts(self, prefix: str, kind: type[T]) -> dict[str, T]:
        rows = self.db.query(
            "SELECT key, value FROM facts WHERE key >= ? AND key < ?", (prefix, prefix + "\uffff")
        )
        return {key.removeprefix(prefix): msgspec.json.decode(value, type=kind) for key, value in rows}

    def set_fact(self, key: str, value: object) -> None:
        """None removes it."""
        if value is None:
            self.db.execute("DELETE FROM facts WHERE key = ?", (key,))
        else:
            self.db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (key, msgspec.json.encode(value)))

    def last_good_config(self) -> Config:
        """jumar.toml as an engine last read it without a fault."""
        try:
            return parse_config(self.fact("config", str) or "")
        except InputError:
            return Config()

    def report(self, source: str, problem: str | None) -> None:
        """Note what is wrong with a file or a trigger, or with None that it is right again."""
        if self.fact(f"problem:{source}", str) != problem:
            with self.write():
                self.set_fact(f"problem:{source}", problem)
                self.event("problem" if problem else "problem.solved", source=source, text=problem)
