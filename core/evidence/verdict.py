"""What the evidence says. Higher is better everywhere: callers flip the sign of a cost."""

from enum import StrEnum

from msgspec import Struct


class Verdict(StrEnum):
    BETTER = "better"  # proven above the margin
    PROMISING = "promising"  # looks better, unproven
    NO_GAIN = "no gain"  # a gain above the margin is ruled out, or was not seen
    WORSE = "worse"
    UNDECIDED = "undecided"


VERDICTS = {  # as each begins a sentence
    Verdict.BETTER: "Better",
    Verdict.PROMISING: "Promising, but unproven",
    Verdict.NO_GAIN: "No gain",
    Verdict.WORSE: "Worse",
    Verdict.UNDECIDED: "Undecided",
}


class Comparison(Struct, frozen=True):
    """A verdict, with the estimated gain and its interval."""

    verdict: Verdict
    gain: float
    low: float
    high: float
    n: int
    needed: int | None = None  # about how many more observations a decision would take
    value: float | None = None  # the candidate's own level, where that is known

    @property
    def after(self) -> float:
        assert self.value is not None
        return self.value

    @property
    def before(self) -> float:
        return self.after - self.gain

    @property
    def decided(self) -> bool:
        return self.verdict not in (Verdict.PROMISING, Verdict.UNDECIDED)


def decide(gain: float, low: float, high: float, margin: float, worthwhile: float = 0) -> Verdict:
    """Read an interval. A gain that cannot clear the margin by `worthwhile` is no gain."""
    if low > margin:
        return Verdict.BETTER
    if high < min(margin, 0):
        return Verdict.WORSE
    if high <= margin + worthwhile:
        return Verdict.NO_GAIN
    return Verdict.PROMISING if gain > margin else Verdict.UNDECIDED
