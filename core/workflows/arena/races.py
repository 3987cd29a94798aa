"""Who has answered what, and the calls that are left."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.fixtures.evaluator import CaseAnswer

BREEDING = 0.9  # of the calls; the rest settle the edits that are still in doubt
CALLS_A_VARIANT = 12  # as a rule
MOST_FIXTURES = 1000  # in one search, whose arithmetic grows with their cube


def room_for(calls: int, fixtures: int) -> int:
    """About how many variants a search can try."""
    return int(calls * BREEDING) // min(CALLS_A_VARIANT, 2 * fixtures)


Answerer = Callable[[Sequence[tuple[str, Fixture]]], list[CaseAnswer]]


class Races:
    def __init__(self, fixtures: Sequence[Fixture], answer: Answerer, calls: int, seed: str) -> None:
        self.draw = random.Random(seed)
        self.fixtures = self.draw.sample(fixtures, min(len(fixtures), calls, MOST_FIXTURES))
        self.limit, self.spent, self._answer = calls, 0, answer
        self.answers: dict[str, dict[Fixture, CaseAnswer]] = defaultdict(dict)  # by the variant's text

    @property
    def left(self) -> int:
        return self.limit - self.spent

    def ask(self, asks: Iterable[tuple[str, Fixture]]) -> dict[tuple[str, Fixture], CaseAnswer]:
        """Get and return, all at once, as many of the missing answers as the calls allow."""
        new = [ask for ask in dict.fromkeys(asks) if ask[1] not in self.answers[ask[0]]][: self.left]
        self.spent += len(new)
        found = dict(zip(new, self._answer(new) if new else (), strict=True))
        for (text, fixture), answer in found.items():
            self.answers[text][fixture] = answer
        return found
