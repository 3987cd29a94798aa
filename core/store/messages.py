"""What passes between the engine and the clients: requests one way, and events the other."""

from typing import Any, Literal

from msgspec import Struct

from jumar.core.store.landings import Destination
from jumar.core.store.steering import Verb
from jumar.core.store.table import RecordTable, json_text


class StartRun(Struct, frozen=True, tag=True):
    workflow: str
    options: dict[str, Any] = {}
    input: str = ""
    kind: str = ""  # for a run of jumar's own, which no workflow describes
    event: dict[str, str] = {}  # what the run is about, as a trigger would say


class StartComparison(Struct, frozen=True, tag=True):
    workflow: str
    a: str
    b: str  # empty for the working tree


class Control(Struct, frozen=True, tag=True):
    """`target` is a workflow or a run; without one, the whole project is meant."""

    verb: Literal["pause", "resume", "stop"]
    target: str = ""


class Steer(Struct, frozen=True, tag=True):
    """A request to a search. `target` is an attempt."""

    verb: Verb
    workflow: str
    text: str = ""
    target: str = ""


class SetLimits(Struct, frozen=True, tag=True):
    run_id: str
    options: dict[str, Any]


class WithdrawRequest(Struct, frozen=True, tag=True):
    id: str


class StartChain(Struct, frozen=True, tag=True):
    steps: tuple[str, ...]
    pass_output: bool


class RerunChain(Struct, frozen=True, tag=True):
    id: str
    index: int | None = None  # None: from the step at which it ended


class Decide(Struct, frozen=True, tag=True):
    verb: Literal["approve", "reject", "undo", "edit", "pick", "revise"]
    id: str
    text: str = ""  # the reason for a rejection, the edited diff, or the note for a revision
    commits: tuple[str, ...] = ()  # those to pick, to reject or to revise, as the operator named them
    to: Destination | None = None  # of an approval, if not as `land` says
    agent: str = ""  # that revises, if not the workflow's


class SyncFiles(Struct, frozen=True, tag=True):
    pass


RunAction = (
    StartRun | StartComparison | Control | Steer | SetLimits | WithdrawRequest | StartChain | RerunChain
)
Action = RunAction | Decide | SyncFiles


class EngineAnswer(Struct, frozen=True):
    id: str = ""
    error: str = ""
    exit_code: int = 0


class EngineRequest(Struct, frozen=True):
    id: str
    time: float
    action: Action
    answer: EngineAnswer | None = None


class RequestTable(RecordTable[EngineRequest]):
    name, record = "requests", EngineRequest


class Event(Struct, frozen=True):
    id: int
    time: float
    type: str
    data: dict[str, Any]


class EventLog(RecordTable[Event]):
    name, record = "events", Event

    def append(self, time: float, type: str, data: dict[str, Any]) -> None:
        self.db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?)", (time, type, json_text(data)))

    def after(self, id: int, limit: int = 1000) -> list[Event]:
        return self.select("id > ?", (id,), limit=limit)

    def of_types(self, types: tuple[str, ...], after: int, until: int) -> list[Event]:
        return self.select("id > ? AND id <= ?", (after, until), type=types)

    def newest_id(self) -> int:
        return int(self.db.value("SELECT max(id) FROM events") or 0)
