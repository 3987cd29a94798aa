import itertools
import random
from statistics import fmean, median

import pytest

from jumar.core.evidence import replay, signs
from tests.bench.replay import World, replayed


def test_over_all_signs_of_any_differences_at_most_alpha_ever_win():
    rng = random.Random(1)
    for _ in range(3):
        sizes = [rng.uniform(0.05, 1) for _ in range(9)]
        flips = [list(map(float.__mul__, sizes, each)) for each in itertools.product((-1, 1), repeat=9)]
        wins = [any(signs.above(each[:n], 0, 0.05) for n in range(5, 10)) for each in flips]
        assert 0 < fmean(wins) <= 0.05


def test_the_interval_holds_the_mean_and_swapping_the_texts_mirrors_it():
    rng = random.Random(2)
    for n in range(1, 30):
        scores = [(rng.random(), rng.choice((0, 1, rng.random()))) for _ in range(n)]
        found, swapped = replay.quality(scores, 0.025), replay.quality([(b, a) for a, b in scores], 0.025)
        assert -1 <= found.low <= found.gain <= found.high <= 1
        assert (found.low, found.high) == pytest.approx((-swapped.high, -swapped.low))


def test_the_order_is_drawn_and_balanced():
    orders = [replay.new_goes_first("seed", number) for number in range(200)]
    assert all(a != b for a, b in zip(orders[::2], orders[1::2], strict=True))
    assert 35 < sum(orders[::2]) < 65


def test_a_few_small_wins_do_not_rule_out_a_rare_failure():
    assert replay.quality([(0.8, 0.9)] * 12, 0.025).verdict == "promising"
    assert replay.quality([(0.8, 0.9)] * 32, 0.025).verdict == "better"


@pytest.mark.parametrize(
    ("scores", "cost", "cheaper"),
    [
        ([(0.8, 0.8)] * 30, 0.7, True),
        ([(0.8, 0.8)] * 10, 0.7, False),
        ([(0.8, 0.8)] * 30, 0.98, False),
        ([(0.8, 0.8)] * 27 + [(0.8, 0)] * 3, 0.7, False),
        ([(0.3, 0.25)] * 60, 0.7, False),  # within the tolerance, but proven worse
    ],
)
def test_a_cut_in_cost_is_a_gain_only_with_quality_no_worse(scores, cost, cheaper):
    assert replay.is_cheaper(scores, [(1, cost)] * len(scores), 0.025) == cheaper


def test_a_simulated_gain_is_proven_soon_and_a_judge_that_likes_the_first_proves_none():
    found = [replayed(World(0.2), f"test:{n}") for n in range(21)]
    assert median(pairs if outcome == "better" else 99 for outcome, pairs in found) <= 20
    assert {replayed(World(bias=0.3, noise=0), f"test:{n}")[0] for n in range(3)} <= {
        "promising",
        "undecided",
        "no gain",
    }
