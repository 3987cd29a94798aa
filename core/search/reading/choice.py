"""Which of the values that the baseline printed is the metric. Where that is in doubt, the operator must say."""

import re
from collections.abc import Iterable

from jumar.core.errors import JumarError
from jumar.core.search.reading.output import Notation, Output, Printed
from jumar.core.search.reading.tools import Role
from jumar.core.text import one_line
from jumar.core.text.units import count

GEOMEAN = "geomean"  # the metric of several benchmarks

_HOW = "print the number alone on the last line, or as METRIC name=value"
_SETTING = re.compile(
    r"(random[ _])?seed|(global_)?step|epoch|iter|lr|learning.rate|batch.size|workers|threads|pid|port|version",
    re.I,
)
_TALLY = re.compile(r"\d\s*(warning|error|failure|test|passed|failed|skipped|total)s?$", re.I)
_TIME_WITH_FORMAT = re.compile(r"\bg?time\s+(-\w\s+)*(-f|--format)")
_TIME_THEN_MORE = re.compile(r"\bg?time\s(?:[^'\"]|'[^']*'|\"[^\"]*\")*?(&&|[;|\n])\s*\S")
_STATED = (Notation.COUNT, Notation.TOOL, Notation.MARKED)


class NoMetric(JumarError):
    """The output holds no number that can be trusted."""


def nothing_in(out: Output, err: Output) -> NoMetric:
    if not (line := one_line(out.last_line, 80)):
        return NoMetric(f"Verify printed nothing{' on standard output' if err.last_line else ''}; {_HOW}.")
    return NoMetric(f'Verify printed no number (its last line is "{line}"); {_HOW}.')


def is_alike(name: str, other: str) -> bool:
    return name.casefold().removesuffix("s") == other.casefold().removesuffix("s")


def listed(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(one_line(name, 60) for name in names[:most]) + rest


class Choice:
    def __init__(self, out: Output, err: Output, command: str) -> None:
        self._out, self._err, self._command = out, err, command
        found = {name: values[-1] for name, values in (err.named | out.named).items()}
        self.cases = [name for name, each in found.items() if each.role == Role.BENCHMARK]
        self._results = [name for name, each in found.items() if each.role]
        if len(self.cases) > 1 and GEOMEAN not in found:
            line = f"the geometric mean of {count(len(self.cases), 'benchmark')}"
            found[GEOMEAN] = Printed(GEOMEAN, "", Notation.MEAN, 0, line, role=Role.BENCHMARK)
            self._results = [GEOMEAN, *(name for name in self._results if found[name].role != Role.BENCHMARK)]
        self._timed = [name for name in self._results if found[name].role == Role.ELAPSED]
        if _TIME_WITH_FORMAT.search(command):
            self._timed += [name for name, values in err.named.items() if values[-1].at == err.last]
        self.found = dict(sorted(found.items(), key=lambda item: self._rank(item[1])))
        """The last value of each name. Those that are likeliest to matter come first."""

    def named(self, name: str) -> str:
        found = self.found
        same = (
            [key for key in found if key == name]
            or [key for key in found if key.casefold() == name.casefold()][:1]
            or [key for key in found if found[key].form == Notation.COUNT and is_alike(key, name)]
            or [key for key in found if found[key].form == Notation.TOOL and key.endswith(f".{name}")]
        )
        plain = self._plain(Notation.MARKED, Notation.LABELLED, Notation.INLINE, Notation.JSON)
        stated = {*plain, *self._timed, *(k for k in same if found[k].role or found[k].form in _STATED)}
        # The name may only describe a number that stands alone, but "12 warnings" are not errors.
        last = None if stated.intersection(same) else self._alone()
        if last and (last.text.endswith(name) or not (plain or _TALLY.search(last.text))):
            return last.name if name == last.name else self._unless_timed(last.name)
        if len(same) == 1:
            return same[0]
        if not found:
            raise nothing_in(self._out, self._err)
        names = listed(same or found)
        raise NoMetric(f'Verify printed no metric named "{name}", only {names}; set `metric` to one of them.')

    def meant(self) -> str:
        """The one metric that the output offers."""
        last, marked = self._alone(), self._plain(Notation.MARKED)
        own = {name: self.found[name] for name in self._out.named if not _SETTING.fullmatch(name)}
        stated = [name for name, each in own.items() if each.form != Notation.INLINE]
        # "3 passed" looks like a number and its unit, so METRIC lines come before it.
        if last and (not marked or last.text[-1].isdigit()):
            meant = [last.name]
        else:
            meant = marked or self._plain(Notation.LABELLED, Notation.INLINE, Notation.JSON)
        if not marked and len(meant) != 1:
            meant = _distinct(self._results + self._timed) or meant or stated
        elif not marked:
            (only,) = meant
            if _SETTING.fullmatch(only):
                meant = self._results or _distinct([only, *own])
            elif _TALLY.search(self.found[self._unless_timed(only)].text):
                is_jests = self._results and self.found[only].text.endswith("total")  # "Snapshots: 0 total"
                meant = self._results if is_jests else _distinct([*stated, only])
            else:  # what is printed before the steps of a log is not their result
                meant += [name for name, each in own.items() if each.at > own[only].at and each.in_step]
        if len(meant) == 1:
            return meant[0]
        if not (names := listed(meant or own)):
            raise nothing_in(self._out, self._err)
        printed = "several metrics" if meant else "numbers only amid other text"
        raise NoMetric(f"Verify printed {printed} ({names}); choose one with `metric` or --metric.")

    def others(self, key: str) -> list[str]:
        """The names that are metrics too. The numbers in a tool's prose, or amid warnings, are not."""
        amid_prose = bool(self.found[key].role)
        return [
            name
            for name, each in self.found.items()
            if each.plain
            or each.form in (Notation.TOOL, Notation.MEAN)
            or (name in self._out.named and not (amid_prose and _is_prose(each)))
        ]

    def _unless_timed(self, name: str) -> str:
        if self._timed and not _TIME_THEN_MORE.search(self._command):
            raise NoMetric(
                "Verify printed a number, and `time` printed its own on standard error: "
                f'set `metric` to "{self._timed[0]}" for that of `time`, or else to "{name}".'
            )
        return name

    def _alone(self) -> Printed | None:
        """The number that is alone on the last line."""
        ending = (each for each in self._out.values[-1:] if each.at == self._out.last and each.plain)
        return next((each for each in ending if each.form in (Notation.ALONE, Notation.COUNT)), None)

    def _plain(self, *forms: Notation) -> list[str]:
        return _distinct(each.name for each in self._out.values if each.plain and each.form in forms)

    def _rank(self, value: Printed) -> tuple[bool, bool, bool, int]:
        is_stated = value.form in (Notation.MARKED, Notation.TOOL, Notation.MEAN)
        return not is_stated, value.name not in self._out.named, not value.plain, value.name.count(".")


def _is_prose(value: Printed) -> bool:
    return value.form == Notation.INLINE or (value.form == Notation.LABELLED and value.text.isdigit())


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
