"""One run of an arena, from its seeds to its proposal."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from jumar.core.errors import InputError, StopReason
from jumar.core.gate.patches import live_commit
from jumar.core.gate.policy import Policy
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.budget import require_budget, share_spent
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.search import frame
from jumar.core.search.fixtures.cases import gather
from jumar.core.search.fixtures.evaluator import CaseAnswer, Evaluator
from jumar.core.search.frame import Candidate, Offer, Withheld
from jumar.core.store.arena import Variant, Variants, VariantStatus
from jumar.core.store.proposals import EditRules, Proposal
from jumar.core.text import SMALL, read_text
from jumar.core.text.units import count, has_passed
from jumar.core.workflows.arena.editing import editing
from jumar.core.workflows.arena.guard import VariantRules
from jumar.core.workflows.arena.individual import Individual, Order
from jumar.core.workflows.arena.mutator import Mutator
from jumar.core.workflows.arena.promotion import FEWEST, promote, remedy
from jumar.core.workflows.arena.prompt_file import PromptFile
from jumar.core.workflows.arena.races import Races, room_for
from jumar.core.workflows.arena.sealed import MOST, SealedSet
from jumar.core.workflows.arena.sections import joined
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.arena.variants import VariantStore

ArenaRun = Run[ArenaSpec]
RESERVED = 0.3  # of the calls and of the money, at most, for the sealed test


class Opening(Struct, frozen=True):
    """What a run begins with. With this and its recorded calls, a resumed run retraces its steps for free."""

    base: str
    incumbent: str
    open: list[Fixture]
    sealed: list[Fixture]
    calls: int  # for the search
    seeds: list[Variant]
    quality: float | None = None  # of the incumbent, as the last run left it


def run(run: ArenaRun) -> Result:
    file, start = PromptFile(run), run.once("start", Opening, lambda: _start(run))
    with Evaluator(run, file.as_sent(start.incumbent)) as evaluator:
        arena = PromptSearch(evaluator, file, start)
        stopped, verdict = frame.search(run, arena)
        bred, calls = arena.bred, run.spec.max_calls - evaluator.left
    verdict = verdict or f"No variant beat {run.spec.label}."
    output = f"It took {count(bred, 'mutation')} and {count(calls, 'answer')}. {verdict}"
    return Result(output, {"variants": bred, "calls": calls}, stopped)


def check(run: ArenaRun) -> Iterator[str]:
    file, text = PromptFile(run), _editable_text(run)
    cases = gather(run.project.root, run.store, run.spec, run.spec.of)
    parts = SealedSet(run, cases.fixtures)
    parts.require_room()
    yield f"It has {cases.describe()}: {len(parts.open)} open and {len(parts.sealed)} sealed."
    if parts.tests:
        yield f"The sealed set has served {len(parts.tests)} of the {MOST} tests that it allows."
    yield from file.described(text)
    yield from Evaluator(run, file.as_sent(text)).described()
    if parts.open:
        yield from _forecast(run.spec, len(parts.open), len(parts.sealed))


class PromptSearch:
    """The strategy of an arena. It gives the evolution its answers and its children, and records them."""

    def __init__(self, evaluator: Evaluator, file: PromptFile, start: Opening) -> None:
        self.run = run = file.run
        self.evaluator, self.file, self.start = evaluator, file, start
        self.variants = variants = VariantStore(run, run.name)
        self.races = Races(start.open, self._answer, start.calls, run.id)
        self.guard = VariantRules(
            start.incumbent, [*start.open, *start.sealed], run.spec.max_chars, file.paths
        )
        self.mutator = Mutator(run, variants, self.guard, start.sealed)
        self.declined = run.once("declined", dict[str, str], variants.declined)
        self.bred = 0
        self._told = {each.text: "" for each in start.seeds}  # the last outcome of each text

    def explore(self) -> StopReason:
        from jumar.core.workflows.arena.search.evolution import Evolution  # it loads numpy

        spec, start = self.run.spec, self.start
        description = f"{spec.label}, as the operator wrote it"
        incumbent = Individual(start.incumbent, description=description, commit=start.base)
        seeds = [incumbent if each.text == incumbent.text else Individual(each.text) for each in start.seeds]
        for seed, variant in zip(seeds, start.seeds, strict=True):
            seed.description, seed.quality, seed.lost = variant.description, variant.quality, variant.lost
        incumbent.quality = start.quality
        evolution = Evolution(
            self.races,
            self,
            incumbent,
            seeds,
            population=spec.population,
            iterations=spec.iterations,
            patience=spec.give_up_after,
        )
        self.variants.save(incumbent, self.run.id)
        survivors, stopped = evolution.run()
        self.bred = evolution.bred
        self.variants.retire_all_but(survivors)
        self.champion, self.incumbent = (
            self.variants.table[self.variants.id(each.text)] for each in (survivors[0], incumbent)
        )
        return stopped

    def best(self) -> Candidate | None:
        champion = self.champion
        if champion.id == self.incumbent.id:
            return None
        if declined := self.declined.get(champion.text):
            raise Withheld(f"The best variant, {champion.id}, is not offered again. {declined}")
        message = f"Promote variant {champion.id} in {self.run.spec.label}"
        return Candidate(self.file.commit(self.start.base, champion.text, message), self.start.base)

    def prove(self, best: Candidate) -> Offer:
        return promote(self.evaluator, self.variants, self.champion, self.incumbent, self.start.sealed, best)

    def settle(self, proposal: Proposal | None, why: str) -> None:
        if proposal:
            self.variants.table.change(self.champion.id, proposal=proposal.id)
        else:
            reason = self.declined.get(self.champion.text, "It failed the sealed test.")
            self.variants.demote(self.champion, self.incumbent, reason)

    def breed(self, orders: Sequence[Order]) -> list[Individual | None]:
        for order in orders:
            self._commit(order.parent)
            self.mutator.evidence.record(order.parent)  # it has answered more since it was noted
        children = self.mutator.children(orders)
        for order, child in zip(orders, children, strict=True):
            if child and child.text in self._told.keys() - {order.parent.text}:
                self._say(child, "known", "It was tried already.")
        self.races.limit = self.run.once(f"limit:{orders[0].number}", int, self._affordable)
        return children

    def refusal(self, text: str) -> str:
        return self.declined.get(text) or self.guard.refusal(text)

    def note(self, individual: Individual) -> None:
        self._commit(individual)
        self.variants.save(individual, self.run.id)
        self.mutator.evidence.record(individual)
        outcome = (
            "refused" if individual.status == VariantStatus.REFUSED else "lost" if individual.lost else "won"
        )
        if individual.targets and self._told.get(individual.text) != outcome:
            self._say(individual, outcome, individual.lost)
        self._told[individual.text] = outcome

    def _say(self, individual: Individual, outcome: str, why: str) -> None:
        said = " — ".join(filter(None, (individual.description, why)))
        self.run.say(f"{self.variants.id(individual.text)} {outcome:<7} {said}")

    def _commit(self, individual: Individual) -> None:
        """Give a commit to a variant that no mutator made: a seed, a mix of edits, or one with lines pruned."""
        if not individual.commit:
            parent = next((each.commit for each in individual.ancestry() if each.commit), self.start.base)
            individual.commit = self.file.commit(
                parent, individual.text, individual.description or "A variant"
            )
            self.run.hold(individual.commit)

    def _answer(self, asks: Sequence[tuple[str, Fixture]]) -> list[CaseAnswer]:
        return self.evaluator.answers([(self.file.as_sent(text), fixture) for text, fixture in asks], "race")

    def _affordable(self) -> int:
        """The calls that the search may make in all, so that money and time last through the sealed test."""
        run = self.run
        require_budget(run.store, run.id, run.spec)
        used = share_spent(run.store, run.id, run.spec)
        if limit := run.spec.max_time:
            started, now = run.record.started or 0, run.store.now()
            used = max(used, 1 if has_passed(limit, started, now) else (now - started) / limit)
        affordable = int(self.races.spent / used * (0.95 - RESERVED)) if used else self.start.calls
        return max(min(affordable, self.start.calls), self.races.spent)


def _start(run: ArenaRun) -> Opening:
    spec, file = run.spec, PromptFile(run)
    _editable_text(run)
    base = live_commit(run.project, spec.paths)
    incumbent = file.text(base)
    cases = gather(run.project.root, run.store, spec, spec.of)
    parts = SealedSet(run, cases.fixtures)
    parts.require_room()
    parts.save()
    open, sealed = parts.open, parts.sealed
    if not open:
        raise InputError(f"There is nothing to breed on, with {cases.describe()}: add rows to `fixtures`.")
    run.say(f"It has {cases.describe()}: {len(open)} open and {len(sealed)} sealed.")
    room, *warnings = _forecast(spec, len(open), len(sealed))
    for line in (*file.described(incumbent), room):
        run.say(line)
    for warning in warnings:
        run.flag(warning)
    variants = VariantStore(run, run.name)
    seeds, known = variants.seeds(incumbent, spec.population + 1), variants.table.get(variants.id(incumbent))
    calls = search_calls(spec, len(sealed))
    return Opening(base, incumbent, open, sealed, calls, seeds, known.quality if known else None)


def _editable_text(run: ArenaRun) -> str:
    """Return the prompt as it is in the checkout, or raise if no champion could take its place."""
    spec, root = run.spec, run.project.root
    text = joined(spec.paths, lambda path: read_text(root / path, SMALL))
    policy = Policy(run.project, run.config(), EditRules(protect=spec.protect))
    for path in spec.paths:
        if reason := policy.closed(path):
            raise InputError(
                f"{path} {reason}, so no champion could be applied: give the arena another `prompt_file`."
            )
        if (root / path).is_symlink():
            raise InputError(f"{path} is a symbolic link: set `prompt_file` to the file that it points to.")
    if spec.max_chars and len(text) > spec.max_chars:
        raise InputError(f"The prompt has {len(text):,} characters already: raise `max_chars` above that.")
    return text


def search_calls(spec: ArenaSpec, sealed: int) -> int:
    return spec.max_calls - min(2 * sealed, int(spec.max_calls * RESERVED))


def _forecast(spec: ArenaSpec, open: int, sealed: int) -> Iterator[str]:
    """What the calls allow, and then any warnings."""
    calls = search_calls(spec, sealed)
    room, testable = room_for(calls, open), (spec.max_calls - calls) // 2
    if not room:
        raise InputError(
            f"The budget of max_calls = {spec.max_calls} is too small to try even one variant: raise it."
        )
    yield f"max_calls = {spec.max_calls} allows about {count(room, 'variant')}, and then the sealed test."
    if room <= 3:
        yield f"The budget allows only about {count(room, 'variant')}: raise `max_calls` for a real search."
    if testable < FEWEST:
        few = count(testable, "sealed fixture")
        yield f"A test on {few} can prove nothing: it takes {FEWEST}, so {remedy(FEWEST, testable, sealed)}."


KIND = Kind(run, check, tables=(Variants,), editing=editing)
