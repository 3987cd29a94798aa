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

    def spread(self, level: float) -> float:
        """The most by which two devices differ at this level. The corrections are off by less."""
        readings = [level, *(self.corrected(device, level) for device in self.factors)]
        return max(readings) - min(readings)
