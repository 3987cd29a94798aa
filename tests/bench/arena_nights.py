"""How often a useless champion passes on one sealed set, simulated: python -m tests.bench.arena_nights [SETS].

Each night brings a champion. One in four is better by 0.3, the others by nothing, and all that pass are approved.
Champion and prompt disagree on 40% of the 80 sealed fixtures.
"""

import random
import sys

from jumar.core.evidence.scores import BettingTest
from jumar.core.workflows.arena.promotion import LEAST
from jumar.core.workflows.arena.sealed import MOST, alpha_of

NIGHTS, FIXTURES, DISAGREE, GAIN = (1, 5, 20, 100), 80, 0.4, 0.3


def passes(dice, gain, alpha):
    test = BettingTest()
    for _ in range(FIXTURES):
        test.add(dice.choices((1, -1, 0), ((DISAGREE + gain) / 2, (DISAGREE - gain) / 2, 1 - DISAGREE))[0])
        if test.n >= LEAST and test.n % 2 == 0 and test.above(0, alpha):
            return True
    return False


def season(seed, *, by_set):
    """Return the first night on which a useless champion passed, and whether each better one did."""
    dice, number, first, found = random.Random(seed), 0, None, []
    for night in range(1, (MOST if by_set else NIGHTS[-1]) + 1):
        number, is_better = number + 1, dice.random() < 0.25
        passed = passes(dice, GAIN if is_better else 0, alpha_of(number))
        if is_better:
            found.append(passed)
        elif passed:
            first = first or night
        if passed and not by_set:
            number = 0
    return first, found


def main(sets=1000):
    print(f"| Tests are counted for | {' | '.join(f'{n} nights' for n in NIGHTS)} | Real gains proven |")
    for name, by_set in (("each sealed set", True), ("each prompt in use", False)):
        firsts, found = zip(*(season(seed, by_set=by_set) for seed in range(sets)), strict=True)
        shares = (sum(bool(first and first <= n) for first in firsts) / sets for n in NIGHTS)
        proven = [each for night in found for each in night]
        print(f"| {name} | {' | '.join(f'{s:.1%}' for s in shares)} | {sum(proven) / len(proven):.0%} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
