"""What a replay found. It is stored with the patch that it is about."""

from enum import StrEnum

from msgspec import Struct

from jumar.core.evidence.replay import Change
from jumar.core.evidence.verdict import Comparison, Verdict


class Ending(StrEnum):
    """Why a replay took no more pairs."""

    DECIDED = "decided"
    PAIRS = "pairs"
    INPUTS = "inputs"
    BUDGET = "budget"
    ERROR = "error"


class Example(Struct, frozen=True, kw_only=True):
    """One pair, in excerpts."""

    run_id: str  # the past run whose input it had
    input: str
    old: str
    new: str
    before: float
    after: float
    notes: str  # the judge's, which call the two A and B
    new_first: bool


class Replay(Struct, frozen=True, kw_only=True):
    """A task's runs at the commit `tip` against those at `base`."""

    task: str
    base: str
    tip: str
    alpha: float  # the error of each end of each interval
    quality: Comparison
    is_cheaper: bool = False  # and no worse
    cost: Change | None = None  # None if the cost of a run is unknown
    time: Change | None = None
    criteria: dict[str, tuple[float, float]] = {}  # the mean scores, old and new
    failures: tuple[int, int] = (0, 0)  # pairs in which only the old text failed, and only the new
    left_out: int = 0  # pairs that say nothing: both runs failed, or the judge did
    inputs: int = 0  # different ones
    spent: float | None = None
    ending: Ending
    error: str = ""
    examples: tuple[Example, ...] = ()

    @property
    def is_gain(self) -> bool:
        return self.quality.verdict == Verdict.BETTER or self.is_cheaper

    @property
    def is_harmful(self) -> bool:
        return self.quality.verdict == Verdict.WORSE
