"""A bound on a metric, as people write it: `<= +20%`, `>= 0.9`, `< 512MB`."""

import math
import re

from msgspec import Struct

_LIMIT = re.compile(
    r"\s*([<>])(=?)\s*(?:\(\s*(?P<negative>-)|(?P<sign>[-+]))?\s*(?P<amount>\d*\.?\d+(?:e[-+]?\d{1,2})?)"
    r"\s*(?P<unit>(?:[^\W\d]|[%/])*)\s*(?(negative)\))\s*"
)


class Limit(Struct, frozen=True):
    upper: bool
    strict: bool
    amount: float
    unit: str
    relative: bool  # the amount is added to the baseline, or with the unit % it is a share of that

    @classmethod
    def parse(cls, text: str) -> "Limit":
        if not (found := _LIMIT.fullmatch(text)):
            raise ValueError(f'{text!r} is not a limit such as ">= 0.9", "< 512MB" or "<= +20%"')
        amount = float((found["negative"] or found["sign"] or "") + found["amount"])
        return cls(found[1] == "<", not found[2], amount, found["unit"], bool(found["sign"]))

    @property
    def is_share(self) -> bool:
        return self.relative and self.unit == "%"

    def bound(self, baseline: float) -> float:
        if self.is_share:
            return baseline + abs(baseline) * self.amount / 100
        return baseline + self.amount if self.relative else self.amount

    def excess(self, value: float, baseline: float) -> float:
        """How far a value is past the bound. It is above zero exactly if the value breaks the limit."""
        bound = self.bound(baseline)
        if math.isclose(value, bound, rel_tol=1e-12):
            return math.ulp(bound or 1) if self.strict else 0.0
        return value - bound if self.upper else bound - value
