"""A variant in a search, and how the search asks for its children."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean as mean
from typing import Protocol

from msgspec import Struct

from jumar.core.agents.prices import CHARACTERS_A_TOKEN
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.fixtures.evaluator import CaseAnswer
from jumar.core.store.arena import VariantStatus


@dataclass(eq=False, repr=False)
class Individual:
    """A variant, while a search is under way."""

    text: str
    parents: tuple["Individual", ...] = ()
    description: str = ""
    targets: tuple[Fixture, ...] = ()
    commit: str | None = None
    quality: float | None = None  # its mean score, with an estimate for each fixture that it has not answered
    status: VariantStatus = VariantStatus.ALIVE
    reason: str = ""
    lost: str = ""  # why it did not take its parent's place
    answers: dict[Fixture, CaseAnswer] = field(default_factory=dict)

    @property
    def tokens(self) -> int:
        """What a call costs because of this variant: its text, and a mean answer."""
        said = mean([answer.size for answer in self.answers.values()]) if self.answers else 0
        return math.ceil((len(self.text) + said) / CHARACTERS_A_TOKEN)

    def ancestry(self) -> Iterator["Individual"]:
        """Itself, its parent, and so on."""
        individual: Individual | None = self
        while individual:
            yield individual
            individual = individual.parents[0] if individual.parents else None

    def retire(self, reason: str) -> None:
        self.status, self.reason = VariantStatus.RETIRED, reason


class Order(Struct, frozen=True):
    """One call of the mutator."""

    number: int
    parent: Individual
    failures: Sequence[Fixture]


class Breeder(Protocol):
    def breed(self, orders: Sequence[Order]) -> list[Individual | None]:
        """A child for each order, or None where there is none to try."""

    def refusal(self, text: str) -> str:
        """Why this text may not race, if it may not."""

    def note(self, individual: Individual) -> None:
        """An individual was born, or its standing changed."""
