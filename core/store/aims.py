"""What a proposal should move, and what its follow-up found."""

from enum import StrEnum
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.text.units import DAY, count


class Impact(StrEnum):
    HELPED = "helped"
    NO_CHANGE = "no change"
    HURT = "hurt"
    INCONCLUSIVE = "inconclusive"


IMPACTS = {Verdict.BETTER: Impact.HELPED, Verdict.WORSE: Impact.HURT, Verdict.NO_GAIN: Impact.NO_CHANGE}


class Finding(Struct, frozen=True):
    """What follow-up found."""

    outcome: Impact
    text: str
    time: float = 0  # when it was found; 0 if it was known before the approval

    @classmethod
    def of(cls, comparison: Comparison, text: str, unit: str) -> "Finding":
        """The verdict of a comparison, in the words of follow-up. `unit` is what it was observed in."""
        if comparison.verdict in IMPACTS:
            return cls(IMPACTS[comparison.verdict], text)
        more = f" About {count(comparison.needed, f'more {unit}')} would decide." if comparison.needed else ""
        return cls(Impact.INCONCLUSIVE, text + more)


class Aim(Struct, frozen=True):
    """What a change should move. Each `kind` has a follow-up that reads it."""

    kind: ClassVar[str]


class ScoresAim(Aim, frozen=True):
    """The judge's scores of the runs that a program guides, or of some workflows, or both."""

    kind: ClassVar[str] = "scores"

    program: str = ""
    workflows: tuple[str, ...] = ()
    criteria: tuple[str, ...] = ()  # those that should rise; all, if none is named
    period: float = 7 * DAY
    window: float = 30 * DAY


class Measure(Struct, frozen=True, kw_only=True):
    """An aim as it is stored, so that one from a newer jumar can still be read."""

    kind: str
    data: dict[str, Any] = {}
    known: Finding | None = None  # holds already, if the change lands exactly as it was measured
    is_proven: bool = False  # on fixtures, which does not spare it the follow-up

    @classmethod
    def of(cls, aim: Aim, known: Finding | None = None, *, is_proven: bool = False) -> "Measure":
        return cls(kind=aim.kind, data=msgspec.to_builtins(aim), known=known, is_proven=is_proven)

    def untested(self) -> "Measure":
        """The same aim, for a diff that has changed."""
        return Measure(kind=self.kind, data=self.data)
