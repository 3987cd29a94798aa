"""One run of an arena, from its seeds to its proposal."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.gate.patches import live_commit
from jumar.core.gate.policy import Policy
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.budget import dollars_left
from jumar.core.run.run import Result, Run
from jumar.core.store.arena import Variant, VariantStatus
from jumar.core.store.proposals import Rules
from jumar.core.text import SMALL, normalized, read_text
from jumar.core.text.units import count, has_passed
from jumar.core.workflows.arena.answers import AgentConfig, Answer, Evaluator
from jumar.core.workflows.arena.cases import gather, split
from jumar.core.workflows.arena.guard import Guard
from jumar.core.workflows.arena.mutator import Mutator
from jumar.core.workflows.arena.promotion import FEWEST, promote, remedy
from jumar.core.workflows.arena.search import Order, Search, room_for
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.arena.stable import VariantStore
from jumar.core.workflows.arena.track import Entrant, Track

ArenaRun = Run[ArenaSpec]
RESERVED = 0.3  # of the calls and of the money, at most, for the sealed test


class Start(Struct, frozen=True):
    """What a run begins with. With this and its recorded calls, a resumed run retraces its steps for free."""

    base: str
    incumbent: str
    open: list[Fixture]
    sealed: list[Fixture]
    calls: int  # for the search
    seeds: list[Variant]


def run(run: ArenaRun) -> Result:
    spec, stable = run.spec, VariantStore(run.store, run.name)
    start = run.once("start", Start, lambda: _start(run, stable))
    incumbent = Entrant(start.incumbent, description=f"{spec.prompt_file}, as the operator wrote it")
    seeds = [incumbent if each.text == incumbent.text else Entrant(each.text) for each in start.seeds]
    with Evaluator(run) as examiner:
        keeper = Keeper(run, examiner, stable, start)
        search = Search(
            keeper.track,
            keeper,
            incumbent,
            seeds,
            population=spec.population,
            iterations=spec.iterations,
            patience=spec.give_up_after,
        )
        stable.save(incumbent, run.id)
        survivors, stopped = search.run()
        champion, old = (stable.variants[stable.id(each.text)] for each in (survivors[0], incumbent))
        if champion.id == old.id:
            verdict = f"No variant beat {spec.prompt_file}."
        elif declined := keeper.declined.get(champion.text):
            stable.dethrone(champion, old, declined)
            verdict = f"The best variant, {champion.id}, is not offered again. {declined}"
        else:
            verdict = promote(examiner, stable, champion, old, start.sealed, start.base)
        calls = spec.max_calls - examiner.left
    summary = {"variants": search.bred, "calls": calls}
    return Result(
        f"It took {count(search.bred, 'mutation')} and {count(calls, 'answer')}. {verdict}", summary, stopped
    )


def check(run: ArenaRun) -> Iterator[str]:
    _require_editable(run)
    cases = gather(run.project.root, run.store, run.spec, run.spec.of)
    open, sealed = split(run.store, run.name, run.spec, cases.fixtures)
    yield f"It has {cases.describe()}: {len(open)} open and {len(sealed)} sealed."
    if open:
        yield from _forecast(run.spec, len(open), len(sealed))


class Keeper:
    """Gives the search its answers and its children, and records what becomes of them."""

    def __init__(self, run: ArenaRun, examiner: Evaluator, stable: VariantStore, start: Start) -> None:
        self.run, self.examiner, self.stable, self.calls = run, examiner, stable, start.calls
        self.track = Track(start.open, self._answer, start.calls, run.id)
        self.guard = Guard(start.incumbent, [*start.open, *start.sealed], run.spec.max_chars)
        self.mutator = Mutator(run, stable, self.guard, start.sealed)
        self.declined = run.once("declined", dict[str, str], stable.declined)
        self._told: set[Entrant] = set()

    def breed(self, orders: Sequence[Order]) -> list[Entrant | None]:
        children = self.mutator.children(orders)
        self.track.limit = self.run.once(f"limit:{orders[0].number}", int, self._affordable)
        return children

    def refusal(self, text: str) -> str:
        return self.declined.get(text) or self.guard.refusal(text)

    def note(self, entrant: Entrant) -> None:
        variant = self.stable.save(entrant, self.run.id)
        if entrant.targets and entrant not in self._told:
            self._told.add(entrant)
            outcome = (
                "refused" if entrant.status == VariantStatus.REFUSED else "lost" if entrant.lost else "won"
            )
            self.run.say(
                f"{variant.id} {outcome:<7} {entrant.description}" + f" — {entrant.lost}" * bool(entrant.lost)
            )

    def _answer(self, asks: Sequence[tuple[str, Fixture]]) -> list[Answer]:
        agent = self.run.spec.agent
        return self.examiner.answers([(AgentConfig(agent, text), fixture) for text, fixture in asks], "race")

    def _affordable(self) -> int:
        """The calls that the search may make in all, so that money and time last through the sealed test."""
        run = self.run
        spent = run.store.calls.of_run(run.id)
        left = dollars_left(run.store, run.id, run.spec)
        used = max(spent.cost / (spent.cost + left), spent.unpriced_tokens / run.spec.budget_tokens)
        if limit := run.spec.max_time:
            started, now = run.record.started or 0, run.store.now()
            used = max(used, 1 if has_passed(limit, started, now) else (now - started) / limit)
        affordable = int(self.track.spent / used * (0.95 - RESERVED)) if used else self.calls
        return max(min(affordable, self.calls), self.track.spent)


def _start(run: ArenaRun, stable: VariantStore) -> Start:
    spec = run.spec
    _require_editable(run)
    base = live_commit(run.project, [spec.prompt_file])
    incumbent = normalized(run.git.read(base, run.project.prefix + spec.prompt_file) or "")
    cases = gather(run.project.root, run.store, spec, spec.of)
    open, sealed = split(run.store, run.name, spec, cases.fixtures, keep=True)
    if not open:
        raise InputError(f"There is nothing to breed on, with {cases.describe()}: add rows to `fixtures`.")
    run.say(f"It has {cases.describe()}: {len(open)} open and {len(sealed)} sealed.")
    room, *warnings = _forecast(spec, len(open), len(sealed))
    run.say(room)
    for warning in warnings:
        run.flag(warning)
    seeds = stable.seeds(incumbent, spec.population + 1)
    return Start(base, incumbent, open, sealed, _search_calls(spec, len(sealed)), seeds)


def _require_editable(run: ArenaRun) -> None:
    path = run.spec.prompt_file
    text = read_text(run.project.root / path, SMALL)
    policy = Policy(run.project, run.services.live.config(), Rules(protect=run.spec.protect))
    if reason := policy.closed(path):
        raise InputError(
            f"{path} {reason}, so no champion could be applied: give the arena another `prompt_file`."
        )
    if (run.project.root / path).is_symlink():
        raise InputError(f"{path} is a symbolic link: set `prompt_file` to the file that it points to.")
    if run.spec.max_chars and len(text) > run.spec.max_chars:
        raise InputError(f"{path} has {len(text):,} characters already: raise `max_chars` above that.")


def _search_calls(spec: ArenaSpec, sealed: int) -> int:
    return spec.max_calls - min(2 * sealed, int(spec.max_calls * RESERVED))


def _forecast(spec: ArenaSpec, open: int, sealed: int) -> Iterator[str]:
    """What the calls allow, and then any warnings."""
    calls = _search_calls(spec, sealed)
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
        yield f"A test on {few} can prove nothing: it takes {FEWEST}, so {remedy(testable, sealed)}."
