"""Simulated scores, for testing the tests of scores."""

import random
from collections import Counter

from jumar.core.evidence.scores import BettingTest, two_sample_test
from jumar.core.evidence.split import SplitTest, mismatched
from jumar.core.evidence.verdict import Verdict

SCORES = {
    "bell, 0.75 ± 0.15": lambda draw: min(max(draw.gauss(0.75, 0.15), 0), 1),
    "tenths, mostly high": lambda draw: round(draw.betavariate(5, 1), 1),
    "pass or fail, 90%": lambda draw: float(draw.random() < 0.9),
    "pass or fail, 50%": lambda draw: float(draw.random() < 0.5),
}


def cheaper_model(seed, loss, flips, margin=0.05, cap=1000):
    """Is it approved, looking after every fixture? `flips` of the fixtures go each way by chance."""
    draw, tally = random.Random(seed), BettingTest()
    while tally.n < cap:
        tally.add(draw.choices((-1, 1, 0), (flips + loss, flips, 1 - 2 * flips - loss))[0])
        if tally.above(-margin):
            return True, tally.n
        if tally.below(-margin):
            break
    return False, tally.n


def ab_test(seed, rate, champion=0.9, share=0.2, cap=5000):
    """The first decision and the runs it took, looking after every run."""
    draw, split = random.Random(seed), SplitTest(share)
    while split.tally.n < cap:
        is_candidate = draw.random() < share
        split.add(is_candidate, draw.random() < (rate if is_candidate else champion))
        if split.tally.above(0):
            return "promoted", split.tally.n
        if split.tally.below(0.05):
            return "retired", split.tally.n
    return "undecided", cap


def split_alarm(seed, real, runs=500):
    """Is a share of 20% ever reported as mismatched, looking after every run?"""
    draw, candidates = random.Random(seed), 0
    for n in range(1, runs + 1):
        candidates += draw.random() < real
        if mismatched(candidates, n - candidates, 0.2):
            return True
    return False


def shifts(score, sizes, seeds, fall=0.0):
    """How often `shift` says worse, and how often better."""
    verdicts = Counter()
    for seed in seeds:
        draw = random.Random(seed)
        before, after = ([score(draw) for _ in range(size)] for size in sizes)
        verdicts[two_sample_test(before, [max(value - fall, 0) for value in after]).verdict] += 1
    return verdicts[Verdict.WORSE] / len(seeds), verdicts[Verdict.BETTER] / len(seeds)


def shuffled(candidate, champion, seed=0):
    """Outcomes in random order, from (successes, runs) for each arm."""
    arms = ((True, candidate), (False, champion))
    outcomes = [(arm, float(i < wins)) for arm, (wins, runs) in arms for i in range(runs)]
    random.Random(seed).shuffle(outcomes)
    return outcomes
