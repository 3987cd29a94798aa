"""The search: show the mutator the leader's failures, and keep those of its edits that earn their place."""

from collections import Counter
from collections.abc import Sequence

from jumar.core.errors import StopReason
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.frame import Limits
from jumar.core.store.arena import VariantStatus
from jumar.core.workflows.arena.individual import Breeder, Individual, Order
from jumar.core.workflows.arena.races import BREEDING, Races, room_for
from jumar.core.workflows.arena.search.ablation import Ablation
from jumar.core.workflows.arena.search.population import Population
from jumar.core.workflows.arena.search.selection import select

SHOWN = 3  # failures that the mutator reads at a time
LOOK = 14  # answers after which fewer failures will do
TRIED = 0.5  # a failure promises so much less for each time that it was shown
AT_HAND = 1.5  # and so much more if the leader need not answer it first
LAPS = 5  # of tests, at most, after each call of the mutator
BAR = 0.7  # that a test must clear while its calls could also breed
LOW_BAR = 0.1  # and when the mutator repeats itself, which may be because the leader holds a bad edit
STALL = 4  # misses in a row, after which a side line begins
SIDE_STALL = 3  # and ends
MOST_EDITS = 100  # in one regression, whose work grows with their cube


class Evolution:
    def __init__(
        self,
        races: Races,
        breeder: Breeder,
        incumbent: Individual,
        seeds: Sequence[Individual] = (),
        *,
        population: int = 4,
        iterations: int | None = None,
        patience: int = 20,
    ) -> None:
        """`seeds` survived the last run, and the first of them leads."""
        self.races, self.breeder, self.incumbent = races, breeder, incumbent
        self.size, self.limits = population, Limits(iterations, patience)
        self.shown: Counter[Fixture] = Counter()
        self.bred = self.misses = 0
        self.rivals: list[Individual] = []  # losers that mended a failure by changing a line
        self._begin(*seeds, incumbent)

    def run(self) -> tuple[list[Individual], StopReason]:
        """The survivors, champion first, and why breeding ended."""
        races = self.races
        width = min(self.size, max(1, room_for(races.limit, len(races.fixtures)) // 3))
        while not (stopped := self._generation(width)):
            width = 1
            if self.misses >= STALL and self.rivals:
                self._follow_side_line(self.rivals[-1])
            if self.ablation.credit.edits >= MOST_EDITS:
                self._begin(self.population.leader(), self.incumbent)
        return select(self.population, self.incumbent, self.size), stopped

    def _begin(self, first: Individual, *others: Individual) -> None:
        """Start a regression, in which the first one's text is taken as given."""
        self.ablation = Ablation(self.races, first.text, self.breeder.refusal)
        self.population = Population(self.ablation, self.breeder.note, first, others)

    def _follow_side_line(self, first: Individual) -> None:
        """Breed from a loser for as long as that gains, and then let the result challenge the leader."""
        ablation, population, misses = self.ablation, self.population, self.misses
        self._begin(first)
        self.misses = 0
        while self.misses < SIDE_STALL and self.ablation.credit.edits < MOST_EDITS:
            if self._generation(1):
                break
        last = self.population.leader()
        self.population.estimate(last)
        self.ablation, self.population, self.rivals = ablation, population, []
        last = population.adopt(last, (last.quality or 0) - ablation.quality(ablation.leader))
        ablation.lead()
        self._test()
        if population.leader() is last:
            self.misses = 0
        else:
            self.misses += misses
            last.retire("Its side line ended behind the leader.")
            population.note(last)

    def _test(self, bar: float = BAR) -> None:
        for _ in range(LAPS):
            if not self.ablation.test(bar):
                break

    def _generation(self, width: int) -> StopReason:
        """Breed so many siblings at once, and try each on top of those that have won."""
        if stopped := self.limits.reached(self.bred, self.misses):
            return stopped
        if self.races.spent >= self.races.limit * BREEDING:
            return StopReason.BUDGET
        width = min(width, most - self.bred) if (most := self.limits.iterations) else width
        failures, parent = self._failures(SHOWN * width), self.population.leader()
        if not failures:
            return StopReason.TARGET if len(parent.answers) == len(self.races.fixtures) else StopReason.BUDGET
        orders = [
            Order(self.bred + n + 1, parent, failures[n::width]) for n in range(min(width, len(failures)))
        ]
        self.shown.update(failures)
        self.bred += len(orders)
        for order, child in zip(orders, self.breeder.breed(orders), strict=True):
            self.misses = 0 if child and self._wins(child, order) else self.misses + 1
        return StopReason.NONE

    def _failures(self, count: int) -> list[Fixture]:
        """Return failures of the leader. It answers first what it should do worst on, and was rarely bred for."""
        races, ablation, leader = self.races, self.ablation, self.ablation.leader
        answers, start = races.answers[ablation.text(leader)], races.spent
        while True:
            promise = {
                each: (1.05 - score) * TRIED ** self.shown[each] * (AT_HAND if each in answers else 1)
                for each, score in zip(races.fixtures, ablation.credit.expected(leader).tolist(), strict=True)
                if each not in answers or answers[each].score < 1
            }
            wanted = sorted(promise, key=promise.__getitem__, reverse=True)[:count]
            failures = [each for each in wanted if each in answers]
            enough = (failures and races.spent - start >= LOOK) or races.spent >= races.limit * BREEDING
            if failures == wanted or enough:
                return failures
            ablation.ask([leader], wanted)

    def _wins(self, child: Individual, order: Order) -> bool:
        """Test the child's edit among those that are still in doubt, and return whether the leader takes it up."""
        ablation, population = self.ablation, self.population
        if child.text in population:
            self._test(LOW_BAR)
            return False
        if reason := self.breeder.refusal(child.text):
            child.status, child.reason, child.lost = VariantStatus.REFUSED, reason, reason
            self.breeder.note(child)
            return False
        edit, child = population.enter(child, child.targets or order.failures)
        ablation.ask([population.mixes[child]], order.failures)
        before, after = order.parent.answers, child.answers
        mended = any(after[each].score > before[each].score for each in order.failures if each in after)
        if not mended:
            ablation.suspects.add(edit)
        ablation.lead()
        if edit in ablation.leader:
            ablation.check(edit)
        self._test()
        if not (won := edit in ablation.leader):
            child.lost = (
                "It fixed something that it was shown, but was no better on the whole."
                if mended
                else "It fixed none of the failures that it was shown."
            )
            child.retire(child.lost)
            if mended and ablation.edits.all[edit].rewrites:
                self.rivals.append(child)
        population.note(child)
        population.leader()
        return won
