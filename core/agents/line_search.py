"""What `tune` tries after another agent has changed nothing but numbers: a line search along that change.

A change that lost is reversed, and one that won is doubled for as long as that gains. A few wins are then continued
together, which follows a ridge (Hooke and Jeeves, 1961). Once all that has stopped paying, the numbers are probed
across the values that they have had. The constants were tuned on the tasks of tests/bench/landscapes.py, where
interpolating a peak did not earn its evaluations.
"""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from statistics import fmean

from msgspec import Struct

from jumar.core.agents.numbers import Shifts, Spot, literal
from jumar.core.agents.protocol import Tried

REVERSE, EXTEND = "Reverse", "Extend"  # the steps of a search
CONTINUE, PROBE = "Continue", "Probe"  # the searches that `tune` begins by itself
WINS = 3  # searches that are continued together
WINDOW = 16  # searches that tell what an attempt gains now
STALL = 0.0005  # the share of the gain so far that an attempt must yield
FACTOR = 2  # a change by this factor or more goes on in factors, and not in steps
OPEN = 4  # the latest searches, which a follow-up can belong to where several workers take turns
PAD = 0.25  # a probe may leave the range of a number's values by this share of it
NAMED = 3  # numbers in a description
UNMEASURED = ("running", "no-op")

Values = dict[Spot, float]


class Variation(Struct, frozen=True):
    description: str
    values: Values


class LineSearch(Struct):
    """The attempts along one change. Its old values are at 0, and its new ones at 1."""

    shifts: Shifts
    levels: dict[float, float]  # by position
    values: dict[float, Values]
    is_own: bool  # no agent began it
    is_open: bool = True

    def at(self, position: float) -> Values:
        return {spot: _along(old, new, position) for spot, (old, new) in self.shifts.items()}

    def take(self, tried: Tried) -> bool:
        """Return whether the attempt was made on this line, and if so, take it in."""
        step = self.next_step()
        if not step or any(self.at(step[1]).get(spot) != new for spot, (_, new) in tried.shifts.items()):
            return False
        was = {spot: old for spot, (old, _) in tried.shifts.items()}
        start = next((each for each, values in self.values.items() if was.items() <= values.items()), None)
        if start is None or tried.gain is None:
            self.is_open = False
        else:
            self.levels[step[1]], self.values[step[1]] = self.levels[start] + tried.gain, self.at(step[1])
        return True

    def next_step(self) -> tuple[str, float] | None:
        """Return what to try next, and its position."""
        levels, positions = self.levels, sorted(self.levels)
        best = max(positions, key=lambda each: (levels[each], -abs(each)))
        if not self.is_open or len(set(levels.values())) == 1 or best in positions[1:-1]:
            return None
        step = (EXTEND, 2 * best) if best else None if self.is_own else (REVERSE, -1)
        return step if step and self.at(step[1]) not in self.values.values() else None

    @property
    def pace(self) -> float:
        """What it has gained for each attempt."""
        return max(self.levels.values()) / (len(self.levels) - 1)


def next_variation(memory: Sequence[Tried]) -> Variation | None:
    """Return what to try next, if anything promises more than another call of an agent."""
    searches, now = _searches(memory), _values_now(memory)
    if not (step := searches and _next(searches, memory, now)):
        return None
    verb, values = step
    moved = {
        spot: new for spot, new in values.items() if new != now[spot] and not _is_barred(spot, new, memory)
    }
    said = [f"{spot.name} {literal(now[spot])} -> {literal(new)}".lstrip() for spot, new in moved.items()]
    more = f" and {len(said) - NAMED} more" if len(said) > NAMED else ""
    return Variation(f"{verb}: {', '.join(said[:NAMED])}{more}", moved) if moved else None


def _next(searches: Sequence[LineSearch], memory: Sequence[Tried], now: Values) -> tuple[str, Values] | None:
    gain = sum(each.gain or 0 for each in memory if each.status == "keep")
    earlier = [each.pace for each in searches[-WINDOW - 1 : -1]]
    stalled = len(earlier) == WINDOW and fmean(earlier) < STALL * gain
    step = (last := searches[-1]).next_step()
    if step and not (stalled and step[0] == REVERSE):
        return step[0], last.at(step[1])
    if pattern := _pattern(memory, now):
        return CONTINUE, pattern
    if stalled and not last.is_own and len(last.levels) == 2 and memory[-1].shifts is last.shifts:
        return PROBE, _probe(searches, random.Random(repr(last.shifts)))
    return None


def _is_barred(spot: Spot, value: float, memory: Sequence[Tried]) -> bool:
    """Whether a change that was not allowed took the number that way, and no further than this."""
    failed = (
        each.shifts[spot]
        for each in memory
        if spot in each.shifts and each.gain is None and each.status not in UNMEASURED
    )
    return any((value - new) * (new - old) >= 0 for old, new in failed)


def _searches(memory: Sequence[Tried]) -> list[LineSearch]:
    searches: list[LineSearch] = []
    for tried in memory:
        verb = tried.description.partition(":")[0]
        if verb in (REVERSE, EXTEND):
            if searches and not (
                tried.shifts and any(each.take(tried) for each in searches[: -OPEN - 1 : -1])
            ):
                searches[-1].is_open = False
        elif tried.shifts and tried.gain is not None:
            old, new = ({spot: both[side] for spot, both in tried.shifts.items()} for side in (0, 1))
            is_own = verb in (CONTINUE, PROBE)
            searches.append(LineSearch(tried.shifts, {0: 0, 1: tried.gain}, {0: old, 1: new}, is_own))
    return searches


def _values_now(memory: Sequence[Tried]) -> Values:
    return {spot: both[each.status == "keep"] for each in memory for spot, both in each.shifts.items()}


def _pattern(memory: Sequence[Tried], now: Values) -> Values:
    """Go as far again as the latest wins have gone together."""
    since = list(takewhile(lambda each: not each.description.startswith(f"{CONTINUE}:"), reversed(memory)))
    if len(wins := [each for each in _searches(since[::-1]) if each.pace > 0]) < WINS:
        return {}
    was = {spot: old for each in reversed(wins) for spot, (old, _) in each.shifts.items()}
    return {spot: _along(old, now[spot], 2) for spot, old in was.items() if old != now[spot]}


def _probe(searches: Sequence[LineSearch], draw: random.Random) -> Values:
    """Move one of the numbers that have been changed, or all that were changed together."""
    spots = list(draw.choice([each for each in searches if not each.is_own]).shifts)
    values = {}
    for spot in draw.choice([spots, [draw.choice(spots)]]):
        had = [value for each in searches if not each.is_own for value in each.shifts.get(spot, ())]
        values[spot] = _along(min(had), max(had), draw.uniform(-PAD, 1 + PAD))
    return values


@lru_cache(4096, typed=True)
def _along(old: float, new: float, position: float) -> float:
    """A number never crosses 0 or 1 unless the change did, and a whole one stays whole and clear of 0."""
    low, high = sorted((old, new))
    if old * new > 0 and max(old / new, new / old) >= FACTOR:
        value = old * (new / old) ** min(max(position, -8), 8)
    else:
        value = old + position * (new - old)
    value = min(max(value, 0 if low >= 0 else -math.inf), 0 if high <= 0 else 1 if high <= 1 else math.inf)
    if isinstance(old, int) and isinstance(new, int):
        return round(value) or (1 if low > 0 else -1 if high < 0 else 0)
    digits = max(
        3, *(len(f"{abs(each):.11e}".partition("e")[0].replace(".", "").rstrip("0")) for each in (old, new))
    )
    return float(f"{value:.{digits}g}")
