"""Tickets, what was recorded on them, and what became of their work. All three share the ticket's id."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from jumar.core.interchange.record import Record
from jumar.core.store.database import Database
from jumar.core.store.table import LISTED, RecordTable, json_text


class Ticket(Struct, frozen=True, kw_only=True):
    """One draw, with all that was true when it was made."""

    id: str
    routing: str
    track: str
    version: str
    champion: str
    candidate: str = ""
    experiment: str = ""  # names the exact texts of both prompts; empty where nothing is compared
    share: float = 0  # the candidate's chance
    weights: str = ""  # names the tracks' weights; empty where the track was asked for
    issued: float
    run_id: str | None = None

    def __post_init__(self) -> None:
        """A ticket may come from a file, and the test divides by the chance of each arm."""
        if self.version not in (self.champion, self.candidate) or (
            self.experiment and not 0 < self.share < 1
        ):
            raise ValueError("its version and share are those of no draw")


class Recorded(Struct, frozen=True):
    id: str
    time: float
    record: Record


class MergeState(StrEnum):
    OPEN = "open"
    MERGED = "merged"
    REVERTED = "reverted"
    REJECTED = "rejected"  # at jumar's own gate
    ABANDONED = "abandoned"  # git shows no merge, long after the record


class Merge(Struct, frozen=True, kw_only=True):
    """What became of the pull request or proposal that a record names."""

    id: str
    fate: MergeState = MergeState.OPEN
    noticed: float = 0  # when jumar first saw it merged
    time: float = 0  # when it was merged
    base: str = ""
    commit: str = ""
    survival: float | None = None  # the share of its lines that lasted
    settled: bool = False  # git is no longer asked about it


class Tickets(RecordTable[Ticket]):
    name, record, order = "tickets", Ticket, "issued, rowid"


class Records(RecordTable[Recorded]):
    name, record, order = "records", Recorded, "time, rowid"

    def outside_errors(self) -> list[str]:
        """What agents that jumar did not launch have reported. The errors of the others are with their runs."""
        sql = """SELECT value FROM records JOIN tickets ON tickets.id = records.id, json_each(record, '$.errors')
            WHERE run_id IS NULL ORDER BY time"""
        return [error for (error,) in self.db.query(sql)]


class Merges(RecordTable[Merge]):
    name, record = "merges", Merge


class TicketHistory(Struct, frozen=True):
    """A ticket with all that is known of it."""

    ticket: Ticket
    recorded: Recorded | None
    merge: Merge | None


class TicketStore:
    """The tickets of one routing file."""

    def __init__(self, db: Database, routing: str) -> None:
        self.db, self.routing = db, routing
        self.tickets, self.records, self.merges = Tickets(db), Records(db), Merges(db)

    def work(self, experiment: str = "") -> list[TicketHistory]:
        """All tickets, or those of one experiment, in the order of issue."""
        return self._work("SELECT id FROM tickets WHERE routing = ? AND ? IN ('', experiment)", experiment)

    def scores(self, workflows: Sequence[str]) -> dict[str, float | None]:
        """The mean score of each run of these workflows, by its ticket. It is None until the run is scored."""
        sql = f"""SELECT tickets.id, (SELECT avg(value) FROM evaluations, json_each(scores) WHERE run_id = runs.id)
            FROM tickets CROSS JOIN runs ON runs.id = tickets.run_id
            WHERE routing = ? AND workflow IN {LISTED}"""
        return dict(self.db.query(sql, (self.routing, json_text(workflows))))

    def newest(self) -> list[int]:
        """Numbers that change when a run is recorded, merged or scored."""
        sql = """SELECT (SELECT max(rowid) FROM records), (SELECT max(noticed) FROM merges),
            (SELECT max(rowid) FROM evaluations), (SELECT max(rowid) FROM opinions)"""
        return [int(each or 0) for each in self.db.query(sql)[0]]

    def unsettled(self) -> list[TicketHistory]:
        return self._work(
            "SELECT id FROM merges CROSS JOIN tickets USING (id) WHERE settled = 0 AND routing = ?"
        )

    def recorded_since(self, time: float) -> dict[str, int]:
        """By track."""
        return self._by_track("records", "time > ?", time)

    def merged_since(self, time: float) -> dict[str, int]:
        return self._by_track("merges", "noticed > ?", time)

    def unmerged(self) -> int:
        """How many might yet turn out to be merged."""
        return sum(self._by_track("merges", "settled = 0 AND noticed = ?", 0).values())

    def _by_track(self, table: str, condition: str, value: float) -> dict[str, int]:
        sql = f"""SELECT track, count(*) FROM {table} CROSS JOIN tickets USING (id)
            WHERE {condition} AND routing = ? GROUP BY track"""
        return dict(self.db.query(sql, (value, self.routing)))

    def _work(self, ids: str, *values: str) -> list[TicketHistory]:
        among = (f"id IN ({ids})", (self.routing, *values))
        records = {each.id: each for each in self.records.select(*among)}
        merges = {each.id: each for each in self.merges.select(*among)}
        return [
            TicketHistory(each, records.get(each.id), merges.get(each.id))
            for each in self.tickets.select(*among)
        ]
