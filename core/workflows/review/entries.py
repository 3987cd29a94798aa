"""Tickets as they are judged: each with its outcome, after git has had its say."""

from msgspec import Struct

from jumar.core.interchange.record import Record
from jumar.core.store.tickets import Merge, MergeState, Ticket, TicketHistory, TicketStore


class JudgedTicket(Struct, frozen=True):
    ticket: Ticket
    record: Record | None = None
    merge: Merge | None = None
    success: bool = False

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


def entries(ticket_store: TicketStore) -> list[JudgedTicket]:
    """Judge the tickets in the order of issue, which no outcome can have changed."""
    found = ticket_store.work()
    # Where git has shown no merge at all, as when merges leave no number, a missing one proves nothing.
    merging = {work.ticket.track for work in found if work.merge and work.merge.commit}
    return [_judged(work, work.ticket.track in merging) for work in found]


def _judged(work: TicketHistory, merging: bool) -> JudgedTicket:
    if not work.recorded:
        return JudgedTicket(work.ticket)
    success = work.recorded.record.outcome == "success"
    state = work.merge.fate if work.merge else MergeState.OPEN
    if state != MergeState.OPEN and (state != MergeState.ABANDONED or merging):
        success = state == MergeState.MERGED
    return JudgedTicket(work.ticket, work.recorded.record, work.merge, success)
