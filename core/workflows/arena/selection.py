"""The end of a search: prune the leader, hold the final, and keep the frontier of quality against cost."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from jumar.core.interchange.fixtures import Fixture
from jumar.core.store.arena import VariantStatus, on_frontier
from jumar.core.text.units import count
from jumar.core.workflows.arena.guard import PLACEHOLDER
from jumar.core.workflows.arena.lines import added, inserted, without
from jumar.core.workflows.arena.races import LAP, Individual, Races, Spent, words


def select(
    races: Races,
    note: Callable[[Individual], None],
    leader: Individual,
    incumbent: Individual,
    others: Sequence[Individual],
    size: int,
) -> list[Individual]:
    """The survivors, champion first."""
    bred = inserted(incumbent.text, leader.text)
    slim = _pruned(races, leader, bred, 0.4)
    lean = _pruned(races, slim, [line for line in added("", slim.text) if line not in bred], 0.2)
    individuals: dict[str, Individual] = {}
    for each in (incumbent, leader, *others, slim, lean):
        individuals.setdefault(each.text, each)
    field = list(dict.fromkeys(individuals[each.text] for each in (leader, slim, incumbent, lean, *others)))
    places = max(3, races.left // min(6 * LAP, len(races.fixtures)))
    finalists = field[:places]
    running = races.final(finalists)
    level = (
        len({tuple(each.random_cases) for each in running}) == 1
    )  # false if no calls were left for a final
    champion = _winner(running, incumbent) if level else leader
    rest = sorted((each for each in finalists if each is not champion and each.random_cases), key=_rank)
    frontier = [each for each in rest if on_frontier(each, [champion, *rest])]
    survivors = list(dict.fromkeys([champion, *frontier, *(each for each in rest if each in running)]))
    survivors = survivors[: size + 1]
    for each in field:
        if each in survivors:
            each.status = VariantStatus.CHAMPION if each is champion else VariantStatus.ALIVE
            each.reason = ""
        else:
            each.retire(each.reason or "Another is as good and as lean.")
        note(each)
    return survivors


def _rank(individual: Individual) -> tuple[float, int]:
    return -(individual.quality or 0), individual.tokens


def _winner(running: Sequence[Individual], incumbent: Individual) -> Individual:
    """The incumbent unless it is beaten, and otherwise the shortest that the best cannot be told from."""

    def dropped(each: Individual) -> int:
        # The fixtures may not cover all that the operator asked for, so no tie drops the operator's lines.
        return len(added(each.text, incumbent.text))

    best = min(running, key=lambda each: (_rank(each)[0], each is not incumbent, dropped(each)))
    if best is incumbent:
        return best
    others = (each for each in running if each is not incumbent and dropped(each) <= dropped(best))
    return min((each for each in others if _within_noise(each, best)), key=lambda each: len(each.text))


def _within_noise(one: Individual, best: Individual) -> bool:
    """Whether it trails by less than one standard error."""
    gaps = [best.answers[each].score - one.answers[each].score for each in one.random_cases]
    return not any(gaps) or sum(gaps) < math.hypot(*gaps) - 1e-9


def _pruned(races: Races, whole: Individual, lines: Sequence[str], share: float) -> Individual:
    """`whole` without those of these lines that earn nothing, as far as this share of the calls left can tell."""
    lines = sorted((line for line in lines if not PLACEHOLDER.search(line)), key=len, reverse=True)
    limit, races.limit = races.limit, races.spent + int(races.left * share)
    covering = {line: _covering_cases(races, whole, line) for line in lines[: races.left]}
    slim, dropped = whole, list[str]()

    def spares(lines: Sequence[str], fixtures: Sequence[Fixture]) -> Individual | None:
        trial = Individual(without(whole.text, lines), (whole,))
        for fixture in fixtures if trial.text.strip() else ():
            races.ask([trial], [fixture])
            if trial.fails(fixture) and races.gains(trial, whole, [fixture])[0] < 0:
                return None
        return trial if trial.answers else None

    with suppress(Spent):
        for line in covering:
            if trial := spares([*dropped, line], covering[line]):
                slim = trial
                dropped.append(line)
        if dropped and races.race(slim, whole, 6 * LAP) < 0:
            # One of them was needed after all, and the fixtures that were lost tell which.
            lost = [
                each for each in slim.random_cases if slim.answers[each].score < whole.answers[each].score
            ]
            spare: list[str] = []
            for line in dropped:
                spare += [line] if spares([*spare, line], lost) else []
            slim = Individual(without(whole.text, spare), (whole,)) if spare else whole
    races.limit = limit
    if slim is not whole:
        slim.description = f"Prune {count(len(added(slim.text, whole.text)), 'line')} that earned nothing"
    return slim


def _covering_cases(races: Races, whole: Individual, line: str) -> list[Fixture]:
    """The fixtures that would miss a line most: those that it was bred for, or else those that it resembles."""
    for author in whole.ancestry():
        if author.fixed and line in added(author.parents[0].text, author.text):
            return [
                *author.fixed,
                *(similar for each in author.fixed for similar in races.similar(each, author.fixed)),
            ]
    earned = [each for each, answer in whole.answers.items() if answer.score > 0]
    return races.nearest(words(line), earned, 3)
