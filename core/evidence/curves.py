"""Telling from its learning curve that a run cannot catch up with the incumbent.

Curves cross: a longer warm-up or a larger model starts slowly and ends better. So a run is hopeless only if it is
behind by more than all three of a late start, the gap that it is closing, and the comebacks seen so far.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import Self

from msgspec import Struct

PARTS = 20  # of a run; it is looked at after each
FIRST, LAST = 5, 17  # earlier looks cannot tell a slow start from a failure, and later ones save little
LOOKS = 2  # in a row that must agree
SAFETY = 1.5  # times the largest comeback
LEAST = 0.02  # of the incumbent's whole progress: a smaller gap is never hopeless
KEPT = 40  # comebacks of the latest so many runs


class Curve(Struct, frozen=True):
    """A whole run's progress: the median of each part, so that one wild batch counts for nothing."""

    values: tuple[float, ...]
    prints: int
    seconds: float  # from the first print to the last

    @classmethod
    def of(cls, values: Sequence[float], seconds: float) -> Self:
        starts = [part * len(values) // PARTS for part in range(PARTS + 1)]
        parts = (values[starts[n] : max(starts[n + 1], starts[n] + 1)] for n in range(PARTS))
        return cls(tuple(map(median, parts)), len(values), seconds)

    @property
    def sign(self) -> int:
        """Progress is better in the direction in which a whole run takes it. It is 0 for mere jitter."""
        rise = self.values[-1] - self.values[0]
        jitter = 8 * median(abs(b - a) for a, b in pairwise(self.values))
        return (rise > jitter) - (rise < -jitter)

    def share(self, prints: int, seconds: float) -> float:
        """How far another run has come. Its steps or its time may be fixed, so the lesser share counts."""
        return min(prints / self.prints, seconds / self.seconds if self.seconds else 1)


def comeback(incumbent: Curve, run: Sequence[float], end: float) -> tuple[float, ...]:
    """For each part of a finished run, the ground that it made up from there to its end."""
    last = incumbent.sign * (incumbent.values[-1] - end)
    return tuple(max(gap - last, 0) for gap in _gaps(incumbent, run))


def scatter(incumbent: Curve, repeat: Sequence[float]) -> tuple[float, ...]:
    """For each part, the comeback that chance alone allows, going by another run of the incumbent."""
    return tuple(2 * abs(gap) for gap in _gaps(incumbent, repeat))


def hopeless(incumbent: Curve, run: Sequence[float], comebacks: Sequence[Sequence[float]]) -> bool:
    """`run` holds a value for each part that it has finished."""
    gaps, least = _gaps(incumbent, run), LEAST * abs(incumbent.values[-1] - incumbent.values[0])

    def lost(part: int) -> bool:
        # With a warm-up over the whole run, it would stand at share s where the incumbent stood at s².
        late = incumbent.values[max((part + 1) ** 2 // PARTS - 1, 0)]
        start = max(incumbent.sign * (incumbent.values[part] - late), 0)
        closing = max(gaps[part - 2] - gaps[part], 0) / 2 * (PARTS - 1 - part)
        seen = max((each[part] for each in comebacks if part < len(each)), default=0)
        return gaps[part] > max(start, closing, least) + SAFETY * seen

    return FIRST < len(run) <= LAST and all(map(lost, range(len(run) - LOOKS, len(run))))


def _gaps(incumbent: Curve, run: Sequence[float]) -> list[float]:
    return [incumbent.sign * (best - own) for best, own in zip(incumbent.values, run, strict=False)]
