"""Durations and margins as people write them, and numbers as people read them."""

import re
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

DAY = 86400
CLOCK_SLACK = 3 * 3600  # a clock that goes back by less is adjusted, and by more, corrected; as in cron
SECONDS = {"d": 86400.0, "h": 3600.0, "m": 60.0, "s": 1.0, "ms": 0.001}
ROUGH = 3  # the digits that are shown of an estimate
_PART = r"(\d+(?:\.\d+)?)\s*(ms|d|h|m|s)(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)?(?![a-z])"
DURATION = rf"(?:{_PART},?\s*(?:and )?)+"  # such as "90s", "1h30m" or "2 hours and 5 minutes"


def seconds_in(text: str) -> float:
    """Add up the parts of a text that matches `DURATION`."""
    return sum(float(amount) * SECONDS[unit] for amount, unit in re.findall(_PART, text.lower()))


class Duration(float):
    """A length of time, in seconds."""

    @classmethod
    def parse(cls, value: object) -> "Duration":
        text = str(value).strip().lower()
        if re.fullmatch(DURATION, text) and 0 < (seconds := seconds_in(text)) <= 3650 * DAY:
            return cls(seconds)
        raise ValueError(f'{value!r} is not a duration such as "90s", "15m" or "2h"')


def has_passed(seconds: float, since: float, now: float) -> bool:
    """Whether a wait is over. One that began in the future was timed by a wrong clock, and is over too."""
    return not since - CLOCK_SLACK <= now < since + seconds


def span(seconds: float) -> str:
    """A length of time in its two largest units."""
    if seconds < 60:
        return f"{seconds:.2g}s" if seconds < 10 else f"{seconds:.0f}s"
    large, small = next(pair for pair in ("dh", "hm", "ms") if seconds >= SECONDS[pair[0]])
    count, rest = divmod(seconds, SECONDS[large])
    return f"{count:.0f}{large}" + (f" {rest // SECONDS[small]:.0f}{small}" if rest >= SECONDS[small] else "")


def number(value: float | None, sign: bool = False, digits: int = 6) -> str:
    """Show so many significant digits, and every digit of a whole part."""
    if value is None:
        return "-"
    text = f"{value or 0:.{digits}g}"
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        text = f"{value:.0f}"
    elif 1e-6 <= abs(value) < 1e15:
        text = f"{Decimal(text):f}"
    return f"+{text}" if sign and value > 0 else text


def quantity(value: float | None, unit: str, sign: bool = False, digits: int = 6) -> str:
    """A number with its unit, if it has one."""
    return "-" if value is None else f"{number(value, sign, digits)} {unit}".strip()


def course(name: str, before: float, after: float, unit: str) -> str:
    """How a metric moved, such as "time 1.2 → 0.9 s"."""
    return f"{name} {number(before)} → {quantity(after, unit)}".strip()


def dollars(amount: float | None) -> str:
    if amount is None:
        return "unknown"
    if amount < 0:
        return f"-{dollars(-amount)}"
    return f"${amount:.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"


def percent(share: float | None, places: int = 0) -> str:
    return "-" if share is None else f"{share:.{places}%}"


def per_thousand(amount: float | None) -> str:
    """The price of 1,000 calls, since that of one is often under a cent."""
    return dollars(None if amount is None else 1000 * amount)


def when(time: float | None) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M:%S}" if time else ""


def dated(time: float) -> str:
    """A time, short enough for an axis."""
    return f"{datetime.fromtimestamp(time):%b %d %H:%M}"


def stamp(time: float | None) -> str | None:
    """A time in JSON."""
    return datetime.fromtimestamp(time).astimezone().isoformat(timespec="milliseconds") if time else None


def count(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'' if amount == 1 else 's'}"


def some(paths: Sequence[str], most: int = 12) -> str:
    rest = f" and {count(len(paths) - most, 'more file')}" if len(paths) > most else ""
    return ", ".join(paths[:most]) + rest
