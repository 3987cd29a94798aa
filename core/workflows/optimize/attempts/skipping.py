"""Ending an attempt at the operator's word, while the search goes on."""

from msgspec.structs import replace

from jumar.core.errors import StopReason
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.store.steering import RequestStatus, Verb
from jumar.core.workflows.optimize.search import Search


def take_skips(search: Search) -> None:
    """Stop the worker of each attempt that is to be skipped. The worker then calls `skipped`."""
    for id in [request.id for request in search.requests.waiting(Verb.SKIP)]:
        with search.lock:
            request, shared = search.requests.table[id], search.state.shared
            if request.status != RequestStatus.WAITING:
                continue
            if (
                not (row := search.run.store.attempts.get(request.target or ""))
                or row.status != Status.RUNNING
            ):
                search.requests.close(request, RequestStatus.REFUSED, "The attempt had ended already.")
            elif search.stop_attempt(row.iteration, StopReason.SKIPPED):
                continue
            elif shared and row.iteration in shared.untested:  # it only waits for a run of verify
                skipped(search, row)


def skipped(search: Search, begun: Attempt) -> None:
    """Record an attempt as skipped, unless its verdict came first. The same change may be made again."""
    with search.lock, search.run.store.write():
        row, shared = search.row(begun.iteration), search.state.shared
        if row.status != Status.RUNNING or (shared and row.iteration in shared.chosen):
            return
        if shared:
            shared.untested = [change for change in shared.untested if change != row.iteration]
            shared.settled.add(row.iteration)
        row = replace(row, status=Status.DISCARD, reason="The operator skipped it.", fingerprint="")
        search.record(replace(row, description=row.description or f"Attempt {row.iteration}"))
        for request in search.requests.waiting(Verb.SKIP):
            if request.target == row.id:
                search.requests.close(request, RequestStatus.DONE, f"Skipped {row.id}.")
