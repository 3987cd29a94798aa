"""Which attempt the next one builds on: the best while that gains, and a side line when it has stalled.

A side line is a chain of attempts that were not kept, each made on the commit of the one before. Each of them
is still judged against the best, so a line counts for nothing until it is ahead. The constants were tuned on
the tasks of tests/bench/landscapes.py.
"""

import math
from collections import deque
from enum import StrEnum, auto

from msgspec import Struct

LONG, OPENINGS = 40, 3  # a run of so many attempts opens with so many directions, each from the baseline
WINDOW, LATE = 12, 0.4  # a stall is judged over so many attempts on the best, or that last share of them
STALL = 0.005  # the share of the gain so far that they must add
REST = 0.5  # attempts on the best that follow a side line, for each of its own
PATIENCE = 8  # attempts on a side line, over which its pace is judged
HORIZON = 4  # it goes on while at that pace it would be ahead within so many such spans
FIRST_STEPS = 3  # in a row, that are built on whatever they measure
KNOWN = 200  # attempts that a side line can start from


class Why(StrEnum):
    BEST = auto()
    OPENING = auto()
    NEXT_STEP = auto()  # the agent called its last change a first step
    NEAR_MISS = auto()
    NEW_DIRECTION = auto()  # from an earlier state of the best line
    SIDE_LINE = auto()


class Step(Struct, frozen=True):
    """An attempt that has ended. Levels are signed, so that higher is better."""

    number: int
    level: float | None  # None if it gave no number
    kept: bool = False
    unfinished: bool = False  # a first step, by the agent's word


class Start(Struct, frozen=True):
    why: Why
    number: int  # of the attempt to build on


class Line(Struct):
    head: Step
    why: Why
    levels: list[float] = []  # its best, after each attempt on it
    first_steps: int = 0


class LineTree:
    def __init__(self, baseline: Step) -> None:
        self.keeps = [baseline]
        self._recent = deque([self._level], 4 * KNOWN)  # the best, after each attempt on it
        self._misses: deque[Step] = deque(maxlen=KNOWN)
        self._line: Line | None = None
        self._on: dict[int, Line | None] = {}  # the side line of each attempt under way
        self._tried = 0  # side lines so far
        self._rest = 0.0  # attempts on the best before the next

    def start(self, number: int, left: float, *, wander: bool = True, stuck: bool = False) -> Start:
        """Where an attempt begins, if so many are left. Unless it may `wander`, only first steps are followed.

        A search that is `stuck` is about to give up, and so has stalled, however short it has been.
        """
        if wander and not self._line and left > PATIENCE and self._rest <= 0 and (stuck or self._stalled()):
            self._line = self._side_line()
        if line := self._line:
            self._on[number] = line
            return Start(line.why, line.head.number)
        if wander and 1 < number <= OPENINGS and left + number > LONG:
            return Start(Why.OPENING, self.keeps[0].number)
        return Start(Why.BEST, self.keeps[-1].number)

    def end(self, step: Step, left: float) -> None:
        line = self._on.pop(step.number, None)
        if step.kept:
            self.keeps.append(step)
            if line:
                self._line = None
                self._recent.clear()
        elif step.unfinished and step.level is not None and (not line or line.first_steps < FIRST_STEPS):
            self._line = Line(step, Why.NEXT_STEP, first_steps=line.first_steps + 1 if line else 1)
        elif line:
            self._advance(line, step, left)
        elif step.level is not None:
            self._misses.append(step)
        if step.kept or not line:
            self._recent.append(self._level)
            self._rest -= 1

    @property
    def _level(self) -> float:
        return self.keeps[-1].level or 0

    def _stalled(self) -> bool:
        gain = self._level - (self.keeps[0].level or 0)
        window = max(WINDOW, int(LATE * len(self._recent)))
        if len(self._recent) <= window:
            return False
        return self._level - self._recent[-window - 1] <= STALL * gain

    def _side_line(self) -> Line:
        """Near misses and earlier states take turns. Of each, a later line goes further from the best."""
        self._tried += 1
        self._rest = 0
        if self._misses and (self._tried % 2 or len(self.keeps) < 2):
            ranked = sorted(self._misses, key=lambda each: -(each.level or 0))
            self._misses.remove(miss := ranked[int(len(ranked) * _spread(self._tried // 2))])
            return Line(miss, Why.NEAR_MISS)
        return Line(self.keeps[int((len(self.keeps) - 1) * _spread(self._tried // 2))], Why.NEW_DIRECTION)

    def _advance(self, line: Line, step: Step, left: float) -> None:
        """Move a line to its best attempt, and end it once it is too slow to catch up."""
        # A new direction leaves the old line at once, since its start has been searched already.
        leaves = line.why == Why.NEW_DIRECTION
        if step.level is not None and (leaves or step.level > (line.head.level or 0)):
            if leaves:
                line.levels.clear()
            line.head, line.why = step, Why.SIDE_LINE
        self._rest += REST
        line.levels.append(level := line.head.level or 0)
        patience = 2 if line.why == Why.NEXT_STEP else PATIENCE
        pace = level - line.levels[-patience - 1] if len(line.levels) > patience else math.inf
        too_slow = pace <= 0 or pace * min(HORIZON, left / patience) < self._level - level
        if too_slow and line is self._line:
            self._line = None


def _spread(turn: int) -> float:
    """0, 0.62, 0.24, 0.85, ...: the golden ratio's multiples, which cover the range evenly and need no seed."""
    return turn * (math.sqrt(5) - 1) / 2 % 1
