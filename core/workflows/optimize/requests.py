"""The operator's requests, as a search takes them. An idea or a retest becomes one attempt, even across a kill."""

from msgspec.structs import replace

from jumar.core.store.attempts import Attempt
from jumar.core.store.steering import RequestStatus, SearchRequest, Verb
from jumar.core.text import one_line
from jumar.core.workflows.optimize.state import OptimizeRun

HINTED = ("operator", "chain")  # the triggers whose input is meant for the agent


class Requests:
    def __init__(self, run: OptimizeRun) -> None:
        self.run, self.table = run, run.store.search_requests

    def waiting(self, *verbs: Verb) -> list[SearchRequest]:
        return self.table.waiting(self.run.name, *verbs)

    def of(self, row: Attempt) -> SearchRequest | None:
        return self.table.last(attempt=row.id)

    def take(self, request: SearchRequest, row: Attempt) -> Attempt:
        """Call it in the transaction that stores the row."""
        self.table.change(request.id, status=RequestStatus.TAKEN, attempt=row.id)
        return replace(row, based_on=request.target)

    def close(self, request: SearchRequest, status: RequestStatus, outcome: str) -> None:
        with self.run.store.write():
            self.table.close(request.id, status, outcome)
            self.run.event(f"request.{status}", request=request.id, text=outcome)

    def paragraph(self, row: Attempt) -> str:
        run, parts = self.run, []
        if run.record.trigger in HINTED and (hint := run.input.strip()):
            parts.append(f"# The operator's hint for this run\n{hint}")
        if request := self.of(row):
            lead = "Make this change now, even if something like it has been tried."
            if request.target:
                start = run.store.attempts[request.target]
                lead += f" The files hold attempt {start.iteration} ({one_line(start.description)}): go on from it."
            parts.append(f"# The operator's idea\n{lead}\n\n{request.text}")
        return "\n\n".join(parts)
