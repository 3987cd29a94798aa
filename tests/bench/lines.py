"""The search's choice of parents beside plain greedy, OpenEvolve and gepa, with one scripted mutator."""

import random
from statistics import fmean

from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.noise import EFFORT, Noise
from jumar.core.evidence.verdict import Verdict
from jumar.core.search.lines import Lines, Step
from tests.bench.landscapes import mutate

NOISY_RUNS = 3  # evaluations that each call may spend on a noisy task, for every search alike


class Spent(Exception):
    pass


class Trial:
    """One search of one task. It counts the calls and the evaluations."""

    def __init__(self, task, seed, calls):
        self.task, self.first, self.draw = task, task.first(seed), random.Random(seed)
        self.luck = random.Random(-seed - 1)
        self.calls, self.runs = calls, calls * (NOISY_RUNS if task.noise else 1) + 20

    def mutate(self, points):
        if self.calls <= 0:
            raise Spent
        self.calls -= 1
        return mutate(points, self.draw)

    def measure(self, points, times=1):
        if self.runs < times:
            raise Spent
        self.runs -= times
        return self.task.score(points) + self.luck.gauss(0, self.task.noise / times**0.5)

    def gain(self, points):
        return self.task.score(points) - self.task.score(self.first)


def greedy(trial, times=1):
    best, level = trial.first, trial.measure(trial.first, times)
    try:
        while True:
            points = trial.mutate(best)
            if (value := trial.measure(points, times)) > level:
                best, level = points, value
    except Spent:
        return best


def jumar(trial, wander=True):
    """The shipped choice of parents and the shipped keep test, with no git or processes around them."""
    noise = Noise(tuple(trial.measure(trial.first) for _ in range(EFFORT["auto"].calibration)))
    test, made, best = KeepTest.start(noise, "auto"), [trial.first], trial.first
    lines = Lines(Step(0, test.level, kept=True))
    try:
        while True:
            left = min(trial.calls, trial.runs / test.runs_per_attempt)
            made.append(points := trial.mutate(made[lines.start(len(made), left, wander=wander).number]))
            sides = {"incumbent": best, "candidate": points}
            found = test.judge(
                trial.measure(points),
                lambda names, sides=sides: [trial.measure(sides[name]) for name in names],
                0,
            )
            if kept := found.verdict == Verdict.BETTER:
                test.accept(found)
                best = points
            lines.end(Step(len(made) - 1, found.after, kept), left)
    except Spent:
        return best


def mean_gain(search, task, seeds, calls):
    return fmean((trial := Trial(task, seed, calls)).gain(search(trial)) for seed in seeds)
