"""The search: breed for known failures, retest the fix, race briefly, and end with a final."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from jumar.core.errors import StopReason
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.frame import Limits
from jumar.core.store.arena import VariantStatus, on_frontier
from jumar.core.workflows.arena.lines import crossed
from jumar.core.workflows.arena.races import LAP, Individual, Races, Spent
from jumar.core.workflows.arena.selection import select

BREEDING = 0.7  # of the calls; the rest are for pruning and the final
SHOWN = 3  # failures that the mutator reads at a time
CALLS_A_VARIANT = 12  # as a rule
FAVOUR = 3  # misses that the leader is allowed before others get to breed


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


def room_for(calls: int, fixtures: int) -> int:
    """About how many variants a search can try."""
    return int(calls * BREEDING) // min(CALLS_A_VARIANT, 2 * fixtures)


def _flaky(individual: Individual, fixture: Fixture) -> bool:
    """Whether the variant or one of its three nearest ancestors has passed this fixture."""
    lately = [each for each in individual.ancestry() if fixture in each.answers][:4]
    return any(not each.fails(fixture) for each in lately)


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
        self.races, self.breeder, self.incumbent, self.seeds = races, breeder, incumbent, seeds
        self.size, self.limits = population, Limits(iterations, patience)
        self.population = list(seeds[:population] or [incumbent])
        self.leaders = self.population[:1]  # in turn
        self.individuals = {each.text: each for each in (incumbent, *seeds)}
        self.tries: Counter[Fixture] = Counter()
        self.bred = self.misses = 0
        # Where the calls allow every variant every fixture, there is nothing to gain by guessing.
        thorough = races.left * BREEDING >= len(races.fixtures) * (iterations or 30)
        self.length = len(races.fixtures) if thorough else 0

    @property
    def leader(self) -> Individual:
        return self.leaders[-1]

    def run(self) -> tuple[list[Individual], StopReason]:
        """The survivors, champion first, and why breeding ended."""
        try:
            stopped = self._breed()
        except Spent:
            stopped = StopReason.BUDGET
        # Short races let a line of descent drift downhill, so some earlier leaders get a second chance.
        earlier = [self.leaders[(len(self.leaders) - 1) * quarter // 4] for quarter in (3, 2, 1)]
        raced = [each for each in self.individuals.values() if each.random_cases]
        lean = [each for each in raced if each.lost and on_frontier(each, raced)]
        others = [*earlier, *self.population, *lean[-2:], *self.seeds]
        return select(self.races, self.breeder.note, self.leader, self.incumbent, others, self.size), stopped

    def _breed(self) -> StopReason:
        races = self.races
        width = min(self.size, max(1, room_for(races.limit, len(races.fixtures)) // 3))
        while races.spent < races.limit * BREEDING:
            if stopped := self.limits.reached(self.bred, self.misses):
                return stopped
            parent = min(self.population, key=lambda each: each.misses - FAVOUR * (each is self.leader))
            width = min(width, most - self.bred) if (most := self.limits.iterations) else width
            failures = self._failures(parent, SHOWN * width)
            if failures:
                self._generation(parent, [failures[n::width] for n in range(min(width, len(failures)))])
            else:
                self._lead(parent)
                return StopReason.TARGET
            width = 1
        return StopReason.BUDGET

    def _failures(self, parent: Individual, count: int) -> list[Fixture]:
        """Failures that are worth a try: rarely tried, and better still, failed by the parent's parent too."""
        elder = parent.parents[0] if parent.parents else Individual("")
        looked = 0
        while True:
            failed = sorted(
                filter(parent.fails, parent.answers),
                key=lambda each: (self.tries[each] - 1.5 * elder.fails(each), parent.answers[each].score),
            )
            if sum(self.tries[each] < 2 for each in failed) >= count or (failed and looked >= 3 * LAP):
                return failed[:count]
            suspects = [
                each
                for each in elder.answers
                if elder.fails(each) and each not in parent.answers and self.tries[each] < 2
            ]
            if suspects:
                self.races.ask([parent], suspects[:count])
            elif lap := self.races.draw(LAP, parent.random_cases):
                if self.races.spent >= self.races.limit * BREEDING and not failed:
                    raise Spent
                self.races.ask([parent], lap, random_cases=True)
                looked += LAP
            else:
                return failed[:count]

    def _generation(self, parent: Individual, shown: Sequence[Sequence[Fixture]]) -> None:
        """Siblings are bred at once. When one has won, the next is crossed with it, so both fixes count."""
        orders = [Order(self.bred + n, parent, failures) for n, failures in enumerate(shown, 1)]
        self.bred += len(orders)
        holder = parent
        for order, child in zip(orders, self.breeder.breed(orders), strict=True):
            self.tries.update(order.failures)
            if child and holder is not parent:
                child = self._cross(parent, holder, child)
            if child and self._enter(child) and self._contest(child, parent, holder, order.failures):
                holder, self.misses = child, 0
            else:
                holder.misses += 1
                self.misses += 1

    def _cross(self, parent: Individual, holder: Individual, child: Individual) -> Individual:
        text = crossed(parent.text, holder.text, child.text)
        if not text or text == child.text or any(map(self.breeder.refusal, (child.text, text))):
            return child
        return Individual(text, (holder, parent), child.description, child.targets)

    def _enter(self, child: Individual) -> bool:
        if child.text in self.individuals:
            return False
        self.individuals[child.text] = child
        if reason := self.breeder.refusal(child.text):
            child.status, child.reason, child.lost = VariantStatus.REFUSED, reason, reason
            self.breeder.note(child)
        return not reason

    def _contest(
        self, child: Individual, parent: Individual, holder: Individual, shown: Sequence[Fixture]
    ) -> bool:
        """Whether the child takes the holder's place."""
        fixed, ahead = self._trial(child, parent, holder, shown)
        if ahead > 0:
            self.population[self.population.index(holder)] = child
            holder.retire("Its child did better.")
            self.breeder.note(holder)
        elif fixed:
            self._keep_runner_up(
                child, holder, "It fixed what it aimed at, but lost as much or more elsewhere."
            )
        elif len(child.text) < len(holder.text):
            self._keep_runner_up(child, holder, "It is leaner, but no better.")
        else:
            child.lost = "It fixed none of the failures that it was shown."
            child.retire(child.lost)
        self.breeder.note(child)
        if ahead <= 0:
            return False
        if holder is self.leader or self.races.race(child, self.leader, self.length or 4 * LAP) > 0:
            self._lead(child)
        return True

    def _trial(
        self, child: Individual, parent: Individual, holder: Individual, shown: Sequence[Fixture]
    ) -> tuple[bool, float]:
        """Whether it fixes a failure that it was shown, and how far it ends ahead of the holder."""
        races = self.races
        races.ask([child], shown)
        before = parent.answers | holder.answers
        gains = {each: child.answers[each].score - before[each].score for each in shown}
        child.fixed = fixed = tuple(each for each in shown if gains[each] > 0)
        if not fixed:
            # After a run of misses, aiming is not what works here, so look wider.
            length = self.length or LAP * min(max(self.misses - 3, 0), 8)
            if len(child.text) < len(holder.text):  # a shorter variant may be on the Pareto frontier
                length = max(length, LAP)
            return False, races.race(child, holder, length, skip=shown)
        similar: list[Fixture] = []
        for each in fixed:
            similar += races.similar(each, {*shown, *similar})
        # A failure that is asked again may pass by luck, so a fix counts half, and a flaky one not at all.
        lead = [gains[each] / 2 for each in fixed if not _flaky(parent, each)]
        lead += races.gains(child, holder, similar)
        return True, races.race(child, holder, self.length or LAP, lead, [*shown, *similar])

    def _keep_runner_up(self, child: Individual, holder: Individual, reason: str) -> None:
        """Keep a loser that has something which the winner lacks: it may be the way out of a dead end."""
        child.reason, child.lost, child.misses = reason, reason, 1
        self.population.append(child)
        if len(self.population) > self.size:
            spare = [each for each in self.population if each not in (self.leader, holder)]
            loser = max(spare, key=lambda each: each.misses)
            self.population.remove(loser)
            loser.retire(loser.reason or "Its children did no better.")
            self.breeder.note(loser)

    def _lead(self, individual: Individual) -> None:
        if individual is not self.leader:
            self.leaders.append(individual)
