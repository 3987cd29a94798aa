import math
import random
from statistics import median

import pytest

from jumar.core.evidence.scores import BettingTest, compare, interval, two_sample_test
from jumar.core.evidence.split import harmful, mismatched, split_test
from jumar.core.evidence.verdict import Verdict
from tests.evidence.simulations import SCORES, ab_test, cheaper_model, shifts, shuffled, split_alarm


@pytest.mark.parametrize(
    ("values", "margin", "verdict"),
    [
        ([], 0, Verdict.UNDECIDED),
        ([], -0.05, Verdict.UNDECIDED),
        ([0] * 50, 0, Verdict.UNDECIDED),
        ([1, 1, 0], 0, Verdict.PROMISING),
        ([1] * 10, 0, Verdict.BETTER),
        ([-1] * 10, 0, Verdict.WORSE),
        ([0] * 200, 0.1, Verdict.NO_GAIN),
        ([0, -1] * 30, -0.05, Verdict.WORSE),
    ],
)
def test_verdicts_on_paired_scores(values, margin, verdict):
    result = compare(values, margin=margin)
    assert result.verdict is verdict
    assert -1 <= result.low <= result.gain <= result.high <= 1


@pytest.mark.parametrize(("margin", "fixtures"), [(0.1, 48), (0.05, 100), (0.02, 253)])
def test_ties_prove_non_inferiority_exactly_when_forecast(margin, fixtures):
    assert compare([0] * 10, margin=-margin).needed == fixtures - 10
    assert compare([0] * (fixtures - 1), margin=-margin).verdict is Verdict.PROMISING
    assert compare([0] * fixtures, margin=-margin).verdict is Verdict.BETTER


def test_a_value_out_of_bounds_is_refused():
    for value in (1.5, math.nan):
        with pytest.raises(ValueError, match="not between"):
            BettingTest().add(value)


def test_a_model_worse_by_the_margin_is_rarely_approved_and_an_equal_one_is():
    assert sum(cheaper_model(seed, 0.05, 0.02, cap=300)[0] for seed in range(100)) <= 5
    assert sum(cheaper_model(seed, 0, 0.02)[0] for seed in range(20)) >= 19


def test_intervals_cover_the_rate_and_narrow():
    assert interval([]) == (0, 1)
    draw = random.Random(0)
    found = [interval([draw.random() < 0.9 for _ in range(100)]) for _ in range(100)]
    assert sum(low <= 0.9 <= high for low, high in found) >= 95
    assert max(high - low for low, high in found) < 0.3


def test_an_equal_candidate_is_rarely_promoted_and_a_poor_one_soon_retired():
    assert sum(ab_test(seed, 0.9, cap=300)[0] == "promoted" for seed in range(60)) <= 3
    assert median(ab_test(seed, 0.8)[1] for seed in range(60)) <= 250


@pytest.mark.parametrize(
    ("candidate", "champion", "verdict"),
    [
        ((85, 93), (310, 344), Verdict.UNDECIDED),
        ((95, 100), (280, 400), Verdict.BETTER),
        ((50, 100), (360, 400), Verdict.WORSE),
        ((900, 1000), (3600, 4000), Verdict.NO_GAIN),
    ],
)
def test_split_verdicts(candidate, champion, verdict):
    result = split_test(shuffled(candidate, champion), share=0.2)
    assert result.verdict is verdict
    assert result.gain == pytest.approx(candidate[0] / candidate[1] - champion[0] / champion[1])
    assert (result.needed is None) == result.decided


def test_a_split_needs_both_arms_and_ends_at_its_cap():
    assert split_test([(False, 0.0)] * 500, share=0.2).verdict is Verdict.UNDECIDED
    result = split_test(shuffled((95, 100), (280, 400)), share=0.2, cap=20)
    assert (result.verdict, result.n) == (Verdict.UNDECIDED, 20)


def test_rare_incidents_are_not_harm_until_proven():
    assert not harmful((1, 107), (4, 606))
    assert not harmful((0, 0), (0, 0))
    assert not harmful((0, 10), (0, 40))
    assert harmful((8, 107), (4, 606))


def test_a_wrong_split_is_noticed():
    assert not mismatched(0, 0, 0.2)
    assert not mismatched(0, 50, 0)
    assert mismatched(0, 100, 0.2)
    assert sum(split_alarm(seed, 0.2, runs=100) for seed in range(50)) <= 1
    assert all(split_alarm(seed, 0.5) for seed in range(10))


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ([], [], Verdict.UNDECIDED),
        ([1], [0] * 9, Verdict.UNDECIDED),
        ([1, 1], [0, 0], Verdict.UNDECIDED),
        ([0.7] * 7, [0.7] * 9, Verdict.NO_GAIN),
        ([0.9] * 7, [0.7] * 7, Verdict.WORSE),
        ([0.7] * 7, [0.9] * 7, Verdict.BETTER),
        ([1] * 7, [1] * 26 + [0] * 4, Verdict.UNDECIDED),
    ],
)
def test_shift_on_few_or_tied_scores(before, after, verdict):
    result = two_sample_test(before, after)
    assert result.verdict is verdict
    assert math.isfinite(result.low + result.high)


def test_shift_tells_no_change_from_too_few_runs():
    few, many = (two_sample_test([0.6, 0.8] * n, [0.8, 0.6] * n, worthwhile=0.05) for n in (3, 50_000))
    assert (few.verdict, many.verdict) == (Verdict.UNDECIDED, Verdict.NO_GAIN)
    assert few.needed > 12


@pytest.mark.parametrize("name", SCORES)
@pytest.mark.parametrize("sizes", [(7, 7), (7, 30)])
def test_shift_rarely_raises_a_false_alarm(name, sizes):
    assert max(shifts(SCORES[name], sizes, range(500))) <= 0.06


def test_shift_finds_a_fall_in_one_week():
    assert shifts(SCORES["bell, 0.75 ± 0.15"], (7, 7), range(200), fall=0.2)[0] > 0.6
