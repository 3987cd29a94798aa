"""The measure that a change, or a recommendation, should move."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from jumar.core.store.aims import Aim
from jumar.core.workflows.review.entries import JudgedTicket


class Target(Aim, frozen=True):
    kind: ClassVar[str] = "outcomes"

    routing: str
    what: Literal["success", "integrity", "friction"]
    subject: str = ""  # a track, or for friction a file; empty for all runs

    def __str__(self) -> str:
        return f"{self.what} of {self.subject or 'all runs'}"

    def around(self, time: float, judged: Iterable[JudgedTicket]) -> tuple[list[float], list[float]]:
        """The runs that began before this time and those after it: from 0 for a bad one to 1 for a good one."""
        before: list[float] = []
        after: list[float] = []
        for entry in judged:
            if entry.record and (good := self._good(entry)) is not None:
                (before if entry.ticket.issued < time else after).append(float(good))
        return before, after

    def _good(self, entry: JudgedTicket) -> float | None:
        if self.what == "friction" and self.subject:
            return self.subject not in entry.complained if self.subject in entry.read else None
        # A candidate's runs belong to its experiment.
        if self.subject not in ("", entry.ticket.track) or entry.ticket.version != entry.ticket.champion:
            return None
        good = {"success": entry.outcome, "integrity": not entry.incident, "friction": not entry.complained}
        return good[self.what]
