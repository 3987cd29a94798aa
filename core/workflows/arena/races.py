"""The variants of a search under way: which has answered what, and the calls that are left."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean as mean

from jumar.core.agents.prices import CHARACTERS_A_TOKEN
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.evaluator import CaseAnswer
from jumar.core.store.arena import VariantStatus

LAP = 4  # answers that are asked for at once
MOST_FIXTURES = 1000  # that one search draws on


@dataclass(eq=False)
class Individual:
    """A variant, while a search is under way."""

    text: str
    parents: tuple["Individual", ...] = ()
    description: str = ""
    targets: tuple[Fixture, ...] = ()
    commit: str | None = None
    status: VariantStatus = VariantStatus.ALIVE
    reason: str = ""
    lost: str = ""  # why none of its changes was kept
    answers: dict[Fixture, CaseAnswer] = field(default_factory=dict)
    quality: float | None = None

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


Answerer = Callable[[Sequence[tuple[str, Fixture]]], list[CaseAnswer]]


class Races:
    def __init__(self, fixtures: Sequence[Fixture], answer: Answerer, calls: int, seed: str) -> None:
        self.draw = random.Random(seed)  # seeded, so that a resumed run asks for the same answers
        self.fixtures = self.draw.sample(fixtures, min(len(fixtures), calls, MOST_FIXTURES))
        self.limit, self.spent = calls, 0
        self.answers: dict[str, dict[Fixture, CaseAnswer]] = defaultdict(dict)  # by the prompt's text
        self._answer = answer

    @property
    def left(self) -> int:
        return self.limit - self.spent

    def ask(self, asks: Sequence[tuple[str, Fixture]]) -> None:
        """Get the answers that are missing, all at once, as far as the calls go."""
        missing = [(text, each) for text, each in dict.fromkeys(asks) if each not in self.answers[text]]
        missing = missing[: self.left]
        self.spent += len(missing)
        for (text, fixture), answer in zip(missing, self._answer(missing), strict=True):
            self.answers[text][fixture] = answer
