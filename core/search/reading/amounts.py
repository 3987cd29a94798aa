"""Numbers with their units, as tools print them, and conversion between units."""

import math
import re

from jumar.core.errors import JumarError
from jumar.core.store.measurements import Quantity
from jumar.core.text import one_line
from jumar.core.text.units import DURATION, seconds_in

_NANOSECONDS = {
    name: size
    for size, names in {
        1e-3: "ps picosecond",
        1: "ns nsec nanosecond",
        1e3: "us µs μs usec microsecond",
        1e6: "ms msec millisecond",
        1e9: "s sec second",
        60e9: "m min minute",
        3600e9: "h hr hour",
    }.items()
    for name in names.split()
}
_PREFIXES = "kmgt"
_SCALED = re.compile(r"(?:([kKMGT]|[mgt](?=i?b))(i?))?(b|B|bytes?|Hz|hz|ops?|it|elem|)")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?:\.\d*)?|,\d{3}\.\d+)")

# These patterns are for use with re.IGNORECASE.
NUMBER = r"[-+−]?(?:(?:[0-9]++(?:,[0-9]++)*+\.?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]++)?+|(?:nan|inf(?:inity)?)\b)"
UNIT = r"(?:[^\W\d]|[%°/])++"
KNOWN_UNIT = (
    rf"(?:(?:{'|'.join(_NANOSECONDS)})s?|[kmgt]?i?(?:b|bytes?|hz)|[kmgt]i?|%|\w{{0,20}}/\w++)(?![\w/])"
)
SPREAD = rf"\s*+\(?(?:±|\+/?-)\s*+{NUMBER}\)?"
WRAPPED = rf"(?:tensor|array|(?:np|numpy)\.\w++)\(\[?({NUMBER})\]?(?:, \w++=[^()]*+)?\)"
COMPOUND = rf"(?=[\d.]++\s*+[a-z]++,?\s*+(?:and )?\d){DURATION}(?<![\s,])|\d++(?::\d\d){{1,2}}\.\d++"  # 1m 5s, 1:05.2


def amount(text: str) -> Quantity:
    """Raises ValueError, with words that follow "Verify printed", unless the text is one finite number."""
    text, shown = text.strip(), one_line(text, 40) or "an empty value"
    if clock := re.fullmatch(r"(?:(\d+):)?(\d+):(\d\d(?:\.\d+)?)\s*s?", text):
        return Quantity(3600 * float(clock[1] or 0) + 60 * float(clock[2]) + float(clock[3]), "s")
    if re.fullmatch(COMPOUND, text):
        return Quantity(seconds_in(text), "s")
    found = re.fullmatch(rf"(?:{WRAPPED}|({NUMBER}))(?:{SPREAD})?\s*+({UNIT})?", text, re.I)
    digits = (found[1] or found[2]).replace("−", "-") if found else "nan"
    if "," in digits and not _GROUPED.fullmatch(digits):
        raise ValueError(f"{shown}, whose comma is ambiguous; print it as 1234 or 1.234")
    if not found or not math.isfinite(value := float(digits.replace(",", ""))):
        raise ValueError(f"{shown}, which is not a finite number")
    return Quantity(value, found[3] or "")


def convert(quantity: Quantity, unit: str) -> float:
    """The value in another unit. Raises ValueError if the units measure different things."""
    if quantity.unit == unit:
        return quantity.value
    # Tools mean either 1000 or 1024 by "K" and "MB". As they change prefix at their own step, only 1024
    # keeps all amounts in order: "1010K" is less than "1.0M". A small "k" is the sign of a decimal tool.
    decimal = any(re.match(r"k(?![ib])", each) for each in (quantity.unit, unit))
    (size, kind), (wanted_size, wanted) = _rate(quantity.unit, decimal), _rate(unit, decimal)
    if kind == wanted:
        value = quantity.value * size / wanted_size
    elif kind == wanted[::-1] and quantity.value:  # as a progress bar turns from it/s to s/it
        value = 1 / (quantity.value * size * wanted_size)
    else:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(
            f"{quantity.unit or 'a plain number'} cannot be converted to {unit or 'a plain number'}"
        )
    return float(f"{value:.15g}")  # so that 1.1 s is exactly 1100 ms


def setting_in(unit: str, stated: Quantity, what: str) -> float:
    """An amount from the config, in the unit of its metric. One with no unit is in that already."""
    try:
        return convert(stated, unit) if stated.unit else stated.value
    except ValueError:
        has = f"in {unit}" if unit else "with no unit"
        raise JumarError(
            f"{what} is in {stated.unit}, but verify prints it {has}: write it so too."
        ) from None


def _rate(unit: str, decimal: bool) -> tuple[float, tuple[str, str]]:
    """The size of a unit such as MB/s, and what its two halves measure."""
    over, _, under = re.sub(r"[Hh]z$", "/s", unit).partition("/")
    (top, measures), (bottom, per) = _simple(over, decimal, bool(under)), _simple(under, decimal, True)
    return top / bottom, (measures, per)


def _simple(unit: str, decimal: bool, in_rate: bool) -> tuple[float, str]:
    word = unit.lower() if len(unit) > 2 else unit
    if size := _NANOSECONDS.get(word) or (len(word) > 2 and _NANOSECONDS.get(word.removesuffix("s"))):
        return size, "time"
    if not (scaled := _SCALED.fullmatch(unit)):
        return 1, unit.lower().removesuffix("s")
    prefix, binary, base = scaled.groups()
    is_size = base[:1] in ("b", "B")
    step = 1024 if binary or (not decimal and (is_size or not (base or in_rate))) else 1000
    power = _PREFIXES.index(prefix.lower()) + 1 if prefix else 0
    bits = base == "b" and unit != unit.lower()  # "Mb", whereas "mb" is a careless "MB"
    return step**power, "bit" if bits else "byte" if is_size else base.removesuffix("s")
