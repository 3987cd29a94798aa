import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from jumar.core.agents.line_search import next_variation
from jumar.core.agents.numbers import literal, shifts, with_values
from jumar.core.agents.protocol import Tried


class Loop:
    """A greedy search of one number, without files. A score of None is a change that is not allowed."""

    def __init__(self, start, score):
        self.value, self.score, self.memory = start, score, []

    def attempt(self, description, value):
        gain = None if self.score(value) is None else self.score(value) - self.score(self.value)
        moved = shifts("f", f"x = {literal(self.value)}", f"x = {literal(value)}")
        self.memory.append(Tried(description, "keep" if (gain or 0) > 0 else "discard", gain, moved))
        self.value = value if (gain or 0) > 0 else self.value

    def follow(self, value):
        """Return the values that `tune` tries, after another agent has tried this one."""
        self.attempt("An idea", value)
        tried = []
        while variation := next_variation(self.memory):
            tried.append(eval(with_values("f", f"x = {literal(self.value)}", variation.values)[4:]))
            self.attempt(variation.description, tried[-1])
            assert len(tried) < 50
        return tried


@pytest.mark.parametrize(
    ("start", "idea", "peak", "tried"),
    [
        (10, 12, 17, [14, 18, 26]),
        (10, 12, 6, [8, 6, 2]),
        (10.0, 11.0, 10.25, [9.0]),
        (16, 32, 300, [64, 256, 4096]),
    ],
)
def test_a_change_is_extended_or_reversed_for_as_long_as_that_gains(start, idea, peak, tried):
    assert Loop(start, lambda x: -((x - peak) ** 2)).follow(idea) == tried


def test_three_wins_are_continued_together_and_only_once():
    texts = ["a = 10\nb = 20", "a = 11\nb = 20", "a = 11\nb = 22", "a = 12\nb = 22"]
    memory = [Tried("An idea", "keep", 1, shifts("f", *pair)) for pair in pairwise(texts)]
    memory.append(Tried("Extend: a 12 -> 13", "discard", -1, shifts("f", texts[3], "a = 13\nb = 22")))
    assert next_variation(memory).description == "Continue: a 12 -> 14, b 22 -> 24"
    assert next_variation([*memory, Tried("Continue: a 12 -> 14, b 22 -> 24", "crash")]) is None
    memory[-1] = replace(memory[-1], status="guard-failed", gain=None)
    assert next_variation(memory).description == "Continue: b 22 -> 24"


def test_a_count_never_reaches_0():
    assert Loop(500, lambda x: -x).follow(300) == [100, 1]


def test_a_share_stays_between_0_and_1():
    assert Loop(0.6, lambda x: x).follow(0.75) == [0.9, 1]
    assert Loop(0.4, lambda x: -x).follow(0.25) == [0.1, 0]


def test_it_goes_no_further_the_way_that_is_not_allowed():
    assert Loop(10, lambda x: x if x < 14 else None).follow(12) == [14]
    assert Loop(10, lambda x: x if x < 12 else None).follow(12) == []


def test_a_number_that_does_nothing_is_left_alone():
    assert Loop(10, lambda x: 0).follow(12) == []


def test_on_any_landscape_each_follow_up_ends_and_repeats_nothing():
    for seed in range(100):
        draw = random.Random(seed)
        loop = Loop(5.0, lambda x, seed=seed: random.Random(f"{seed}{float(x)}").random())
        for _ in range(30):
            tried = loop.follow(round(draw.uniform(-10, 10), 2))
            assert len(set(tried)) == len(tried) < 12
