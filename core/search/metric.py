"""The number that a verify command printed."""

import json
import math
import re

from jumar.core.errors import JumarError
from jumar.core.text import normalized, one_line, uncoloured

_NUMBER = (
    r"[-+−]?(?:(?:[0-9]++(?:,[0-9]++)*+\.?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]++)?+|(?:nan|inf(?:inity)?)\b)"
)
_UNIT = r"(?:[^\W\d]|[%°/])++"
_BARE = re.compile(rf"({_NUMBER})\s*({_UNIT})?", re.I)
_LABELLED = re.compile(
    rf"([^\W\d][\w .%/@()-]{{0,60}}?)\s*+(?!(?<=\d):\d)[:=]\s*+({_NUMBER})\s*+(?:{_UNIT})?", re.I
)
_PAIR = re.compile(rf"([^\s=]++)=({_NUMBER})(?:{_UNIT})?,?", re.I)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?:\.\d*)?|,\d{3}\.\d+)")
_HOW = "print the number alone on the last line, or as METRIC name=value"


class NoMetric(JumarError):
    """The output holds no number that can be trusted."""


def read_metric(output: str, name: str = "") -> float:
    """The metric in a command's output; `name` chooses among several. Of repeated names the last counts."""
    lines = [line for raw in normalized(uncoloured(output)).split("\n") if (line := raw.rstrip())]
    if not lines:
        raise NoMetric(f"Verify printed nothing; {_HOW}.")
    bare = _BARE.fullmatch(lines[-1].strip())
    marked = _marked(lines)
    # "3 passed" looks like a number and its unit, so METRIC lines come before it.
    if bare and not name and not (bare[2] and marked):
        return _finite(bare[1])
    plain = _labelled(lines) | _in_json(lines)
    named = plain | marked if name else marked or plain
    if name:
        for key in (name, *(key for key in named if key.casefold() == name.casefold())):
            if key in named:
                return _finite(named[key])
        if bare and (not named or bare[2] == name):
            return _finite(bare[1])
    if not named:
        raise NoMetric(f'Verify printed no number (its last line is "{one_line(lines[-1], 80)}"); {_HOW}.')
    names = one_line(", ".join(named))
    if name:
        raise NoMetric(f'Verify printed no metric named "{name}", only {names}; set `metric` to one of them.')
    if len(named) > 1:
        raise NoMetric(f"Verify printed several metrics ({names}); choose one with `metric` or --metric.")
    return _finite(*named.values())


def value_in(line: str, name: str) -> float | None:
    """The value that one line of running output gives this name, if any. It may be NaN."""
    text = (_labelled([line]) | _in_json([line]) | _marked([line])).get(name)
    try:
        return None if text is None else _finite(text)
    except NoMetric:
        return math.nan


def _marked(lines: list[str]) -> dict[str, str]:
    """The METRIC lines. One with no number still counts, so that no other line is read in its place."""
    found: dict[str, str] = {}
    for line in lines:
        if match := re.match(r"\s*METRIC\s+([^=]+)=(.*)", line):
            found |= _labelled([line.strip().removeprefix("METRIC")]) or {match[1].strip(): match[2].strip()}
    return found


def _labelled(lines: list[str]) -> dict[str, str]:
    """Lines that read `name: value`, or `a=1 b=2`."""
    found: dict[str, str] = {}
    for line in lines:
        if line.lstrip().startswith("METRIC "):
            continue
        if match := _LABELLED.fullmatch(line.strip()):
            found[match[1]] = match[2]
        elif "=" in line and all(pairs := [_PAIR.fullmatch(word) for word in line.split()]):
            found |= {pair[1]: pair[2] for pair in pairs if pair}
    return found


def _in_json(lines: list[str]) -> dict[str, str]:
    """The numbers of the last JSON object that starts a line; nested ones are named by their dot-path."""
    start = next((n for n in reversed(range(len(lines))) if lines[n].startswith("{")), len(lines))
    try:
        return _numbers(json.JSONDecoder().raw_decode("\n".join(lines[start:]))[0])
    except (ValueError, RecursionError):
        return {}


def _numbers(data: dict[str, object], prefix: str = "") -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in data.items():
        if isinstance(value, dict):
            found |= _numbers(value, f"{prefix}{key}.")
        elif value is None or type(value) in (int, float):  # JavaScript writes NaN as null
            found[prefix + key] = json.dumps(value)
    return found


def _finite(text: str) -> float:
    number, shown = text.replace("−", "-"), one_line(text, 40) or "an empty value"
    if "," in number and not _GROUPED.fullmatch(number):
        raise NoMetric(f"Verify printed {shown}, whose comma is ambiguous; print it as 1234 or 1.234.")
    try:
        value = float(number.replace(",", ""))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise NoMetric(f"Verify printed {shown}, which is not a finite number.")
    return value
