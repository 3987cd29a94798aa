"""When a replay has decided, and what: from the old and the new text's scores and costs, pair by pair.

The judge sees the new text's work first in one pair of every two, and the evidence is read only after both.
A liking for one position then cancels, and the error rates of `signs` still hold.
"""

import random
from collections.abc import Sequence
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence import signs
from jumar.core.evidence.estimates import edge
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
    if _above(scores, 0, alpha) or _below(scores, 0, alpha) or is_cheaper(scores, costs, alpha):
        return True
    looks_cheaper = bool(costs) and mean(_savings(costs)) > _saving(1, 1 - WORTHWHILE)
    return not looks_cheaper and _below(scores, WORTHWHILE, alpha) and _above(scores, -TOLERANCE, alpha)


def quality(scores: Values, alpha: float) -> Comparison:
    if not scores:
        return Comparison(Verdict.UNDECIDED, 0, -1, 1, 0)
    gain, after = mean(_gains(scores)), mean(new for _, new in scores)
    low = edge(lambda level: _above(scores, level, alpha), -1, gain)
    high = edge(lambda level: _below(scores, level, alpha), 1, gain)
    verdict = decide(gain, low, high, 0, WORTHWHILE)
    if verdict == Verdict.PROMISING and gain <= WORTHWHILE:
        verdict = Verdict.UNDECIDED
    return Comparison(verdict, gain, low, high, len(scores), value=after)


def is_cheaper(scores: Values, costs: Values, alpha: float) -> bool:
    """Whether a cut in cost is proven, with quality no worse."""
    return (
        sum(_gains(costs)) < 0
        and _above(scores, -TOLERANCE, alpha)
        and not _below(scores, 0, alpha)
        and signs.above(_savings(costs), _saving(1, 1 - WORTHWHILE), SAVING_ALPHA)
    )


def _above(scores: Values, level: float, alpha: float) -> bool:
    """Whether the gain is proven above `level`, even if the new text has failures too rare to have shown yet."""
    unseen = 1 - alpha ** (1 / len(scores))  # the exact form of the rule of three
    least = mean([new * (1 - unseen) - old for old, new in scores])
    return least > level and signs.above(_gains(scores), level, alpha)


def _below(scores: Values, level: float, alpha: float) -> bool:
    return _above([(new, old) for old, new in scores], -level, alpha)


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
