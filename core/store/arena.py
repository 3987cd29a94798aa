"""The variants of arenas, and their paired tests."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from jumar.core.evidence.verdict import Comparison
from jumar.core.store.table import RecordTable


class Side(Struct, frozen=True):
    """How one side of a paired test did."""

    quality: float = 0
    cost_usd: float | None = None  # of an answer


class PairedTest(Struct, frozen=True):
    """A paired test of something new against what is in use."""

    old: Side
    new: Side
    comparison: Comparison
    gains: dict[str, float] = {}  # by fixture id, so that a later run can go on with the same test

    @property
    def saving_usd(self) -> float | None:
        """On one answer."""
        if self.old.cost_usd is None or self.new.cost_usd is None:
            return None
        return self.old.cost_usd - self.new.cost_usd


class VariantStatus(StrEnum):
    CHAMPION = "champion"
    ALIVE = "alive"
    RETIRED = "retired"
    REFUSED = "refused"


LIVING = (VariantStatus.CHAMPION, VariantStatus.ALIVE)


class Variant(Struct, frozen=True, kw_only=True):
    id: str  # equal for equal texts of one arena
    workflow: str
    run_id: str
    created: float
    text: str
    commit: str | None = None  # None for those that release 0.1.0 bred
    parents: tuple[str, ...] = ()  # two for a cross, and none for what the operator wrote
    description: str = ""
    targets: tuple[str, ...] = ()  # the inputs that it was bred to get right
    status: VariantStatus = VariantStatus.ALIVE
    reason: str = ""
    lost: str = ""  # why it did not take its parent's place, as the mutator is reminded
    quality: float | None = None  # on open fixtures
    answers: int = 0  # behind that quality
    tokens: int = 0  # of its text and of a mean answer
    cost_usd: float | None = None  # of an answer
    tested: str = ""  # a digest of what its promotion test depended on
    sealed: PairedTest | None = None
    proposal: str | None = None

    @property
    def rank(self) -> tuple[int, float, int]:
        """A key that sorts the best first."""
        return list(VariantStatus).index(self.status), -(self.quality or 0), self.tokens


class Placed(Protocol):
    @property
    def quality(self) -> float | None: ...

    @property
    def tokens(self) -> int: ...


def on_frontier(one: Placed, others: Iterable[Placed]) -> bool:
    """Whether no other is as good and as lean, and more than that in one of the two."""
    own = (one.quality or 0, -one.tokens)
    places = ((other.quality or 0, -other.tokens) for other in others)
    return not any(place != own and place[0] >= own[0] and place[1] >= own[1] for place in places)


class Variants(RecordTable[Variant]):
    name, record = "variants", Variant
