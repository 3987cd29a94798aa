"""An arena's sealed set, and the error that its tests may spend over all nights."""

from collections.abc import Sequence

from jumar.core.errors import InputError
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.run import Run
from jumar.core.search.fixtures.cases import SEALED, split
from jumar.core.search.fixtures.paired import ALPHA
from jumar.core.store.arena import Variants
from jumar.core.store.facts import Key
from jumar.core.text.units import count
from jumar.core.workflows.arena.spec import ArenaSpec

TESTS = Key("sealed-tests", list[str])  # by arena: what each test on its sealed set compared, in order
MOST = 20  # tests on one set. Each verdict steers later nights, so a set slowly stops being unseen.
RENEWAL = 20  # new inputs that a set which is used up is replaced by, at least


def alpha_of(number: int) -> float:
    """The nth test gets 1/n² of the error, so that all of them together stay under 8%."""
    return ALPHA / number**2


class SealedSet:
    def __init__(self, run: Run[ArenaSpec], fixtures: Sequence[Fixture]) -> None:
        """Place any new fixtures, which `save` makes final. Once the set is used up, they replace it."""
        self.run, self.sides = run, run.recall(SEALED, run.name) or {}
        self.tests = run.recall(TESTS, run.name)
        if self.tests is None:  # release 0.1 kept no count, but each variant has its last test
            variants = Variants(run.store.db).find(workflow=run.name)
            self.tests = [each.id for each in variants if each.sealed][: MOST // 2]
        before = dict(self.sides)
        self.open, self.sealed = split(self.sides, run.spec.sealed, fixtures)
        self.lacking = 0
        if len(self.tests) >= MOST:
            opened = dict.fromkeys(before, False)
            renewed = split(opened, run.spec.sealed, fixtures)
            needed = max(min(RENEWAL, sum(before.values()), len(self.sealed)), 1)
            self.lacking = max(needed - len(renewed[1]), 0)
            self.sides = before if self.lacking else opened
            if not self.lacking:
                self.tests, (self.open, self.sealed) = [], renewed

    def require_room(self) -> None:
        if self.lacking:
            raise InputError(
                f"The sealed set is used up, after {MOST} tests: add at least {count(self.lacking, 'new fixture')}. "
                "The new ones are then sealed, and the old ones are opened to the search."
            )

    def save(self) -> None:
        with self.run.store.write():
            self.run.remember(SEALED, self.run.name, self.sides)
            self.run.remember(TESTS, self.run.name, self.tests)


def book(run: Run[ArenaSpec], pair: str, *, again: bool = False) -> int:
    """Return the number of a test of this pair of prompts. It is a new one, unless the last is taken up `again`."""

    def number() -> int:
        tests = run.recall(TESTS, run.name) or []
        if again and pair in tests:
            return len(tests) - tests[::-1].index(pair)
        run.remember(TESTS, run.name, [*tests, pair])
        return len(tests) + 1

    with run.store.write():  # the count and the run's memory of it, or neither
        booked = run.once(f"test:{pair}", int, number)
    if booked >= MOST:
        run.flag(standing(booked))
    return booked


def standing(number: int) -> str:
    left = "Add new fixtures before the next run." if number >= MOST else ""
    return f"This is test {number} of the {MOST} that one sealed set allows. {left}".strip()
