"""How often the cost loop's test passes a cheaper model, simulated: python -m tests.bench.arena_cost [TRIALS]."""

import random
import sys
from statistics import median
from types import SimpleNamespace

from jumar.core.evidence.verdict import Verdict
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.evaluator import AgentConfig, CaseAnswer
from jumar.core.search.paired import paired_test


class Chance:
    """An examiner under which `flips` of the fixtures go each way by chance, and `loss` more go to the old agent."""

    spec = SimpleNamespace(workers=4)

    def __init__(self, seed, loss, flips, calls):
        self.draw, self.left = random.Random(seed), calls
        self.weights = (flips + loss, flips, 1 - 2 * flips - loss)

    def answers(self, asks, part):
        self.left -= len(asks)
        pairs = self.draw.choices(((1, 0), (0, 1), (1, 1)), self.weights, k=len(asks) // 2)
        return [CaseAnswer(score) for pair in pairs for score in pair]


def approved(seed, loss, flips, margin=0.05, fixtures=500):
    """Whether it passes, and after how many fixtures."""
    cases = [Fixture(str(n)) for n in range(fixtures)]
    evaluator = Chance(seed, loss, flips, 2 * fixtures)
    test = paired_test(
        evaluator, AgentConfig("old"), AgentConfig("new"), cases, part="probe", margin=-margin
    ).comparison
    return test.verdict == Verdict.BETTER, test.n


def main(trials=1000):
    print("| True loss | Disagreement by chance | Approved | Fixtures used, median |\n|--:|--:|--:|--:|")
    for loss in (0.05, 0.15, 0):
        for flips in (0, 0.02, 0.1):
            passed, used = zip(*(approved(10**6 + seed, loss, flips) for seed in range(trials)), strict=True)
            print(
                f"| {loss:.0%} | {2 * flips:.0%} | {sum(passed) / trials:.1%} | {median(used):.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
