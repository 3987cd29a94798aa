"""The operator's requests to a search: one queue for each workflow, which outlives its runs."""

from enum import StrEnum, auto

from msgspec import Struct

from jumar.core.store.table import RecordTable

STEERING = "steering"  # the trigger of a run that only carries out drops and retests
CLOSING = "closing"  # a step that a search saves once it starts no more attempts
LIVE = ("iterations", "max_time", "workers", "budget_usd", "budget_tokens")  # options that may change mid-run


class Verb(StrEnum):
    IDEA = auto()
    RETEST = auto()
    DROP = auto()
    SKIP = auto()


class RequestStatus(StrEnum):
    WAITING = auto()
    TAKEN = auto()  # by an attempt, whose row says what became of it; or a drop that is all but done
    DONE = auto()
    REFUSED = auto()
    WITHDRAWN = auto()


class SearchRequest(Struct, frozen=True, kw_only=True):
    id: str
    workflow: str
    verb: Verb
    text: str = ""  # of an idea
    target: str | None = None  # the attempt to start from, retest, drop or skip
    created: float
    status: RequestStatus = RequestStatus.WAITING
    attempt: str | None = None  # that took it
    outcome: str = ""  # of one that no attempt took


class SearchRequests(RecordTable[SearchRequest]):
    name, record = "search_requests", SearchRequest

    def waiting(self, workflow: str, *verbs: Verb) -> list[SearchRequest]:
        """Oldest first."""
        return self.find(workflow=workflow, status=RequestStatus.WAITING, verb=verbs or tuple(Verb))

    def give_back(self, attempt: str) -> None:
        """Let the request that an attempt took wait again, as the attempt never happened."""
        for request in self.find(attempt=attempt):
            self.change(request.id, status=RequestStatus.WAITING, attempt=None)

    def close(self, id: str, status: RequestStatus, outcome: str) -> None:
        self.change(id, status=status, outcome=outcome)
