"""When a replay has decided, and what: from the old and the new text's scores and costs, pair by pair.

The judge sees the new text's work first in one pair of every two, and the evidence is read only after both.
A liking for one position then cancels, and the error rates of `signs` still hold.
"""

import random
from collections.abc import Sequence
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence import signs
from jumar.core.evidence.verdict import Comparison, Verdict, decide

# The chances of a false gain add up to 5%: by quality and by cost, for an edit and for its one retry.
ALPHAS = (0.025, 0.015)
SAVING_ALPHA = 0.005
WORTHWHILE = 0.05  # a smaller gain in score, or a smaller share of the cost, is no gain; a judgement
TOLERANCE = 0.1  # "no worse" rules out a loss of this much

Values = Sequence[tuple[float, float]]  # under the old text and under the new


class Change(Struct, frozen=True):
    """The mean cost or time under each text, and the new one's ratio to the old in a typical pair."""

    before: float
    after: float
    ratio: float
    low: float
    high: float | None  # None while there is no bound


def new_goes_first(seed: str, number: int) -> bool:
    """The order of a pair: drawn for the first of every two, and the other way round for the second."""
    return random.Random(f"{seed}:{number // 2}").randrange(2) == number % 2


def is_decided(scores: Values, costs: Values, alpha: float) -> bool:
    """Whether more pairs would be wasted. `costs` holds the pairs whose cost is known."""
    if not scores or len(scores) % 2:
        return False
    found = quality(scores, alpha)
    if found.verdict in (Verdict.BETTER, Verdict.WORSE) or is_cheaper(found, costs):
        return True
    looks_cheaper = bool(costs) and mean(_savings(costs)) > _saving(1, 1 - WORTHWHILE)
    return found.verdict == Verdict.NO_GAIN and found.low > -TOLERANCE and not looks_cheaper


def quality(scores: Values, alpha: float) -> Comparison:
    """The gain in score. Its interval allows for outright failures that are too rare to have shown yet."""
    if not (gains := _gains(scores)):
        return Comparison(Verdict.UNDECIDED, 0, -1, 1, 0)
    gain, (before, after) = mean(gains), map(mean, zip(*scores, strict=True))
    unseen = 1 - alpha ** (1 / len(gains))  # the exact form of the rule of three
    low, high = signs.bounds(gains, alpha)
    low, high = min(low, gain - unseen * after), max(high, gain + unseen * before)
    return Comparison(decide(gain, low, high, 0, WORTHWHILE), gain, low, high, len(gains), value=after)


def is_cheaper(quality: Comparison, costs: Values) -> bool:
    """Whether a cut in cost is proven, with quality no worse."""
    return (
        quality.low > -TOLERANCE
        and quality.verdict != Verdict.WORSE
        and signs.above(_savings(costs), _saving(1, 1 - WORTHWHILE), SAVING_ALPHA)
        and sum(_gains(costs)) < 0
    )


def change(amounts: Values, alpha: float) -> Change | None:
    if not amounts:
        return None
    savings = _savings(amounts)
    least, most = signs.bounds(savings, alpha)
    before, after = (mean(side) for side in zip(*amounts, strict=True))
    return Change(before, after, _ratio(mean(savings)), _ratio(most), _ratio(least) if least > -1 else None)


def _gains(values: Values) -> list[float]:
    return [new - old for old, new in values]


def _savings(amounts: Values) -> list[float]:
    return [_saving(old, new) for old, new in amounts]


def _saving(old: float, new: float) -> float:
    """A relative difference from -1 to 1, which changes only its sign when the sides are swapped."""
    return (old - new) / (old + new) if old + new else 0.0


def _ratio(saving: float) -> float:
    return (1 - saving) / max(1 + saving, 1e-6)
