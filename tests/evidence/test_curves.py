import random

import pytest

from jumar.core.evidence.curves import PARTS, Curve, comeback, hopeless
from jumar.core.evidence.devices import Devices
from jumar.core.evidence.night import SharedRecord, SharedRun
from jumar.core.evidence.shared_runs import SharedRuns

SHARES = [(part + 0.5) / PARTS for part in range(PARTS)]


def loss(share):
    return 10 - 7 * share**0.5


def cut_at(run, incumbent=loss, comebacks=()):
    best, parts = Curve.of(list(map(incumbent, SHARES)), 1), list(map(run, SHARES))
    return next((n / PARTS for n in range(PARTS) if hopeless(best, parts[:n], comebacks)), None)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_run_that_stalls_is_cut_early_whichever_way_progress_goes(sign):
    assert cut_at(lambda share: sign * loss(min(share, 0.01)), lambda share: sign * loss(share)) == 0.3


@pytest.mark.parametrize("warm_up", [0.1, 0.3, 0.5, 0.8, 1])
def test_a_longer_warm_up_is_not_cut(warm_up):
    def done(share):
        return (share**2 / (2 * warm_up) if share < warm_up else share - warm_up / 2) / (1 - warm_up / 2)

    assert cut_at(lambda share: loss(done(share))) is None


def test_a_run_that_is_far_behind_but_closing_is_not_cut():
    assert cut_at(lambda share: loss(share) + 5 - 6 * share) is None


def test_one_comeback_spares_the_next_run_of_its_shape():
    def late(share):
        return loss(share) + 3 * (share < 0.9)

    seen = comeback(Curve.of(list(map(loss, SHARES)), 1), list(map(late, SHARES)), late(1))
    assert cut_at(late) and cut_at(late, comebacks=[seen]) is None


def test_progress_that_only_jitters_cuts_nothing():
    draw = random.Random(0)
    assert not any(cut_at(*[lambda _: draw.gauss(0, 1)] * 2) for _ in range(200))


def test_a_run_with_slower_or_quicker_steps_is_compared_at_the_lesser_share():
    curve = Curve.of(range(100), seconds=300)
    assert (curve.share(25, 150), curve.share(100, 150)) == (0.25, 0.5)


def test_a_device_is_corrected_only_where_it_clearly_differs():
    devices = Devices()
    for name, runs in (("alike", [-101, -100.5]), ("slow", [-125, -125])):
        devices.learn(name, runs, -100, 1)
    assert [devices.corrected(name, -50) for name in ("alike", "slow")] == [-50, -40]


def test_shared_runs_credit_a_quicker_device_and_not_the_changes_that_ran_on_it():
    draw, effects = random.Random(0), {n: 6 * (n % 5 == 0) - 3 * (n % 5 == 1) for n in range(1, 25)}
    record = SharedRecord([SharedRun(frozenset(), value) for value in (-0.7, 0.7)], devices=["0"])
    runs = SharedRuns(record, lambda _: True)
    for n in range(1, 37):
        run = runs.next_run([n] if n in effects else []) or record.chosen
        runs.observe(run, sum(map(effects.get, run)) + 20 * (n % 4) + draw.gauss(0, 1), str(n % 4))
        while (change := runs.next_move()) is not None:
            record.chosen ^= {change}
    assert sum(map(effects.get, record.chosen)) == 24
