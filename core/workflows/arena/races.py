"""Where variants race: who has answered what, and the calls that are left.

Races only steer the search, so they decide on little. The sealed test is what proves a champion.
"""

import heapq
import itertools
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean as mean

from jumar.core.agents.prices import CHARACTERS_A_TOKEN
from jumar.core.evidence.scores import BettingTest
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.fixtures.evaluator import CaseAnswer
from jumar.core.store.arena import VariantStatus

LAP = 4  # fixtures between two looks at a race
PLACED = 40  # fixtures that tell a finalist's quality well enough
RACE_ALPHA = 0.4


@dataclass(eq=False)
class Individual:
    """A variant, while a search is under way."""

    text: str
    parents: tuple["Individual", ...] = ()
    description: str = ""
    targets: tuple[Fixture, ...] = ()
    commit: str | None = None
    fixed: tuple[Fixture, ...] = ()  # the failures that it did better on
    status: VariantStatus = VariantStatus.ALIVE
    reason: str = ""
    lost: str = ""  # why it did not take its parent's place
    answers: dict[Fixture, CaseAnswer] = field(default_factory=dict)
    random_cases: dict[Fixture, None] = field(
        default_factory=dict
    )  # those drawn by chance, not for a failure
    misses: int = 0  # children that did not beat it

    @property
    def quality(self) -> float | None:
        return (
            mean([self.answers[fixture].score for fixture in self.random_cases])
            if self.random_cases
            else None
        )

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

    def fails(self, fixture: Fixture) -> bool:
        return fixture in self.answers and self.answers[fixture].score < 1

    def retire(self, reason: str) -> None:
        self.status, self.reason = VariantStatus.RETIRED, reason


Answerer = Callable[[Sequence[tuple[str, Fixture]]], list[CaseAnswer]]


class Spent(Exception):
    """The calls that a step needs are not left."""


class Races:
    def __init__(self, fixtures: Sequence[Fixture], answer: Answerer, calls: int, seed: str) -> None:
        self.fixtures = random.Random(seed).sample(fixtures, min(len(fixtures), calls))
        self.limit, self.spent = calls, 0
        self._answer, self._turn = answer, itertools.cycle(self.fixtures)
        self._words = {each: words(each.input) | {f"={each.expected}"} for each in self.fixtures}
        counts = Counter(word for found in self._words.values() for word in found)
        self._rarity = {word: math.log(len(self.fixtures) / times) for word, times in counts.items()}

    @property
    def left(self) -> int:
        return self.limit - self.spent

    def ask(
        self, individuals: Sequence[Individual], fixtures: Sequence[Fixture], *, random_cases: bool = False
    ) -> None:
        """Get, all at once, the answers that are missing."""
        asks = [
            (each, fixture) for fixture in fixtures for each in individuals if fixture not in each.answers
        ]
        if len(asks) > self.left:
            raise Spent
        self.spent += len(asks)
        answers = self._answer([(each.text, fixture) for each, fixture in asks])
        for (each, fixture), answer in zip(asks, answers, strict=True):
            each.answers[fixture] = answer
        for each in individuals if random_cases else ():
            each.random_cases.update(dict.fromkeys(fixtures))

    def gains(
        self, new: Individual, old: Individual, fixtures: Sequence[Fixture], *, random_cases: bool = False
    ) -> list[float]:
        self.ask([new, old], fixtures, random_cases=random_cases)
        return [new.answers[fixture].score - old.answers[fixture].score for fixture in fixtures]

    def draw(self, count: int, skip: Container[Fixture]) -> list[Fixture]:
        """The fixtures whose turn is next."""
        turn = itertools.islice(self._turn, len(self.fixtures))
        return list(itertools.islice((fixture for fixture in turn if fixture not in skip), count))

    def similar(self, fixture: Fixture, skip: Container[Fixture]) -> list[Fixture]:
        """The fixture most like this one. A fix that holds for both is not learnt by heart."""
        return self.nearest(self._words[fixture], [each for each in self.fixtures if each not in skip], 1)

    def nearest(self, wanted: set[str], among: Iterable[Fixture], count: int) -> list[Fixture]:
        def likeness(fixture: Fixture) -> float:
            found = self._words[fixture]
            return math.fsum(self._rarity[word] for word in wanted & found) / math.sqrt(len(found))

        return heapq.nlargest(count, among, key=likeness)

    def race(
        self,
        new: Individual,
        old: Individual,
        length: int,
        lead: Iterable[float] = (),
        skip: Iterable[Fixture] = (),
    ) -> float:
        """How far `new` ends ahead. It runs `length` fixtures unless it is decided, and more while it is close."""
        tally, seen = BettingTest(lead), set(skip)
        ran, lost = 0, False
        while ran < length or (lost and abs(tally.total) < 1 and ran < 3 * length):
            # What the older one has answered already costs one call, not two.
            lap = [fixture for fixture in reversed(old.random_cases) if fixture not in seen][:LAP]
            lap += self.draw(LAP - len(lap), seen.union(lap))
            for gain in self.gains(new, old, lap, random_cases=True):
                tally.add(gain)
                lost |= gain < 0
            seen.update(lap)
            ran += len(lap)
            if not lap or tally.above(0, RACE_ALPHA) or tally.below(0, RACE_ALPHA):
                break
        return tally.total

    def final(self, individuals: Sequence[Individual]) -> list[Individual]:
        """Race them all on the same fixtures, dropping each that falls behind. Returns those still in it."""
        running, ran = list(individuals), set[Fixture]()
        while lap := self.draw(min(LAP, self.left // len(running)), ran):
            for each in () if ran else running:
                each.random_cases.clear()
            self.ask(running, lap, random_cases=True)
            ran.update(lap)
            # Where the calls allow it, even a loser runs long enough for its place on the frontier to be known.
            owed = len(running) * (min(len(self.fixtures), PLACED) - len(ran))
            if not 0 < owed <= self.left // 2:
                best = max(running, key=lambda each: each.quality or 0)
                running = [each for each in running if not _ahead(best, each)]
            if len(running) == 1 and len(ran) >= PLACED:
                break
        return running


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _ahead(best: Individual, other: Individual) -> bool:
    gains = (best.answers[fixture].score - other.answers[fixture].score for fixture in other.random_cases)
    return BettingTest(gains).above(0, RACE_ALPHA / 2)
