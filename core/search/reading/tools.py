"""The forms in which benchmark, coverage and timing tools print their results."""

import re
from enum import StrEnum

from msgspec import Struct


class Role(StrEnum):
    """What a tool's result is. That of a benchmark is named after the benchmark, and the others as here."""

    BENCHMARK = "benchmark"
    COVERAGE = "coverage"
    ELAPSED = "elapsed"


class TextForm(Struct, frozen=True):
    """`row` has the group `value`, and may have `case` and `place`. Other groups are further metrics."""

    role: Role
    row: str
    unit: str = ""  # of a `value` that is printed without one
    head: str = ""  # if the rows are a table's: it names `columns`, by which the row's `cells` are read


class JsonForm(Struct, frozen=True):
    """`path` matches the result's path. Its group is the object that may hold a name and a unit."""

    role: Role
    path: str
    unit: str
    case: str = ""  # the key of the name


_N = r"\d[\d,]*+(?:\.\d++)?(?:e[-+]\d++)?"
_TIME = rf"{_N} [pnuµμm]?s"
# Of these columns of a table, the first that it has is read. A few slow rounds can multiply a mean.
_ESTIMATES: tuple[str, ...] = ("median", "mean", "min")
_CLOCK = r"[\d:.hms]++"

TEXT_FORMS = {
    "hyperfine": TextForm(
        Role.BENCHMARK,
        rf"Benchmark #?(?P<place>\d++): (?P<case>.++)\n *+Time \(.{{5,8}}\): ++(?P<value>{_TIME})"
        rf"(?:[^[\n]*+\[User: (?P<user>{_TIME}), System: (?P<system>{_TIME})\](?:\n *+Range .*+)?)?",
    ),
    "pytest-benchmark": TextForm(
        Role.BENCHMARK,
        rf"(?P<case>\S(?: ?\S)*+) ++(?P<cells>{_N}.*+)",
        head=r"Name \(time in (?P<unit>\w++)\)(?P<columns>.++)",
    ),
    "timeit": TextForm(
        Role.BENCHMARK, rf"\d++ (?P<case>loop)s?, best of \d++: (?P<value>{_N} \w++) per loop"
    ),
    "criterion": TextForm(
        Role.BENCHMARK,
        rf"(?P<case>\S(?: ?(?!time: )\S)*+)\n? ++time: ++\[{_TIME} (?P<value>{_TIME}) {_TIME}\]",
    ),
    "cargo bench": TextForm(
        Role.BENCHMARK, rf"test (?P<case>\S.*?)(?<! ) ++\.\.\. bench: ++(?P<value>{_N} ns)/iter"
    ),
    "go test": TextForm(
        Role.BENCHMARK,  # the suffix of a name is the number of cores
        rf"(?P<case>Benchmark\S*?)(?:-\d++)?[ \t]++\d++[ \t]++(?P<value>{_N} ns)/op"
        rf"(?:.*?(?<=\s)(?P<bytes>{_N} B)/op[ \t]++(?P<allocs>{_N}) allocs/op)?",
    ),
    "Google Benchmark": TextForm(
        Role.BENCHMARK,
        rf"(?P<case>\S(?: ?(?!{_TIME} )\S)*+)(?<!_mean)(?<!_median)(?<!_stddev) ++(?P<value>{_TIME}) ++"
        rf"(?P<cpu>{_TIME}) ++\d++(?!\S)",
    ),
    "vitest": TextForm(  # its column of means has too few digits
        Role.BENCHMARK, rf" ++· (?P<case>\S(?: ?\S)*+) ++(?P<value>(?P<hz>{_N}))(?: ++{_N}){{7}} ++±", "Hz"
    ),
    "coverage.py": TextForm(
        Role.COVERAGE, rf"TOTAL ++\d++ ++(?P<missed>\d++)(?: ++\d++)* ++(?P<value>{_N}%)"
    ),
    "jest": TextForm(
        Role.COVERAGE,
        rf"All files *+\| *+(?P<statements>{_N}) *+\| *+(?P<branches>{_N}) *+\| *+(?P<functions>{_N}) *+\|"
        rf" *+(?P<value>{_N})",
        "%",
    ),
    "jest's summary": TextForm(Role.COVERAGE, rf"Lines ++: (?P<value>{_N}%) \( \d++/\d++ \)"),
    "GNU time": TextForm(
        Role.ELAPSED,
        rf".*?(?<![\d,.])(?P<user>{_N})user (?P<system>{_N})system (?P<value>{_CLOCK})elapsed"
        r".* (?P<peak_kb>\d++)maxresident",
        "s",
    ),
    "time -v": TextForm(
        Role.ELAPSED,
        rf"\tElapsed \(wall clock\) .*: (?P<value>{_CLOCK})\n(?:\tAverage .*+\n){{4}}\tMax.*: (?P<peak_kb>\d++)",
        "s",
    ),
    "time": TextForm(
        Role.ELAPSED,
        rf"real[ \t]++(?P<value>{_CLOCK})\nuser[ \t]++(?P<user>{_CLOCK})\nsys[ \t]++(?P<system>{_CLOCK})",
        "s",
    ),
    "BSD time": TextForm(
        Role.ELAPSED, rf" *+(?P<value>{_N}) real ++(?P<user>{_N}) user ++(?P<system>{_N}) sys", "s"
    ),
}

JSON_FORMS = {
    "hyperfine": JsonForm(Role.BENCHMARK, r"(results\.(?P<place>\d+)\.)mean", "s", "command"),
    "pytest-benchmark": JsonForm(Role.BENCHMARK, r"(benchmarks\.\d+\.)stats\.median", "s", "name"),
    "Google Benchmark": JsonForm(Role.BENCHMARK, r"(benchmarks\.\d+\.)real_time", "ns", "name"),
    "vitest": JsonForm(Role.BENCHMARK, r"(files\.\d+\.groups\.\d+\.benchmarks\.\d+\.)mean", "ms", "name"),
    "criterion": JsonForm(Role.BENCHMARK, r"()typical\.estimate", "ns", "id"),
    "coverage.py": JsonForm(Role.COVERAGE, r"(totals\.)percent_covered", "%"),
    "jest": JsonForm(Role.COVERAGE, r"(total\.lines\.)pct", "%"),
}


def text_rows(form: TextForm, text: str) -> list[tuple[re.Match[str], dict[str, str]]]:
    """Each row of this form, with its groups."""
    row = re.compile(f"^{form.row}", re.M)
    if not form.head:
        return [(match, _groups(match)) for match in row.finditer(text)]
    rows: list[tuple[re.Match[str], dict[str, str]]] = []
    for table in re.finditer(rf"^{form.head}\n-++\n(?P<body>(?:[^-\n].*+\n)++)", text, re.M):
        columns = re.sub(r"\([^()]*+\)", "", table["columns"]).lower().split()
        for match in row.finditer(text, *table.span("body")):
            cells = dict(zip(columns, re.sub(r"\([^()]*+\)", "", match["cells"]).split(), strict=False))
            times = {key: f"{cells[key]} {table['unit']}" for key in _ESTIMATES if key in cells}
            if times:
                main = times.pop(next(iter(times)))
                rows.append((match, {"case": match["case"], "value": main} | times))
    return rows


def _groups(match: re.Match[str]) -> dict[str, str]:
    return {name: text for name, text in match.groupdict().items() if text}
