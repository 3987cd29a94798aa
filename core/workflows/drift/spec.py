"""The settings of drift."""

from typing import Annotated

from msgspec import Meta

from jumar.core.config.specs import FLOOR, MonitorSpec, Share
from jumar.core.text.units import DAY, Duration, span


class DriftSpec(MonitorSpec, frozen=True, kw_only=True):
    period: Duration = Duration(7 * DAY)
    fall: Share = 0.15
    floor: Share = FLOOR
    flagged: Share = 0.4
    alpha: Annotated[float, Meta(ge=1e-6, le=0.5)] = 0.05

    def __post_init__(self) -> None:
        if not 2 * self.period <= self.window <= 100 * self.period:
            raise ValueError(
                f"`window` ({span(self.window)}) must be from 2 to 100 times as long as `period`"
            )

    @property
    def floors(self) -> dict[str, float]:
        return {self.of: self.floor}
