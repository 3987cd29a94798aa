"""The optimize loop's settings."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from jumar.core.config.specs import Count, Names, Text, WorkflowSpec
from jumar.core.errors import JumarError
from jumar.core.search.reading.amounts import amount, setting_in
from jumar.core.store.measurements import Quantity
from jumar.core.text.limit import Limit
from jumar.core.text.units import Duration

_DECREASE = re.compile(
    r"\b(reduc\w*|lower\w*|minimi[sz]\w*|decreas\w*|cut\w*|shrink\w*|fewe\w+|less|smaller|shorter|eliminat\w*"
    r"|remov\w*|drop|faster|quicker|cheaper|speed\w* up|latency|loss|errors?|warnings?|findings)\b",
    re.IGNORECASE,
)
_INCREASE = re.compile(r"\W*(rais|increas|maximi[sz]|boost|grow)", re.IGNORECASE)
_PERCENTAGE = re.compile(
    r"\bto (?:at least )?(100|\d\d?(?:\.\d+)?) ?%(?:\s*$|[.,;]| (?:and|with|without|by|in|while)\b)",
    re.IGNORECASE,
)


def reads_as_decrease(goal: str) -> bool:
    return bool(_DECREASE.search(goal)) and not _INCREASE.match(goal)


class OptimizeSpec(WorkflowSpec, frozen=True, kw_only=True):
    goal: Text
    scope: Annotated[Names, Meta(min_length=1)]
    verify: Text
    agent: Annotated[Names, Meta(min_length=1)]  # in order of price
    direction: Literal["higher", "lower"] | None = None
    guard: str = ""
    iterations: Count | None = None
    max_time: Duration | None = None
    noise: Literal["auto", "low", "medium", "high"] = "auto"
    min_delta: float | str = 0
    metric: str = ""
    target: float | str | None = None
    holdout: str = ""
    limits: dict[str, str] = {}
    same: str = ""
    profile: str = ""
    progress: str = ""
    verify_timeout: Duration = Duration(600)
    rethink_after: Count = 5
    give_up_after: Count | None = None
    workers: Annotated[int, Meta(ge=1, le=64)] = 1
    probe: bool = True

    def __post_init__(self) -> None:
        if _stated("min_delta", self.min_delta).value < 0:
            raise ValueError("min_delta is negative: give the size of the least gain, whatever the direction")
        _stated("target", self.target or 0)
        for limit in self.limits.values():
            Limit.parse(limit)
        if self.direction is None and reads_as_decrease(self.goal):
            raise ValueError(
                'the goal reads as a decrease, and no direction is given: set direction = "lower" or "higher"'
            )

    @property
    def sign(self) -> int:
        """What turns the metric into a number for which higher is better."""
        return -1 if self.direction == "lower" else 1

    @property
    def attempt_limit(self) -> int | None:
        return self.iterations or (None if self.max_time else 10)

    @property
    def patience(self) -> int | None:
        return self.give_up_after or (None if self.max_time else 10)

    @property
    def landing_check(self) -> str:
        return self.guard

    def target_in(self, unit: str) -> float | None:
        return None if self.target is None else setting_in(unit, _stated("target", self.target), "`target`")

    def is_reached(self, baseline: float, level: float, unit: str) -> bool:
        """Whether a signed level meets `target`, or else the percentage in a goal such as "Raise coverage to 80%"."""
        if (target := self.target_in(unit)) is not None:
            return level >= self.sign * target
        if not (self.sign > 0 and 0 <= baseline <= 100 and (found := _PERCENTAGE.search(self.goal))):
            return False
        is_fraction = 0 < baseline < 1 and level <= 1
        return level >= float(found[1]) / (100 if is_fraction else 1)

    def margin(self, level: float, unit: str) -> float:
        """The least gain worth keeping at this level. A percentage is a share of the level."""
        least = _stated("min_delta", self.min_delta)
        if least.unit == "%" or not least.value:
            return least.value / 100 * abs(level)
        margin = setting_in(unit, least, "`min_delta`")
        if setting_in(unit, Quantity(2 * least.value, least.unit), "") < margin:  # s/it against it/s
            raise JumarError(
                f"`min_delta` is in {least.unit}, the inverse of the metric: write it in {unit}."
            )
        return margin


def _stated(key: str, value: float | str) -> Quantity:
    try:
        return amount(str(value))
    except ValueError:
        raise ValueError(f'{key} is {value!r}, which is not an amount such as 0.5, "20ms" or "2%"') from None
