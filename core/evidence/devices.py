"""Taking the differences between devices out of a metric, so that no change is credited with a quicker GPU."""

import math
from collections.abc import Sequence
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.estimates import same

CLEAR = 2  # standard errors from which a device counts as different


class Devices(Struct):
    """How each device reads the same code, beside the device that the search was calibrated on."""

    factors: dict[str, float] = {}  # a speed scales a timing, a rate, and roughly all else
    offsets: dict[str, float] = {}  # where the metric is zero, or changes its sign

    def __contains__(self, device: str) -> bool:
        return device in self.factors

    def learn(self, device: str, incumbent: Sequence[float], level: float, sigma: float) -> None:
        """From runs of the incumbent on the device, whose `level` is known from the others."""
        seen, self.factors[device] = mean(incumbent), 1
        if same(seen, level) or abs(seen - level) <= CLEAR * sigma * math.sqrt(1 / len(incumbent) + 1 / 4):
            return
        if seen * level > 0 and min(abs(seen), abs(level)) > 10 * sigma:
            self.factors[device] = level / seen
        else:
            self.offsets[device] = level - seen

    def corrected(self, device: str, value: float) -> float:
        return value * self.factors.get(device, 1) + self.offsets.get(device, 0)

    def doubt(self, level: float, baseline: float) -> float:
        """How far a correction may be off. It takes a difference to scale with the level, which it need not."""
        moved = min(2 * abs(level / baseline - 1), 1) if baseline else 1
        readings = [level, *(self.corrected(device, level) for device in self.factors)]
        return moved * (max(readings) - min(readings))
