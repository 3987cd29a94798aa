import random

import numpy as np
import pytest

from jumar.core.evidence.credit import Credit

FIXTURES = 60


def credited(seed, effects, answers=600):
    """Fixtures of unequal ease are answered under random mixes of edits with these true effects."""
    draw, credit = random.Random(seed), Credit(np.zeros((FIXTURES, 1)))
    ease = [draw.uniform(0.35, 0.65) for _ in range(FIXTURES)]
    for target in range(len(effects)):
        credit.add_aimed({target: np.where(np.arange(FIXTURES) == target, 1, 0.1)})
    credit.fit()
    for _ in range(answers // 20):
        mixes = (frozenset(n for n in range(len(effects)) if draw.random() < 0.5) for _ in range(20))
        probes = [(mix, draw.randrange(FIXTURES)) for mix in mixes]
        chances = (ease[fixture] + sum(effects[n] for n in mix) for mix, fixture in probes)
        credit.observe(probes, [float(draw.random() < each) for each in chances])
        credit.fit()
    return credit


@pytest.mark.parametrize("seed", range(5))
def test_a_harmful_edit_is_told_from_the_good_ones_that_it_ran_with(seed):
    gains, _ = credited(seed, [0.15, -0.3, 0.15]).gains(np.eye(3))
    assert gains[1] < -0.15 and min(gains[0], gains[2]) > 0


def test_doubt_falls_with_answers_and_covers_the_truth():
    truth = np.array([0.05, 0, 0.02])
    found = [credited(seed, truth).gains(np.eye(3)) for seed in range(20)]
    assert np.mean([abs(gains - truth) < 2 * doubts for gains, doubts in found]) >= 0.85
    assert (found[0][1] < credited(0, truth, answers=40).gains(np.eye(3))[1]).all()


def test_the_most_telling_probes_are_those_that_hold_the_edit_in_doubt():
    credit = credited(0, [0, 0])
    credit.add_given(0)
    credit.fit()
    probes = [(frozenset({edit}), fixture) for edit in range(3) for fixture in range(10, 20)]
    chosen = credit.most_telling(probes, np.eye(3), np.ones(3), 4)
    assert [mix for mix, _ in chosen] == [{2}] * 4


def test_scores_that_are_all_alike_credit_nothing_much():
    credit = Credit(np.zeros((5, 1)))
    credit.add_given(0)
    credit.fit()
    credit.observe([(frozenset(mix), n) for mix in ((), (0,)) for n in range(5)], [1.0] * 10)
    credit.fit()
    assert credit.gains(np.eye(1))[0] == pytest.approx(0, abs=0.01)
