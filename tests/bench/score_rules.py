"""Simulate the shipped tests of scores: python -m tests.bench.score_rules [TRIALS] [FIRST_SEED]."""

import random
import sys
from collections import Counter
from statistics import median

from jumar.core.evidence.scores import Tally, shift
from jumar.core.evidence.split import Split, harmful, mismatched, split_test
from jumar.core.evidence.verdict import Verdict

SCORES = {
    "bell, 0.75 ± 0.15": lambda draw: min(max(draw.gauss(0.75, 0.15), 0), 1),
    "tenths, mostly high": lambda draw: round(draw.betavariate(5, 1), 1),
    "pass or fail, 90%": lambda draw: float(draw.random() < 0.9),
    "pass or fail, 50%": lambda draw: float(draw.random() < 0.5),
}


def cheaper_model(seed, loss, flips, margin=0.05, cap=1000):
    """Is it approved, looking after every fixture? `flips` of the fixtures go each way by chance."""
    draw, tally = random.Random(seed), Tally()
    while tally.n < cap:
        tally.add(draw.choices((-1, 1, 0), (flips + loss, flips, 1 - 2 * flips - loss))[0])
        if tally.above(-margin):
            return True, tally.n
        if tally.below(-margin):
            break
    return False, tally.n


def ab_test(seed, rate, champion=0.9, share=0.2, cap=5000):
    """The first decision and the runs it took, looking after every run."""
    draw, split = random.Random(seed), Split(share)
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
        verdicts[shift(before, [max(value - fall, 0) for value in after]).verdict] += 1
    return verdicts[Verdict.WORSE] / len(seeds), verdicts[Verdict.BETTER] / len(seeds)


def shuffled(candidate, champion, seed=0):
    """Outcomes in random order, from (successes, runs) for each arm."""
    arms = ((True, candidate), (False, champion))
    outcomes = [(arm, float(i < wins)) for arm, (wins, runs) in arms for i in range(runs)]
    random.Random(seed).shuffle(outcomes)
    return outcomes


def main(count=1000, first=1_000_000):
    seeds = range(first, first + count)
    for loss in (0.05, 0):
        for flips in (0, 0.02, 0.1):
            approved, fixtures = zip(*(cheaper_model(seed, loss, flips) for seed in seeds), strict=True)
            print(
                f"worse by {loss:.0%}, {flips:.0%} flips each way: approved {sum(approved) / count:.1%},"
                f" median {median(fixtures):.0f} fixtures"
            )
    for rate in (0.9, 0.8, 0.95):
        ends, runs = zip(*(ab_test(seed, rate) for seed in seeds), strict=True)
        shares = ", ".join(f"{end} {times / count:.1%}" for end, times in Counter(ends).most_common())
        print(f"{rate:.0%} candidate against 90%: {shares}, median {median(runs):.0f} runs")
    print("85 of 93 against 310 of 344:", split_test(shuffled((85, 93), (310, 344)), share=0.2))
    print("1 in 107 against 4 in 606 is harmful:", harmful((1, 107), (4, 606)))
    for real in (0.2, 0.3):
        print(f"real share {real:.0%}: alarm {sum(split_alarm(seed, real) for seed in seeds) / count:.1%}")
    seeds = range(first, first + 5 * count)
    sizes = ((7, 7), (30, 30), (7, 30))
    print("shift, false worse / false better, at group sizes", sizes)
    for name, score in SCORES.items():
        print(f"| {name} |", *("{:.1%} / {:.1%} |".format(*shifts(score, size, seeds)) for size in sizes))
    bell = next(iter(SCORES.values()))
    for fall in (0.1, 0.2):
        print(
            f"| a fall of {fall} is found |",
            *(f"{shifts(bell, size, seeds, fall)[0]:.0%} |" for size in sizes),
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
