"""The end of a search: the finalists, the champion, and the frontier of quality against cost that survives."""

from collections.abc import Sequence

from jumar.core.evidence.scores import BettingTest
from jumar.core.interchange.fixtures import Fixture
from jumar.core.store.arena import VariantStatus, on_frontier
from jumar.core.workflows.arena.races import Individual

PLACED = 40  # fixtures that tell a finalist's quality well enough
UPSET = 0.2  # the error of the test by which a finalist overtakes the leader


def finalists(first: Sequence[Individual], others: Sequence[Individual], size: int) -> list[Individual]:
    """Return the first ones, and so many of the best others that no other is both as good and as lean as."""
    frontier = [each for each in others if each not in first and on_frontier(each, others)]
    return list(dict.fromkeys([*first, *sorted(frontier, key=_rank)[:size]]))


def champion_of(field: Sequence[Individual], fixtures: Sequence[Fixture]) -> Individual:
    """Return the first, unless another beats it on these fixtures, as it may where changes interact."""
    champion = field[0]
    for rival in field[1:]:
        both = (each for each in fixtures if each in rival.answers and each in champion.answers)
        gains = (rival.answers[each].score - champion.answers[each].score for each in both)
        if BettingTest(gains).above(0, UPSET):
            champion = rival
    return champion


def keep(champion: Individual, field: Sequence[Individual], size: int) -> list[Individual]:
    """Return the champion and so many others, the frontier first. The rest of the field is retired."""
    placed = [each for each in field if each.quality is not None]
    rest = sorted(placed, key=lambda each: (not on_frontier(each, placed), _rank(each)))
    survivors = list(dict.fromkeys([champion, *rest]))[: size + 1]
    for each in field:
        if each in survivors:
            each.status = VariantStatus.CHAMPION if each is champion else VariantStatus.ALIVE
            each.reason = ""
        else:
            each.retire(each.reason or "Another is as good and as lean.")
    return survivors


def _rank(individual: Individual) -> tuple[float, int]:
    return -(individual.quality or 0), individual.tokens
