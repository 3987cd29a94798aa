"""A/B tests of a candidate that gets a fixed share of the runs. All may be looked at after every run.

Each outcome is weighted by the inverse of its arm's chance (Horvitz and Thompson 1952), and fed to a betting test.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean as mean

from msgspec.structs import replace

from jumar.core.evidence.scores import BettingTest
from jumar.core.evidence.verdict import Comparison, Verdict


class SplitTest:
    """Outcomes from 0 to 1, in the order they came, each weighted by the chance of its arm."""

    def __init__(self, share: float) -> None:
        self.share = share
        self.tally = BettingTest()
        self._total = 0.0

    def add(self, is_candidate: bool, outcome: float) -> None:
        # Any rate fixed before the outcome keeps the test valid; the rate so far makes it sharpest.
        rate = round((self._total + 3) / (self.tally.n + 4) * 20) / 20
        share, rest = self.share, 1 - self.share
        lo, hi = min(-rate / share, (rate - 1) / rest), max((1 - rate) / share, rate / rest)
        value = (outcome - rate) / share if is_candidate else (rate - outcome) / rest
        self.tally.add(value, within=(lo, hi))
        self._total += outcome


def split_test(
    outcomes: Iterable[tuple[bool, float]],
    *,
    share: float | Sequence[float],
    worthwhile: float = 0.05,
    alpha: float = 0.05,
    cap: int | None = None,
) -> Comparison:
    """BETTER: promote. WORSE: retire. NO_GAIN: a worthwhile gain is ruled out. Otherwise UNDECIDED.

    Only the first `cap` outcomes count, so UNDECIDED with `n == cap` is final. A share that changed on the
    way is given for each outcome.
    """
    split = SplitTest(0)
    arms: dict[bool, list[float]] = {True: [], False: []}
    for is_candidate, outcome in outcomes:
        if split.tally.n == cap:
            break
        split.share = share[split.tally.n] if isinstance(share, Sequence) else share
        split.add(is_candidate, outcome)
        arms[is_candidate].append(outcome)
    if not (arms[True] and arms[False]):
        return Comparison(Verdict.UNDECIDED, 0, -1, 1, split.tally.n)
    result = split.tally.compare(0, alpha, worthwhile)
    gain = min(max(mean(arms[True]) - mean(arms[False]), result.low), result.high)
    return replace(result, gain=gain, verdict=result.verdict if result.decided else Verdict.UNDECIDED)


def harmful(candidate: tuple[int, int], champion: tuple[int, int], alpha: float = 0.05) -> bool:
    """Given (incidents, runs) for each arm: has the candidate provably more than its share of incidents?"""
    if not (candidate[1] and champion[1]):
        return False
    return _count(candidate[0], champion[0]).above(candidate[1] / (candidate[1] + champion[1]), alpha)


def mismatched(candidates: int, champions: int, share: float, alpha: float = 0.01) -> bool:
    """Is the candidate's share of the runs provably not the one that was asked for?"""
    tally = _count(candidates, champions)
    return tally.n > 0 and (tally.above(share, alpha / 2) or tally.below(share, alpha / 2))


def _count(ones: int, zeros: int) -> BettingTest:
    tally = BettingTest(lo=0, hi=1)
    tally.add(1, ones)
    tally.add(0, zeros)
    return tally
