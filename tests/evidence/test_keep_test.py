import itertools
import math
import random
from dataclasses import replace

import msgspec
import pytest

from jumar.core.evidence.claim import claim
from jumar.core.evidence.estimates import t_quantile
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.noise import Noise, calibrate, responds
from jumar.core.evidence.verdict import Verdict
from tests.evidence.simulated_search import ROUGH, RULES, Machine, World, effects, jumar, simulate


def start(machine, mode="auto"):
    return KeepTest.start(calibrate(lambda: machine.measure(0)[0], mode), mode)


def steady(incumbent, candidate, log=None):
    def sample(sides):
        if log is not None:
            log.extend(sides)
        return [candidate if side == "candidate" else incumbent for side in sides]

    return sample


def forbidden(sides):
    raise AssertionError("no further run was needed")


@pytest.mark.parametrize(("freedom", "exact"), [(2, 4.303), (5, 2.571), (30, 2.042), (1000, 1.962)])
def test_critical_values_match_the_table_and_are_never_lower(freedom, exact):
    assert exact - 0.001 <= t_quantile(0.025, freedom) <= exact * 1.05


def test_a_lint_count_soon_costs_one_run_per_attempt():
    referee, extra = KeepTest.start(calibrate(lambda: -50, "auto"), "auto"), []
    for count in range(-49, -40):
        assert referee.judge(referee.level, forbidden, 0).verdict is Verdict.NO_GAIN
        assert referee.judge(referee.level - 1, forbidden, 0).verdict is Verdict.WORSE
        log = []
        result = referee.judge(count, steady(referee.level, count, log), 0)
        assert (result.verdict, result.gain, result.value) == (Verdict.BETTER, 1, count)
        referee.accept(result)
        extra.append(len(log))
    assert extra == [3, 3, 3, 3, 0, 0, 0, 0, 0]
    final = claim(steady(-50, -41), referee)
    assert (final.low, final.high, final.n, (final.verdict == Verdict.BETTER)) == (9, 9, 1, True)
    assert referee.closing_runs == 2


def test_a_gain_of_exactly_the_margin_is_not_kept_through_rounding():
    referee = KeepTest.start(Noise((0.3,) * 5), "auto")
    assert 0.4 - 0.3 > 0.1
    assert referee.judge(0.4, forbidden, 0.1).verdict is Verdict.NO_GAIN


@pytest.mark.parametrize("usual", [0.5, 0.8, 0.95])
def test_a_timer_that_often_ties_yields_no_keeps(usual):
    fooled = 0
    for seed in range(200):
        draw = random.Random(seed)

        def sample(sides, draw=draw):
            return [-0.13 if draw.random() < usual else -0.12 for _ in sides]

        referee = KeepTest.start(calibrate(lambda: sample("x")[0], "auto"), "auto")
        fooled += any(referee.judge(sample("x")[0], sample, 0).verdict is Verdict.BETTER for _ in range(25))
    assert fooled <= 10


def test_one_contradiction_ends_determinism_for_good():
    referee = KeepTest.start(Noise((12,) * 5), "auto")
    assert referee.judge(13, steady(12, 12), 0).verdict is not Verdict.BETTER
    assert referee.judge(15, steady(12, 15), 0).verdict is Verdict.BETTER
    assert not referee.deterministic


def test_low_noise_takes_one_measurement_at_its_word():
    noise = calibrate(lambda: 1.0, "low")
    assert noise.values == (1.0,)
    assert KeepTest.start(noise, "low").judge(1.01, forbidden, 0).verdict is Verdict.BETTER


@pytest.mark.parametrize("mode", ["medium", "high"])
@pytest.mark.parametrize("gain", [1e-9, 1, 1e9])
def test_modes_that_never_assume_determinism_still_keep_a_steady_gain(mode, gain):
    referee, log = KeepTest.start(calibrate(lambda: 0.0, mode), mode), []
    assert referee.judge(0, steady(0, 0), 0).verdict is Verdict.NO_GAIN
    result = referee.judge(gain, steady(0, gain, log), 0)
    assert result.verdict is Verdict.BETTER
    assert log.count("incumbent") >= 2
    referee.accept(result)
    assert claim(steady(0, gain), referee).verdict == Verdict.BETTER


@pytest.mark.parametrize("mode", ["auto", "medium", "high"])
@pytest.mark.parametrize("world", [ROUGH, World(tick=4), World(seeded=1), World(scaling=-1, effect=6)])
def test_every_verdict_is_consistent_and_survives_saving(world, mode):
    for seed, margin in enumerate((0, 0, 0.5, 2)):
        machine, best = Machine(world, seed), 0
        referee = start(machine, mode)
        for change in effects(world, seed):
            first, saved = machine.measure(best + change)[0], msgspec.json.encode(referee)
            assert msgspec.json.decode(saved, type=KeepTest) == referee
            result = referee.judge(first, machine.sampler(best, best + change), margin)
            assert math.isfinite(result.high - result.low + result.value)
            assert result.low <= result.gain <= result.high
            assert (result.low > margin) == (result.verdict is Verdict.BETTER)
            assert (result.needed is not None) == (result.verdict is Verdict.PROMISING)
            if result.verdict is Verdict.BETTER:
                referee.accept(result)
                best += change
        assert len(saved) < 3000


def test_a_proof_that_is_cut_off_is_paid_for_and_can_be_redone():
    machine = Machine(World(), 1)
    referee, calls = start(machine), itertools.count()
    level, allowance, sample = referee.level, referee.allowance, machine.sampler(0, 10)

    def failing(sides):
        if next(calls):
            raise TimeoutError
        return sample(sides)

    with pytest.raises(TimeoutError):
        referee.judge(level + 10, failing, 0)
    assert referee.level == level
    assert referee.allowance < allowance
    assert referee.judge(level + 10, sample, 0).verdict is Verdict.BETTER


@pytest.mark.parametrize("jump", [-30, 30])
def test_a_machine_that_changes_speed_neither_fakes_a_gain_nor_hides_them_for_long(jump):
    machine = Machine(World(), 2)
    referee = start(machine)
    machine.drift = jump
    verdicts = [
        referee.judge(machine.measure(change)[0], machine.sampler(0, change), 0).verdict
        for change in [0] * 10 + [6]
    ]
    assert [verdict is Verdict.BETTER for verdict in verdicts] == [False] * 10 + [True]


@pytest.mark.parametrize(("first", "last"), [(5, 999), (2, 3), (1, 3), (0, 5), (5, 7), (5, 8), (7, 9)])
def test_load_from_any_run_to_any_other_neither_hides_a_gain_nor_fakes_one(first, last):
    """The first five runs are the calibration. The load costs 30 σ, and the gain is 27 σ."""

    def kept(gain):
        return sum(
            bool(jumar(Machine(World(load=(first, last, 30)), seed), [gain])[0]) for seed in range(100)
        )

    assert kept(27) >= 97 and kept(0) <= 5


def test_a_steady_timing_is_not_judged_against_the_level_of_a_quicker_machine():
    referee = KeepTest.start(Noise((-100,) * 5), "auto")
    found = referee.judge(-100.1, steady(-110, -100.1), 0, timing=True)
    assert (found.verdict, found.before, referee.deterministic) == (Verdict.BETTER, -110, True)


@pytest.mark.parametrize(("world", "false", "gain"), [(World(), 0.03, 0.95), (ROUGH, 0.05, 0.9)])
def test_few_false_keeps_at_little_cost(world, false, gain):
    ours, peer = (simulate(RULES[name], world, range(100)) for name in ("jumar", "median of 3"))
    assert ours["false"] <= false < peer["false"]
    assert ours["gain"] >= gain * peer["gain"]
    assert ours["runs"] <= 4.2
    assert ours["covered"] >= 0.95
    assert simulate(jumar, replace(world, effect=0, attempts=25), range(200))["any"] <= 0.05


def test_error_does_not_pile_up_over_a_long_run():
    assert simulate(jumar, World(effect=0, attempts=1000), range(20))["any"] <= 0.1


def test_pairing_finds_gains_far_smaller_than_the_seeds_noise():
    kept = {
        share: sum(len(jumar(Machine(World(seeded=share), seed), [0.3] * 30)[0]) for seed in range(10))
        for share in (0, 0.999)
    }
    assert kept[0.999] > 150 > 5 * kept[0]


def test_gains_are_still_found_after_a_timing_falls_tenfold():
    runs = [jumar(Machine(World(scaling=-1), seed), [46] + [4] * 10)[0] for seed in range(20)]
    assert sum(map(len, runs)) > 0.8 * 11 * 20


@pytest.mark.parametrize("world", [World(), ROUGH, World(skewed=True), World(tick=2)])
@pytest.mark.parametrize("gain", [0, 2])
def test_a_claim_under_unknown_noise_covers_the_truth(world, gain):
    claims = [claim(Machine(world, seed).sampler(0, gain), None) for seed in range(300)]
    assert sum(final.low <= gain <= final.high for final in claims) >= 0.94 * 300
    confirmed = sum((final.verdict == Verdict.BETTER) for final in claims) / 300
    assert confirmed > 0.6 if gain else confirmed < 0.04


def test_a_claim_learns_determinism_and_doubts_a_referee_that_it_contradicts():
    assert claim(steady(5, 5), None).verdict != Verdict.BETTER
    assert claim(steady(5, 6), None, margin=1).verdict != Verdict.BETTER
    final = claim(steady(5, 7), KeepTest.start(Noise((5,) * 5), "auto"))
    assert (final.before, final.after, final.n, (final.verdict == Verdict.BETTER)) == (5, 7, 3, True)


def test_a_probe_must_stand_out_from_the_noise():
    exact, noisy = Noise((3,) * 5), Noise((10, 11, 9.5, 10.2, 9))
    assert [responds(exact, value) for value in (3, 3.001)] == [False, True]
    assert [responds(noisy, value) for value in (11.5, 20, 0)] == [False, True, True]
