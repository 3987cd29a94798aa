"""The measure that a change, or a recommendation, should move."""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import Struct

from jumar.core.store.proposals import Measure, Proposal
from jumar.core.workflows.review.entries import Entry

KIND = "outcomes"


class Target(Struct, frozen=True):
    routing: str
    what: Literal["success", "integrity", "friction"]
    subject: str = ""  # a track, or for friction a file; empty for all runs

    @classmethod
    def of(cls, proposal: Proposal) -> "Target | None":
        measure = proposal.measure
        return msgspec.convert(measure.data, cls) if measure and measure.kind == KIND else None

    @property
    def measure(self) -> Measure:
        return Measure(kind=KIND, data=msgspec.to_builtins(self))

    def __str__(self) -> str:
        return f"{self.what} of {self.subject or 'all runs'}"

    def around(self, time: float, judged: Iterable[Entry]) -> tuple[list[float], list[float]]:
        """The runs that began before this time and those after it: 1 for a good one, 0 for a bad one."""
        before: list[float] = []
        after: list[float] = []
        for entry in judged:
            if entry.record and (good := self._good(entry)) is not None:
                (before if entry.ticket.issued < time else after).append(float(good))
        return before, after

    def _good(self, entry: Entry) -> bool | None:
        if self.what == "friction" and self.subject:
            return self.subject not in entry.complained if self.subject in entry.read else None
        # A candidate's runs belong to its experiment.
        if self.subject not in ("", entry.ticket.track) or entry.ticket.version != entry.ticket.champion:
            return None
        good = {"success": entry.success, "integrity": not entry.incident, "friction": not entry.complained}
        return good[self.what]
