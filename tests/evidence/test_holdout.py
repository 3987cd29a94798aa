"""The holdout's tests and the test of a limit, under simulated noise. tests/bench/holdout.py has more cases."""

import random

import pytest

from jumar.core.evidence.claim import rounded
from jumar.core.evidence.differences import LIKELY, exceeds
from jumar.core.evidence.estimates import successive_differences
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.text.limit import Limit
from tests.evidence.simulated_holdout import rates, trial

SEEDS = range(20_000, 20_300)


@pytest.mark.parametrize(("gain", "noise"), [(0.25, 0.05), (0.36, 0.06)])
def test_a_cheat_is_vetoed_in_a_few_runs(gain, noise):
    found = rates(SEEDS, gain, 0, noise=noise)
    assert found["vetoed"] >= 0.9 and found["stopped"] >= 0.98 and found["runs"] < 8


@pytest.mark.parametrize("gain", [0.01, 0.05, 0.25])
def test_an_honest_gain_is_offered_with_an_interval_that_holds_its_share(gain):
    found = rates(SEEDS, gain, 1)
    assert found["stopped"] <= 0.05 and found["covered"] >= 0.93 and found["runs"] < 9


def test_a_holdout_with_no_noise_needs_one_pair_for_any_gain_and_vetoes_none_at_all():
    assert [trial(0, 0.2, share, noise=0)["vetoed"] for share in (1, 0.1, 0, -1)] == [
        False,
        False,
        True,
        True,
    ]
    assert trial(0, 0.2, 1, noise=0)["runs"] == 2


@pytest.mark.parametrize(("past", "least", "most"), [(-3, 0, 0), (0, 0, 0.08), (3, 0.95, 1)])
def test_a_limit_is_broken_only_by_what_noise_cannot_explain(past, least, most):
    def is_broken(rng):
        errors = successive_differences([rng.gauss(0, 1) for _ in range(8)])
        return exceeds(lambda _: rng.gauss(past, 2**0.5), errors, 2, 8, LIKELY)

    assert least <= sum(is_broken(random.Random(seed)) for seed in SEEDS) / len(SEEDS) <= most


@pytest.mark.parametrize(
    ("text", "allowed", "broken"),
    [
        ("<= +20%", 120, 120.01),
        ("<+20 %", 119, 120),
        (">= -5", 95, 94),
        (">= -10%", 90, 89),
        (">=.9", 0.9, 0.89),
        ("> 0", 1e-9, 0),
        (">= (-3)", -3, -4),
        ("<= 80%", 80, 81),
    ],
)
def test_limits_are_read_as_people_write_them(text, allowed, broken):
    limit = Limit.parse(text)
    assert limit.excess(allowed, 100) <= 0 < limit.excess(broken, 100)


@pytest.mark.parametrize("text", ["", "20%", "== 3", "<= nan", "<= 1e999", "<= (-3", "<= 1,000", "<= +-2"])
def test_anything_else_is_no_limit(text):
    with pytest.raises(ValueError, match="not a limit"):
        Limit.parse(text)


def test_a_claim_has_the_digits_that_its_interval_allows():
    found = rounded(Comparison(Verdict.BETTER, 2 / 3, 0.2, 1.1, 4, value=56.912345))
    assert (found.after, found.gain, round(found.before, 9)) == (56.91, 0.66, 56.25)
