"""The search: show the mutator the leader's failures, and keep those of its changes that earn their place."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean as mean
from typing import Protocol

from msgspec import Struct

from jumar.core.errors import StopReason
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.frame import Limits
from jumar.core.store.arena import VariantStatus
from jumar.core.text.units import count
from jumar.core.workflows.arena.changes import Mix
from jumar.core.workflows.arena.guard import fixed
from jumar.core.workflows.arena.lines import leads_in, numbered, unnumbered
from jumar.core.workflows.arena.races import LAP, Individual, Races
from jumar.core.workflows.arena.selection import PLACED, champion_of, finalists, keep
from jumar.core.workflows.arena.shared_runs import PRICE, SharedRuns

BREEDING = 0.75  # of the calls; the rest settle the changes that are still in doubt
SHOWN = 3  # failures that the mutator reads at a time
LOOK = 12  # answers after which fewer failures will do
TRIED = 0.33  # each time that a failure is shown, it counts as so many spreads of the scores better
CALLS_A_VARIANT = 12  # as a rule
LAPS = 10  # of tests, at most, between two calls of the mutator
BAR, LAST_BAR = 0.3, 0.003  # that a test must clear while the calls could also breed, and afterwards
MOST_ANSWERS = 2000  # in one regression, whose work grows with their cube


class Order(Struct, frozen=True):
    """One call of the mutator."""

    number: int
    parent: Individual
    failures: Sequence[Fixture]


class Breeder(Protocol):
    def breed(self, order: Order) -> Individual | None:
        """Return the mutator's child, or None if there is none to try."""

    def refusal(self, text: str) -> str:
        """Return why this text may not run, if it may not."""

    def note(self, individual: Individual) -> None:
        """Record that an individual was born, or that its standing changed."""


def room_for(calls: int, fixtures: int) -> int:
    """Return about how many variants a search can try."""
    return int(calls * BREEDING) // min(CALLS_A_VARIANT, 2 * fixtures)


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
        self.individuals: dict[str, Individual] = {}
        self.leader, *_ = [self._known(each) for each in (*seeds, incumbent)]
        self.shown: Counter[Fixture] = Counter()
        self.bred = self.misses = 0
        self._begin()

    def run(self) -> tuple[list[Individual], StopReason]:
        """Return the survivors, champion first, and why breeding ended."""
        while not (stopped := self._generation()):
            if len(self.runs.credit) > MOST_ANSWERS:
                self._begin()
        # The regression knows nothing of the variants of earlier runs, so they need answers of their own.
        unplaced = [each for each in (self.incumbent, *self.seeds) if each not in self.mixes]
        final = min(LAP * (1 + 3 * len(unplaced)), self.races.limit // 8)
        self.runs.ablate(self.races.left // 2)
        self._settle(final)
        lean = self._pruned()
        self._lead()
        field = finalists([self.leader, self.incumbent, *lean, *unplaced], self._estimated(), self.size)
        champion = champion_of(field, self._final(field))
        self._estimated()
        survivors = keep(champion, field, self.size)
        for each in field:
            self.breeder.note(each)
        return survivors, stopped

    def _begin(self) -> None:
        """Start a regression, in which the leader's text is taken as given."""
        self.runs = SharedRuns(self.races, self.leader.text, self.breeder.refusal)
        self.mixes = {self.leader: Mix()}

    def _generation(self) -> StopReason:
        if stopped := self.limits.reached(self.bred, self.misses):
            return stopped
        parent = self.leader
        if not (failures := self._failures()):
            return StopReason.TARGET if len(parent.answers) == len(self.races.fixtures) else StopReason.BUDGET
        self.shown.update(failures)
        self.bred += 1
        child = self.breeder.breed(Order(self.bred, parent, failures))
        won = child and self._try(child, child.targets or failures)
        self.misses = 0 if won else self.misses + 1
        self._lead(child if won else None)
        return StopReason.NONE

    def _failures(self) -> list[Fixture]:
        """Return failures of the leader. It answers first what it should do worst on, and was rarely bred for."""
        races, credit, leader = self.races, self.runs.credit, self.leader
        expected = dict(zip(races.fixtures, credit.expected(self.mixes[leader]), strict=True))
        waiting = sorted(expected, key=lambda each: expected[each] + TRIED * credit.spread * self.shown[each])
        failures: list[Fixture] = []
        asked = 0
        while asked < len(waiting) and len(failures) < SHOWN and not (failures and asked >= LOOK):
            if races.spent >= races.limit * BREEDING:
                break
            lap = waiting[asked : asked + SHOWN - len(failures)]
            asked += len(lap)
            self.runs.ask([self.mixes[leader]], lap)
            failures += [each for each in lap if each in leader.answers and leader.answers[each].score < 1]
        return failures

    def _try(self, child: Individual, targets: Sequence[Fixture]) -> bool:
        """Test the child's changes among those still in doubt, and return whether any of them is kept."""
        if child.text != self.leader.text and (reason := self.breeder.refusal(child.text)):
            child.status, child.reason, child.lost = VariantStatus.REFUSED, reason, reason
            self.breeder.note(child)
            return False
        before = self.mixes[self.leader]
        mix = self.runs.enter(before, child.text, targets)
        if (text := self.runs.text(mix)) != child.text:  # a change that is made again keeps its first place
            child.text, child.commit = text, None
        if (known := self._known(child)) is self.leader:
            return False
        self.mixes[known] = mix
        self.runs.ask([mix], targets)
        for _ in range(LAPS):
            if not self.runs.test(BAR):
                break
        won = bool((mix ^ before) & (self.runs.leader ^ before))
        known.lost = "" if won else "None of its changes was shown to help."
        known.retire(known.lost or "Only some of its changes were shown to help.")
        self._note(known)
        return won

    def _lead(self, child: Individual | None = None) -> None:
        """Make a variant of the mix that leads now."""
        old = self.leader
        self.leader = self._variant(self.runs.leader, self.individuals[child.text] if child else old)
        if self.leader is not old:
            old.retire("A later variant did better.")
            self.leader.status, self.leader.reason, self.leader.lost = VariantStatus.ALIVE, "", ""
            self._note(old)
            self._note(self.leader)

    def _variant(self, mix: Mix, parent: Individual) -> Individual:
        before, text = self.mixes[parent], self.runs.text(mix)
        steps = {"Drop {} that earned nothing.": before - mix, "Take up {} that did help.": mix - before}
        said = " ".join(form.format(count(len(step), "change")) for form, step in steps.items() if step)
        variant = self._known(Individual(text, (parent,), said))
        self.mixes[variant] = mix
        return variant

    def _settle(self, spare: int) -> None:
        """Test on until little is in doubt, or only so many calls are left."""
        idle = 0
        while idle < 3 and self.races.left >= spare + LAP:
            idle = 0 if self.runs.test(LAST_BAR) else idle + 1

    def _pruned(self) -> list[Individual]:
        """With calls to spare, try the leader without each passage that this search did not write.

        Such a passage goes only if it does harm. The form without those that earn nothing is returned, as a finalist.
        """
        runs, final = self.runs, 3 * min(len(self.races.fixtures), PLACED)
        if self.races.left < 2 * final:
            return []
        whole, cuts = runs.leader, set[int]()
        held, given = unnumbered(runs.text(whole)), unnumbered(runs.text(Mix()))
        for n, passage in enumerate(held):
            if passage in given and not leads_in(passage) and not any(map(fixed, passage.splitlines())):
                cuts |= runs.enter(whole, numbered(held[:n] + held[n + 1 :]), ()) - whole
        self._settle(final)
        self._lead()
        idle = {cut for cut in cuts if runs.credit.worth[cut] > -PRICE * runs.credit.spread}
        mix = runs.changes.possible(runs.leader | idle)
        if mix == runs.leader or self.breeder.refusal(runs.text(mix)):
            return []
        lean = self._variant(mix, self.leader)
        lean.description = f"Prune {count(len(mix - runs.leader), 'passage')} that earned nothing"
        return [lean]

    def _final(self, field: Sequence[Individual]) -> list[Fixture]:
        """Spend what is left on the finalists' own answers, to the same fixtures, and return those."""
        fixtures = self.races.fixtures[:PLACED]
        needy = [each for each in field if each is self.leader or each not in self.mixes]
        rivals = field if self.races.left >= LAP * len(field) else needy
        self.races.ask([(each.text, fixture) for fixture in fixtures for each in rivals])
        return fixtures

    def _estimated(self) -> list[Individual]:
        for each in self.individuals.values():
            self._estimate(each)
        return [each for each in self.mixes if each.answers]

    def _estimate(self, individual: Individual) -> None:
        """A variant's quality is its mean score, with the regression's forecast for each fixture that it skipped."""
        scores = {fixture: answer.score for fixture, answer in individual.answers.items()}
        if individual in self.mixes:
            expected = self.runs.credit.expected(self.mixes[individual]).clip(0, 1).tolist()
            scores = dict(zip(self.races.fixtures, expected, strict=True)) | scores
        individual.quality = mean(scores.values()) if scores else None

    def _note(self, individual: Individual) -> None:
        self._estimate(individual)
        self.breeder.note(individual)

    def _known(self, individual: Individual) -> Individual:
        individual.answers = self.races.answers[individual.text]
        return self.individuals.setdefault(individual.text, individual)
