"""Constants that are marked for tuning, like `BLOCK = 64  # tune: 8..4096`."""

import math
import re
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents.numbers import NUMBER, literal
from jumar.core.agents.protocol import AgentDead

MARKED = "(#|//) *tune: *[-.0-9]"  # for git grep
_MARK = re.compile(rf"(?:#|//) *tune: *(?P<low>{NUMBER})(?: *\.\. *(?P<high>{NUMBER}))?")
_CONSTANT = re.compile(
    rf"""(?<![\w.])(?P<name>[A-Za-z_][\w.-]*)["']?\]?\s*(?::\s*[\w.]+\s*=|:=|[=:\s])\s*"""
    rf"(?P<value>{NUMBER})[fFlLuU]*[\s,;)]*$"
)


class Knob(Struct, frozen=True):
    name: str
    path: str
    start: int  # where its number stands in the file
    end: int
    value: float
    low: float
    high: float
    whole: bool

    def position(self, value: float) -> float:
        """Where `value` lies in the range, from 0 to 1. Wide ranges count in factors, not in steps."""
        value = min(max(value, self.low), self.high)
        if self._wide:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def between(self, a: float, b: float) -> float:
        """A round value about halfway from `a` to `b`."""
        if not self._wide:
            middle = (a + b) / 2
        else:
            middle = math.sqrt(a * b)
            power = 2.0 ** round(math.log2(middle))
            if self.whole and min(a, b) < power < max(a, b) and math.log2(self.high).is_integer():
                return power
        return round(middle) if self.whole else float(f"{middle:.3g}")

    def literal(self, value: float) -> str:
        return literal(int(value) if self.whole else float(value))

    @property
    def _wide(self) -> bool:
        return self.low > 0 and self.high >= 8 * self.low


def find_knobs(texts: Mapping[str, str]) -> list[Knob]:
    """The marked constants of these files, each under a name of its own."""
    knobs = [
        knob for path, text in texts.items() for mark in _MARK.finditer(text) if (knob := _at(path, mark))
    ]
    names, seen = Counter(knob.name for knob in knobs), Counter[str]()
    for index, knob in enumerate(knobs):
        if names[knob.name] > 1:
            name = f"{knob.path}:{knob.name}"
            seen[name] += 1
            knobs[index] = replace(knob, name=name if seen[name] == 1 else f"{name}#{seen[name]}")
    return knobs


def _at(path: str, mark: re.Match[str]) -> Knob | None:
    text = mark.string
    start = text.rfind("\n", 0, mark.start()) + 1
    if re.match(r"\s*(#(?!define)|//)", text[start : mark.end()]):
        return None  # commented out
    constant = _CONSTANT.search(text, max(start, mark.start() - 200), mark.start())
    low, high = float(mark["low"]), float(mark["high"] or "nan")
    if not constant or not -math.inf < low < high < math.inf:
        line = text.count("\n", 0, start) + 1
        raise AgentDead(f"tune cannot read {path} line {line}; write it like `BLOCK = 64  # tune: 8..4096`.")
    whole = not re.search("[.eE]", constant["value"] + mark["low"] + mark["high"])
    return Knob(constant["name"], path, *constant.span("value"), float(constant["value"]), low, high, whole)
