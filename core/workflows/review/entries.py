"""Tickets as they are judged: each with its outcome, after git has had its say."""

from collections.abc import Mapping

from msgspec import Struct

from jumar.core.interchange.record import Record
from jumar.core.store.tickets import Merge, MergeState, Ticket, TicketHistory
from jumar.core.workflows.review.router import Router


class JudgedTicket(Struct, frozen=True):
    ticket: Ticket
    record: Record | None = None
    merge: Merge | None = None
    success: bool = False
    has_judge: bool = False  # an evaluate workflow scores the runs of its task
    score: float | None = None  # the mean of its criteria
    recorded: float = 0  # when

    @property
    def outcome(self) -> float | None:
        """What the tests compare, from 0 to 1: 0 for a failure, and otherwise the score, or 1 with no judge."""
        if not self.record or (self.has_judge and self.score is None):
            return None
        return (1 if self.score is None else self.score) if self.success else 0

    @property
    def fate(self) -> MergeState | None:
        return self.merge.fate if self.merge else None

    @property
    def incident(self) -> bool:
        return bool(self.record and self.record.integrity)

    @property
    def corrected(self) -> bool:
        return bool(self.record and self.success != (self.record.outcome == "success"))

    @property
    def complained(self) -> set[str]:
        return {each.file for each in self.record.friction} if self.record else set()

    @property
    def read(self) -> set[str]:
        return {self.ticket.version, *self.record.read, *self.complained} if self.record else set()


def entries(router: Router, experiment: str = "") -> list[JudgedTicket]:
    """Judge all tickets, or an experiment's, in the order of issue, which no outcome can have changed."""
    tickets = router.ticket_store
    merging, scores = tickets.merged_since(0), tickets.scores(router.judged)
    return [_judged(work, work.ticket.track in merging, scores) for work in tickets.work(experiment)]


def _judged(work: TicketHistory, merging: bool, scores: Mapping[str, float | None]) -> JudgedTicket:
    if not work.recorded:
        return JudgedTicket(work.ticket)
    id, success = work.ticket.id, work.recorded.record.outcome == "success"
    state = work.merge.fate if work.merge else MergeState.OPEN
    # Where git has shown no merge at all, as when merges leave no number, a missing one proves nothing.
    if state != MergeState.OPEN and (state != MergeState.ABANDONED or merging):
        success = state == MergeState.MERGED
    record, time = work.recorded.record, work.recorded.time
    return JudgedTicket(work.ticket, record, work.merge, success, id in scores, scores.get(id), time)
