"""Which agent of a list makes the next attempt: the one that promises the most gain for each dollar.

An agent promises a keep of the size of its latest ones, and its chance is its share of keeps, which falls
further with each miss since its last. The form and the constants were tuned on the simulation in
tests/bench/agent_lists.py.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec import Struct

UPKEEP = 0.05  # what any attempt costs in time and measuring, as a share of the dearest agent's price
STEP = 10  # how much dearer an agent of unknown price is taken to be than the one before it
LATEST = 3  # keeps that tell how much an agent gains
LAST_TRIES = 3  # before a search gives up, which go to the strongest agent


class Turn(Struct, frozen=True):
    """One attempt. It gained nothing unless it was kept."""

    agent: str
    gain: float = 0


def choose(prices: Mapping[str, float | None], turns: Sequence[Turn], tries_left: int | None = None) -> str:
    """`prices` are of one call, cheapest first, and None where unknown. `turns` are oldest first."""
    agents, costs = list(prices), _filled(list(prices.values()))
    if tries_left is not None and tries_left <= LAST_TRIES and turns and not turns[-1].gain:
        return agents[-1]
    usual = [turn.gain for turn in turns if turn.gain > 0][-LATEST:] or [1.0]

    def worth(agent: str) -> float:
        gains = [turn.gain for turn in turns if turn.agent == agent]
        misses = next((n for n, gain in enumerate(reversed(gains)) if gain > 0), len(gains))
        keeps = [gain for gain in gains if gain > 0]
        chance = (1 + len(keeps)) / (1 + len(gains)) / (1 + misses)
        return (
            chance
            * fmean(keeps[-LATEST:] or usual)
            / (costs[agents.index(agent)] / (max(costs) or 1) + UPKEEP)
        )

    return max(agents, key=worth)


def _filled(prices: list[float | None]) -> list[float]:
    """An unknown price follows from the order of the list."""
    known = next((price / STEP**place for place, price in enumerate(prices) if price), 1.0)
    filled: list[float] = []
    for place, price in enumerate(prices):
        guess = filled[-1] * STEP if filled and filled[-1] else known * STEP**place
        filled.append(guess if price is None else price)
    return filled
