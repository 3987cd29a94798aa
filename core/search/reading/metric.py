"""The metrics that a verify command printed. The baseline's output fixes how each is read from then on."""

import math
import re
from contextlib import suppress
from statistics import geometric_mean

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.search.reading.amounts import amount, convert
from jumar.core.search.reading.choice import Choice, is_alike, nothing_in
from jumar.core.search.reading.choice import NoMetric as NoMetric
from jumar.core.search.reading.output import Notation, Output, Printed
from jumar.core.search.reading.tools import Role
from jumar.core.store.measurements import Quantity
from jumar.core.text import one_line
from jumar.core.text.units import count

MOST = 200  # metrics that are kept, apart from benchmarks

_ERROR = re.compile(
    r"(error|exception|traceback|error_occurred)(\.\w+)?=(?!(false|none|null|ok|)$).*", re.I | re.S
)
_NOT_FINITE = re.compile(r"\b(nan|inf(inity)?)\b", re.I)
_FAILURE = re.compile(
    r"(.*\.)?((ok|success)=false|status=(error|failed|failure|crashed)|errors\.0\b.*|error(_occurred)?=(?!(false|none|ok|)$).*)",
    re.I | re.S,
)


class MetricFormat(Struct, frozen=True):
    """How the baseline printed one metric."""

    form: Notation
    unit: str
    times: int  # how often; 0 where that may vary
    on_stderr: bool = False
    place: str = ""


class Shape(Struct, frozen=True):
    """What the baseline printed."""

    key: str  # the name of the main metric
    slots: dict[str, MetricFormat]
    cases: tuple[str, ...] = ()  # the benchmarks, if there are several
    line: str = ""  # that the main metric was read from
    is_time: bool = False  # whether a tool reported it as one, so that lower is better
    complaints: tuple[str, ...] = ()  # the fields of its JSON that speak of failure

    @property
    def unit(self) -> str:
        return self.slots[self.key].unit

    def in_units(self, units: dict[str, str]) -> "Shape":
        """With these units in place of its own, wherever they measure the same."""
        slots = dict(self.slots)
        for name in slots.keys() & units.keys():
            with suppress(ValueError):
                convert(Quantity(1, slots[name].unit), units[name])
                slots[name] = replace(slots[name], unit=units[name])
        return replace(self, slots=slots)


class Printout:
    """All that one run of a command printed."""

    def __init__(self, stdout: str, stderr: str = "") -> None:
        self._out, self._err = Output(stdout), Output(stderr, unnamed="stderr")

    def shape(self, name: str = "", command: str = "") -> Shape:
        """Take this output as the baseline's. `name` chooses among several metrics."""
        complaints = tuple(path for path, said in self._complaints().items() if not _ERROR.fullmatch(said))
        self._require_no_failure(complaints)
        choice = Choice(self._out, self._err, command)
        found, key = choice.found, choice.named(name) if name else choice.meant()
        slots = {each: self._slot(found[each], choice) for each in (key, *choice.cases)}
        for each in choice.others(key)[:MOST]:
            with suppress(NoMetric):
                slots[each] = self._slot(found[each], choice)
        return Shape(
            key=key,
            slots=slots,
            cases=tuple(choice.cases) if len(choice.cases) > 1 else (),
            line=one_line(" ".join(found[key].line.split())),
            is_time=found[key].role in (Role.BENCHMARK, Role.ELAPSED),
            complaints=complaints,
        )

    def metrics(self, shape: Shape) -> dict[str, Quantity]:
        """The main metric comes first. Any other that does not fit the shape is left out."""
        self._require_no_failure(shape.complaints)
        found = {shape.key: Quantity(self._value(shape.key, shape.slots[shape.key], shape), shape.unit)}
        for name, slot in shape.slots.items():
            with suppress(NoMetric):
                found[name] = found.get(name) or Quantity(self._value(name, slot, shape), slot.unit)
        self._require_convergence(shape, found)
        return found

    def _require_convergence(self, shape: Shape, found: dict[str, Quantity]) -> None:
        """Hugging Face's Trainer leaves steps with no finite loss out of its mean, and so logs a loss of 0."""
        is_zero = "loss" in found and not found["loss"].value
        for name in shape.slots.keys() - found.keys():
            last = self._out.named.get(name, [])[-1:]
            if (
                (name.endswith("loss") or (name == "grad_norm" and is_zero))
                and last
                and _NOT_FINITE.search(last[0].text)
            ):
                raise NoMetric(f"The training diverged: verify printed {name} as {last[0].text}.")

    def _complaints(self) -> dict[str, str]:
        worded = {
            path: f"{path}={v}"[:200] for path, v in self._out.fields.items() if isinstance(v, str | bool)
        }
        return {
            path: said for path, said in worded.items() if _ERROR.fullmatch(said) or _FAILURE.fullmatch(said)
        }

    def _require_no_failure(self, usual: tuple[str, ...]) -> None:
        for path, said in self._complaints().items():
            if path not in usual:
                raise NoMetric(f"Verify reported a failure: {one_line(said)}")

    def _slot(self, last: Printed, choice: Choice) -> MetricFormat:
        if last.form == Notation.MEAN:
            return MetricFormat(Notation.MEAN, self._slot(choice.found[choice.cases[0]], choice).unit, 0)
        on_stderr = last.name not in self._out.named
        times = sum(
            each.form == last.form for each in (self._err if on_stderr else self._out).named[last.name]
        )
        if last.role != Role.BENCHMARK and (times > 1 or last.in_step):
            times = 0
        unit = _amount(last).unit
        return MetricFormat(
            last.form, "ms" if last.role and unit == "Hz" else unit, times, on_stderr, last.place
        )

    def _value(self, name: str, slot: MetricFormat, shape: Shape) -> float:
        if slot.form == Notation.MEAN:
            slots = {case: replace(shape.slots[case], unit=slot.unit) for case in shape.cases}
            return _mean([self._value(case, each, shape) for case, each in slots.items()])
        values = self._values(name, slot, shape)
        last = _converted(values[-1], slot.unit)
        if values[-1].form != slot.form:
            raise NoMetric(
                f'Verify printed "{name}" last as {values[-1].form}, and on the baseline as {slot.form}.'
            )
        alike = [each for each in values if each.form == slot.form]
        is_benchmark = values[-1].role == Role.BENCHMARK
        if slot.times not in (0, len(alike)) and (is_benchmark or len({each.text for each in alike}) > 1):
            raise NoMetric(
                f'Verify printed "{name}" {count(len(alike), "time")}, and on the baseline '
                f"{count(slot.times, 'time')}, so it is unclear which is the result."
            )
        return _mean([_converted(each, slot.unit) for each in alike]) if is_benchmark else last

    def _values(self, name: str, slot: MetricFormat, shape: Shape) -> list[Printed]:
        named = (self._err if slot.on_stderr else self._out).named
        if name in named:
            return named[name]
        if slot.place or slot.form == Notation.COUNT:
            for key, values in named.items():
                if values[-1].place == slot.place if slot.place else is_alike(key, name):
                    return values
        if not named:
            raise nothing_in(self._out, self._err)
        raise NoMetric(f'Verify no longer prints "{name}" as the baseline did, which gave: {shape.line}')


def _amount(value: Printed) -> Quantity:
    if value.form == Notation.WORDS:
        raise NoMetric(
            f'Verify printed "{one_line(value.line, 80)}", where {value.name} is not a finite number.'
        )
    try:
        return amount(value.text)
    except ValueError as error:
        raise NoMetric(f"Verify printed {error}.") from None


def _converted(value: Printed, unit: str) -> float:
    try:
        return convert(_amount(value), unit)
    except ValueError as error:
        raise NoMetric(f"Verify printed {value.text}, unlike the baseline: {error}.") from None


def _mean(times: list[float]) -> float:
    if min(times) <= 0:
        raise NoMetric("A benchmark took no time at all, so it measured nothing.")
    return times[0] if len(times) == 1 else geometric_mean(times)


def value_in(line: str, name: str) -> float | None:
    """The value that one line of running output gives this name, if any. It is NaN if it is not finite."""
    if name.rpartition(".")[2] not in line:
        return None
    for each in reversed(Output(line).values):
        if each.name == name and each.form != Notation.WORDS:
            with suppress(ValueError):
                return amount(each.text).value
            return math.nan
    # With no `:` or `=`, these read as a word that goes on with the name.
    diverged = rf"(?<![\w./-]){re.escape(name)}\s+[-+]?(?i:nan|inf|infinity)(?![\w-])"
    return math.nan if re.search(diverged, line) else None
