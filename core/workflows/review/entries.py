"""Tickets as they are judged: each with its outcome, after git has had its say."""

from msgspec import Struct

from jumar.core.interchange.record import Record
from jumar.core.store.tickets import Merge, MergeState, Ticket, TicketStore


class JudgedTicket(Struct, frozen=True):
    ticket: Ticket
    record: Record | None = None
    recorded: float = 0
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


def entries(book: TicketStore) -> list[JudgedTicket]:
    """In the order of issue, which no outcome can have changed."""
    found = book.work()
    # Where git has shown no merge at all, as when merges leave no number, a missing one proves nothing.
    merging = {work.ticket.track for work in found if work.merge and work.merge.commit}
    judged = []
    for work in found:
        if not work.recorded:
            judged.append(JudgedTicket(work.ticket))
            continue
        success, fate = (
            work.recorded.record.outcome == "success",
            work.merge.fate if work.merge else MergeState.OPEN,
        )
        if fate != MergeState.OPEN and (fate != MergeState.ABANDONED or work.ticket.track in merging):
            success = fate == MergeState.MERGED
        judged.append(
            JudgedTicket(work.ticket, work.recorded.record, work.recorded.time, work.merge, success)
        )
    return judged
