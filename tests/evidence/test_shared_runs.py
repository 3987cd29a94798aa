import random

from jumar.core.evidence import keep_test
from jumar.core.evidence.claim import short_claim
from jumar.core.evidence.night import SharedRecord, SharedRun, shares_runs
from jumar.core.evidence.shared_runs import WINDOW, SharedRuns
from jumar.core.evidence.verdict import Verdict
from tests.evidence.simulated_night import World, jumar, proving, simulate, usual


def test_a_night_of_shared_runs_beats_one_run_and_proofs_and_hurts_less():
    world, seeds = World(1, rough=True, length=60), range(8)
    own, proof, once = (simulate(rule, world, seeds) for rule in (jumar, proving, usual(1)))
    assert own.gain > 1.2 * max(once.gain, proof.gain)
    assert own.hurt / own.commits < once.hurt / once.commits


def test_where_ideas_are_dear_smaller_gains_are_proven(monkeypatch):
    world, seeds = World(0.5, length=8000, idea=100), range(12)
    longer = simulate(jumar, world, seeds)
    monkeypatch.setattr(keep_test, "AFFORDED", 0)
    assert longer.gain > 1.2 * simulate(jumar, world, seeds).gain
    assert longer.false <= 0.1 * longer.proven


def test_runs_are_shared_only_where_verify_is_what_the_time_goes_to():
    assert shares_runs("auto", 300, 60, timed=False) and shares_runs("auto", 10, 60, timed=True)
    assert not shares_runs("auto", 1, 60, timed=True) and not shares_runs("auto", 10, 60, timed=False)
    assert not shares_runs("high", 300, 60, timed=True)


def test_the_short_claim_covers_the_truth_and_rarely_finds_a_gain_that_is_not_there():
    draw = random.Random(3)

    def found(gain):
        def sample(sides):
            return [gain * (side == "candidate") + draw.gauss(0, 1) for side in sides]

        return short_claim(sample, (draw.gammavariate(2, 0.5)) ** 0.5, 4, 4)

    assert sum(found(0).verdict == Verdict.BETTER for _ in range(1000)) < 40
    assert sum((each := found(5)).low <= 5 <= each.high for _ in range(1000)) > 930


def test_changes_that_only_ever_ran_together_share_no_more_than_they_gained():
    draw = random.Random(1)
    record = SharedRecord([SharedRun(frozenset(), value) for value in (0, 1)])
    runs = SharedRuns(record, lambda _: True)
    for pair in range(1, 15):
        runs.observe(frozenset(range(2 * pair)), 60 * pair + draw.gauss(0, 1))
        assert abs(sum(runs.model.mean.values()) - 60 * pair) < 30


def test_a_gain_stays_chosen_after_its_runs_have_left_the_window():
    draw = random.Random(2)
    record = SharedRecord([SharedRun(frozenset(), value) for value in (0, 1)], frozenset({0}))
    runs = SharedRuns(record, lambda _: True)
    for _ in range(WINDOW + 20):
        runs.observe(frozenset({0}), 20 + draw.gauss(0, 1))
    assert runs.next_move() is None


def test_a_gain_that_needs_three_changes_at_once_is_kept_once_a_run_has_shown_it():
    for seed in range(8):
        draw = random.Random(seed)
        record = SharedRecord([SharedRun(frozenset(), value) for value in (-0.7, 0.7)])
        runs = SharedRuns(record, lambda _: True)
        for n in range(1, 30):
            run = frozenset({1, 2, 3}) if n == 3 else runs.next_run([n]) or record.chosen
            runs.observe(run, 30 * ({1, 2, 3} <= run) + draw.gauss(0, 1))
            while (change := runs.next_move()) is not None:
                record.chosen ^= {change}
        assert {1, 2, 3} <= record.chosen
