"""The paired test of a cheaper model, on simulated answers."""

import random
from types import SimpleNamespace

from jumar.core.evidence.verdict import Verdict
from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.fixtures.contenders import AgentConfig
from jumar.core.search.fixtures.evaluator import CaseAnswer
from jumar.core.search.fixtures.paired import paired_test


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
