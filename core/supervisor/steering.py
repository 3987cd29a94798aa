"""The operator's requests to a search, each with what became of it."""

from msgspec import Struct

from jumar.core.store.attempts import AttemptStatus
from jumar.core.store.steering import RequestStatus, SearchRequest, Verb
from jumar.core.store.store import Store
from jumar.core.text.units import quantity, stamp

__all__ = ["Request", "RequestStatus", "Verb", "request_of"]


class Request(Struct, frozen=True, kw_only=True):
    """Something that the operator has asked of a search, and what became of it."""

    id: str
    workflow: str
    verb: Verb
    text: str
    target: str | None
    created: str | None
    status: RequestStatus
    attempt: str | None  # that took it
    result: AttemptStatus | None  # of that attempt
    outcome: str

    @property
    def title(self) -> str:
        if self.verb != Verb.IDEA:
            return f"{self.verb.title()} {self.target}"
        return f"From {self.target}: {self.text}" if self.target else self.text


def request_of(store: Store, request: SearchRequest) -> Request:
    status, outcome = request.status, request.outcome
    if row := store.attempts.get(request.attempt or ""):
        measured = "" if row.metric is None else f" at {quantity(row.metric, row.unit)}"
        outcome = f"{row.id} {row.status}{measured}. {row.reason}".strip()
        status = status if row.status == AttemptStatus.RUNNING else RequestStatus.DONE
    return Request(
        id=request.id,
        workflow=request.workflow,
        verb=request.verb,
        text=request.text,
        target=request.target,
        created=stamp(request.created),
        status=status,
        attempt=request.attempt,
        result=row.status if row else None,
        outcome=outcome,
    )
