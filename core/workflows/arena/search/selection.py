"""The end of a search: settle what is in doubt, prune the leader, and keep the frontier of quality against cost."""

from collections.abc import Sequence

from jumar.core.store.arena import VariantStatus, on_frontier
from jumar.core.text.units import count
from jumar.core.workflows.arena.guard import fixed
from jumar.core.workflows.arena.individual import Individual
from jumar.core.workflows.arena.lines import added, without
from jumar.core.workflows.arena.search.population import Population

FINALISTS = 3  # that the calls must allow, before any go to pruning
PLACED = 40  # fixtures that tell a finalist's quality well enough
COVERING = 4  # fixtures that a line is tried on, before it is pruned


def select(population: Population, incumbent: Individual, size: int) -> list[Individual]:
    """Return the survivors, champion first."""
    ablation, races = population.ablation, population.ablation.races
    final = min(len(races.fixtures), PLACED)
    ablation.settle(races.left // 2 if races.left >= 2 * FINALISTS * final else 0)
    slim = lean = leader = population.leader()
    if races.left >= FINALISTS * final:
        # A line that rewords one of the operator's is the operator's.
        bred = [] if _dropped(leader, incumbent) else added(incumbent.text, leader.text)
        slim = _pruned(population, leader, bred)
        lean = _pruned(population, slim, added("", slim.text))
    for each in population.mixes:
        population.estimate(each)
    measured = sorted((each for each in population.mixes if each.answers), key=_rank)
    frontier = [each for each in measured if on_frontier(each, measured)]
    field = list(
        dict.fromkeys([leader, incumbent, slim, lean, *frontier, *measured[:size], *population.given])
    )
    champion = _final(population, field[: races.left // final], FINALISTS * final, incumbent) or leader
    rest = sorted((each for each in field if each is not champion and each.quality is not None), key=_rank)
    frontier = [each for each in rest if on_frontier(each, [champion, *rest])]
    survivors = list(dict.fromkeys([champion, *frontier, *rest]))[: size + 1]
    for each in field:
        if each in survivors:
            each.status = VariantStatus.CHAMPION if each is champion else VariantStatus.ALIVE
            each.reason = ""
        else:
            each.retire(each.reason or "Another is as good and as lean.")
        population.note(each)
    return survivors


def _final(
    population: Population, finalists: Sequence[Individual], most: int, incumbent: Individual
) -> Individual | None:
    """Spend the calls that are left on the same fixtures for all, and return the winner. The first one leads."""
    if not finalists:
        return None
    ablation, mixes, leader = population.ablation, population.mixes, finalists[0]
    affordable = min(ablation.races.left // len(finalists), most)
    ablation.ask([mixes[each] for each in finalists], ablation.races.fixtures[:affordable])
    for each in finalists:
        population.estimate(each)

    def may_win(each: Individual) -> bool:
        """Noise must not take out a line of the operator's that the leader has."""
        keeps_them = _dropped(each, incumbent) <= _dropped(leader, incumbent)
        return keeps_them or ablation.beats(mixes[each], mixes[leader])

    def standing(each: Individual) -> tuple[float, bool, int]:
        return -round(each.quality or 0, 6), each is not incumbent, len(each.text)

    return min(filter(may_win, finalists), key=standing)


def _dropped(individual: Individual, incumbent: Individual) -> set[str]:
    return set(added(individual.text, incumbent.text))


def _rank(individual: Individual) -> tuple[float, int]:
    return -(individual.quality or 0), individual.tokens


def _pruned(population: Population, whole: Individual, lines: Sequence[str]) -> Individual:
    """Return `whole` less each of these lines that is not missed on the fixtures most like it."""
    ablation, races = population.ablation, population.ablation.races
    start = slim = population.mixes[whole]
    spare = races.left * 3 // 4
    for line in sorted((line for line in lines if not fixed(line)), key=len, reverse=True):
        if races.left < spare + 2 * COVERING:
            break
        alike = (races.fixtures[n] for n in ablation.likeness.ranked(line))
        passed = (each for each in alike if ablation.score(start, each) != 0)
        covering = list(dict.fromkeys([*ablation.targets.get(line, ()), *passed]))[:COVERING]
        cut = slim | {ablation.enter(slim, without(ablation.text(slim), line))}
        if ablation.allowed(cut):
            ablation.ask([start, cut], covering)
            if all(
                (ablation.score(cut, each) or 0) >= (ablation.score(start, each) or 0) for each in covering
            ):
                slim = cut
    return population.derive(slim, whole, f"Prune {count(len(slim - start), 'line')} that earned nothing")
