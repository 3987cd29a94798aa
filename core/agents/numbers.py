"""The numbers in a file of code, and edits that change nothing else.

Only amounts count. Digits in a string, a date, a time, a seed or a version are text, as are those after a leading zero.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

NUMBER = r"-?(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_TEXT = rf"{_STRING}|(?<![\w.])(?:\d+(?:[-:/]\d+)+|0\d+)(?![\w.])"
_LITERAL = re.compile(rf"{_TEXT}|(?<![\w.])(?P<amount>{NUMBER})(?=[fFlLuU]*(?![\w.]))")
_NO_AMOUNT = re.compile(r"(?i)seed|random_?state|rng|srand|version")
_NAME = re.compile(r"""([A-Za-z_][\w.]*)["']?\]?\s*(?:(?::\s*[\w.]+\s*)?[=:]\s*|\s)$""")
LONGEST = 2000  # characters of a line that is read; a longer one is data


class Spot(NamedTuple):
    """Where a number stands, in terms that outlast edits of other lines."""

    path: str
    shape: tuple[str, ...]  # the text of its line, around the numbers
    occurrence: int  # among the file's lines of that shape
    index: int  # type: ignore[assignment]  # among the line's numbers

    @property
    def name(self) -> str:
        """Of what the number is assigned to, if anything."""
        name = _NAME.search(self.shape[self.index][-100:])
        return name[1] if name else ""


Shifts = Mapping[Spot, tuple[float, float]]  # each number's old and new value; whole ones are ints


def shifts(path: str, before: str, after: str) -> Shifts:
    """Return the numbers that an edit changes, or none if it also changes other code. Comments do not count."""
    old, new = (list(_lines(path, text)) for text in (before, after))
    if [shape for shape, _ in old] != [shape for shape, _ in new]:
        return {}
    values = ({spot: _value(found[0]) for spot, found in _numbers(path, text)} for text in (before, after))
    was, now = values
    return {spot: (value, now[spot]) for spot, value in was.items() if value != now[spot]}


def with_values(path: str, text: str, values: Mapping[Spot, float]) -> str:
    """Return the text with these numbers replaced, where they still stand."""
    for spot, found in reversed(list(_numbers(path, text))):
        if spot in values:
            text = text[: found.start()] + literal(values[spot]) + text[found.end() :]
    return text


def literal(value: float) -> str:
    return re.sub(r"^(-?\d)e", r"\1.0e", repr(value))  # YAML reads 1e-05 as text


def _value(text: str) -> float:
    return float(text) if re.search("[.eE]", text) or len(text) > 30 else int(text)


def _numbers(path: str, text: str) -> Iterator[tuple[Spot, re.Match[str]]]:
    seen = Counter[tuple[str, ...]]()
    for shape, numbers in _lines(path, text):
        yield from ((Spot(path, shape, seen[shape], n), found) for n, found in enumerate(numbers))
        seen[shape] += 1


def _lines(path: str, text: str) -> Iterator[tuple[tuple[str, ...], list[re.Match[str]]]]:
    """Yield the shape and the numbers of each line of code."""
    comment = re.compile(r"#(?!define)" if path.endswith(".py") else r"#(?!define)|(?<!:)//")
    for line in re.finditer(".+", text):
        if code := comment.split(line[0], 1)[0].rstrip():
            start, end = line.start(), line.start() + len(code)
            shape, numbers, last = [], [], start
            for found in _LITERAL.finditer(text, start, end) if len(code) <= LONGEST else ():
                if found["amount"] and not _NO_AMOUNT.search(text, last, found.start()):
                    shape.append(text[start : found.start()])
                    numbers.append(found)
                    start = found.end()
                last = found.end() if found["amount"] else last
            yield (*shape, text[start:end]), numbers
