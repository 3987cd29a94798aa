"""Numbers in a column, as people and spreadsheets spell them."""

import math
import re
from collections.abc import Iterable

_EMPTY = {"", "-", "--", "–", "—", "n/a", "na", "#n/a", "none", "null", "nan", "inf", "-inf", "infinity"}
_NUMERAL = re.compile(
    r"([-+]?)[$€£]?\s?([.,]?[0-9][0-9.,]*+(?:[ '’\xa0\u202f][0-9]{3}[0-9.,]*+)*+)(e[-+]?[0-9]+)?"
    r"\s?(?:[^\W\d]|[%°/$€£])*",
    re.I,
)
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,234 may be a thousand or a little over one
_PLAIN = re.compile(r"-?[0-9]{1,99}(?:\.[0-9]+)?")
_GROUPED = re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3}|[0-9]*)(?:\.[0-9]*)?")


class AmbiguousError(ValueError):
    """Nothing in the column says whether this value's comma is a decimal one."""


def _match(cell: object) -> re.Match[str] | None:
    if not isinstance(cell, str):
        return None
    text = cell.strip().removeprefix("'")
    return _NUMERAL.fullmatch("-" + text[1:] if text.startswith(("−", "–")) else text)


def is_numeral(cell: object) -> bool:
    return type(cell) in (int, float) or _match(cell) is not None


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and cell.strip().lower() in _EMPTY)


def agreed(marks: set[str]) -> str:
    """The point or the comma, if a column's `decimal_marks` agree on it."""
    return min(marks) if len(marks) == 1 else ""


def decimal_marks(column: Iterable[object]) -> set[str]:
    """The decimal marks of the cells that can be read only one way."""
    marks = set()
    for match in filter(None, map(_match, column)):
        found = re.findall("[.,]", match[2])
        if found and not _EITHER.fullmatch(match[2]):
            marks.add(found[-1] if found.count(found[-1]) == 1 else ".,".replace(found[-1], ""))
    return marks


def read_numeral(cell: object, mark: str) -> float | None:
    """The value, or None for an empty cell. A unit is dropped. Raises ValueError if it is no number."""
    if is_empty(cell):
        return None
    text = str(cell)
    if mark != "," and _PLAIN.fullmatch(text):
        return float(text)
    if match := _match(cell):
        digits = re.sub(r"[^0-9.,]", "", match[2])
        if not mark and "," in digits and _EITHER.fullmatch(digits):
            raise AmbiguousError(cell)
        if (mark or agreed(decimal_marks([cell]))) == ",":
            digits = digits.translate(str.maketrans(".,", ",."))
        if not _GROUPED.fullmatch(digits):
            raise ValueError(cell)
        text = match[1] + digits.replace(",", "") + (match[3] or "")
    if not math.isfinite(value := float(text)):
        raise ValueError(cell)
    return value
