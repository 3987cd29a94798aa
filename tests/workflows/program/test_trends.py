import math
import random
from itertools import combinations

import pytest
from msgspec.structs import replace

from jumar.core.evidence.monitoring import permutation_test
from jumar.core.store.scores import Evaluations, scored
from jumar.core.store.store import Store
from jumar.core.text.units import DAY
from jumar.core.workflows.drift.trends import analyse, history, weakest
from tests.bench import drift as bench
from tests.scout import DECLINE, rows, wobble

NOW = 1_800_000_000


@pytest.fixture
def found(tmp_path):
    def find(scores, **settings):
        table, spec = Evaluations(Store(tmp_path).db), replace(bench.SPEC, **settings)
        table.remove()
        table.merge(scores)
        return [(trend.criterion, trend.kind) for trend in analyse(history(table, spec, NOW), spec)]

    return find


@pytest.mark.parametrize(
    ("coverage", "kinds"),
    [
        (DECLINE, ["fell"]),
        ([0.9] * 7 + [0.4] * 7, ["fell", "low"]),
        (wobble(0.5, 30), ["low"]),
        ([0] * 5, ["low"]),
        ([0] * 4, []),
        (wobble(0.8, 30), []),
        ([0.6] * 30, []),
        ([0.8] * 23 + [0.68] * 7, []),  # exactly 15%
        (wobble(0.4, 20) + wobble(0.8, 10), []),
        ([1, 0.5] * 11 + [1, 0.2, 1, 0.3, 1, 0.3, 1, 0.4], []),  # 16%, but noise
        ([0.9] * 29 + [0], []),
        (wobble(0.85, 27) + wobble(0.3, 3), ["fell"]),  # no period has filled
        ([1, 1, 1, 0] * 7 + [0, 0], []),
        ([], []),
    ],
)
def test_what_is_notable(found, coverage, kinds):
    assert found(rows(coverage, NOW)) == [("Coverage", kind) for kind in kinds]


def test_the_thresholds_are_settings(found):
    assert not found(rows(DECLINE, NOW), fall=0.3)
    assert found(rows(DECLINE, NOW), fall=0.3, floor=0.7) == [("Coverage", "low")]


def test_a_pause_hides_no_fall_but_old_and_future_scores_do_not_count(found):
    assert found(rows(DECLINE, NOW - 9 * DAY))
    assert not found(rows(DECLINE, NOW - 31 * DAY))
    assert not found(rows(DECLINE, NOW + 9 * DAY))


@pytest.mark.parametrize(
    ("criterion", "judge", "fell"), [("a", "j", True), ("b", "j", False), ("a", "k", False)]
)
def test_scores_of_another_judge_or_wording_are_no_fall(found, criterion, judge, fell):
    before = rows(DECLINE[:23], NOW - 7 * DAY, criteria={"Coverage": "a"}, judge="j")
    assert (
        bool(found(before + rows(DECLINE[23:], NOW, criteria={"Coverage": criterion}, judge=judge))) == fell
    )


def test_a_criterion_counts_while_the_judge_keeps_naming_it_weak(found):
    flagged = rows([0.8] * 6, NOW - 8 * DAY, weak=("Depth",))
    assert found(flagged) == [("Depth", "flagged")]
    assert not found(flagged, flagged=0)
    assert not found(flagged + rows([0.8] * 8, NOW, notes="Depth is thin, poor and weak."))


@pytest.mark.parametrize("fallen", [4, 150])
def test_a_fall_within_the_first_period_is_found(found, fallen):
    scores = wobble(0.9, 150) + wobble(0.65, fallen)
    hourly = [
        scored("scout", str(n), NOW - 60 * (400 - n), {"Coverage": each}) for n, each in enumerate(scores)
    ]
    assert found(hourly) == [("Coverage", "fell")]


@pytest.mark.parametrize(("shift", "kinds"), [(-0.2, []), (0.1, ["fell"])])
def test_a_judge_that_was_taught_to_be_harsher_is_no_fall(found, shift, kinds):
    taught = rows(DECLINE[23:], NOW, shifts={"Coverage": shift})
    assert found(rows(DECLINE[:23], NOW - 7 * DAY) + taught) == [("Coverage", kind) for kind in kinds]


@pytest.mark.parametrize("seed", range(20))
def test_the_permutation_test_counts_as_enumeration_does(seed):
    draw = random.Random(seed)
    steps = [draw.randint(0, 50), 0, draw.randint(0, 50), 50]
    steps += [draw.choice(steps) for _ in range(draw.randint(0, 7))]
    last = draw.randint(1, len(steps) - 1)
    sums = [sum(each) for each in combinations(steps, last)]
    expected = sum(each <= sum(steps[-last:]) for each in sums) / len(sums)
    assert permutation_test([each / 50 for each in steps], last) == pytest.approx(expected)


def test_an_analysis_after_every_score_finds_a_steep_fall_sooner_and_errs_less():
    score = bench.SCORES["0.75 ± 0.15"]
    soon, late = (
        bench.first_alarms(rule, score, range(15), fall=0.5) for rule in (bench.falls, bench.by_periods)
    )
    assert sorted(soon)[7] <= 4 < sorted(late)[7]
    assert sum(each < math.inf for each in bench.first_alarms(bench.anything, score, range(40))) <= 5


def test_the_weakest_is_chosen_on_the_latest_runs_and_perfect_scores_have_none():
    history = rows(wobble(0.6, 23) + wobble(0.9, 7))
    assert [each.criterion for each in weakest(bench.weeks_of(history, 1), bench.SPEC)] == ["Depth"]
    assert not weakest([[scored("scout", "r", NOW, {"Coverage": 1})]], bench.SPEC)


def test_the_weakest_by_chance_is_rarely_taken_to_be_helped():
    score = bench.SCORES["0.75 ± 0.15"]
    assert bench.after_weakest(score, range(100)).get("helped", 0) <= 0.05
    assert bench.after_weakest(score, range(30), effect=0.2)["helped"] > 0.6


@pytest.mark.parametrize("score", bench.SCORES.values(), ids=bench.SCORES)
def test_flat_histories_rarely_raise_an_alarm(score):
    assert bench.alarms(score, range(300))[0] < 0.05


def test_a_real_fall_is_mostly_found():
    assert bench.alarms(bench.SCORES["0.75 ± 0.15"], range(100), fall=0.25)[0] > 0.5


def test_a_fall_is_found_from_a_sample_of_many_runs(found):
    many = [row for n in range(100) for row in rows(DECLINE[16:], NOW - 60 * n)]
    assert found(many) == [("Coverage", "fell")]
