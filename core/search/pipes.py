"""Noticing that a command died inside a pipe, where the shell reports only on the last one.

An exit status alone does not tell: a linter exits with 1 when it has findings, and grep when it has none.
"""

import re

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.text import one_line
from jumar.core.workspace.processes import Outcome

BROKEN_PIPE = 141  # the status of a command whose reader, such as `head`, had enough
KILLED = 124  # from here up, a status means a timeout, a missing program or a signal

_TOKEN = re.compile(
    r"""(?P<word>\\.|'[^']*+'|"(?:[^"\\`$]|\\.|\$(?!\()|\$\([^()"]*+\))*+"|\$\{\w++\}|\$\([^()'"]*+\)|\{\}|[<>]&|>\|)"""
    r"""|(?P<end>&&\s*+|\|\|\s*+|[;\n])|(?P<pipe>\|\s*+)|(?P<comment>(?<!\S)#[^\n]*+)|(?P<other><<|['"`(){}&])""",
    re.S,
)
_COMPOUND = re.compile(r"\s*(!|if|then|elif|else|fi|for|while|until|do|done|case|esac)(\s|$)")
_NONE_FOUND = {r"\b([efz]?grep|rg|ag|ack)\s": (1, 123), r"^\s*ls\s": (1, 2)}  # 123 is under xargs
_COUNTS = re.compile(r"\s*(wc|[ef]?grep)\b")
_REPORT = re.compile(r"jumar-pipe:(\d+):(\d+)\n")
_TRACE = re.compile(
    r'^ *File ".*", line \d|^Traceback \(most|panicked at |^panic: |^ +at .*:\d+:\d+\)?$|^Exception in thread'
    r"|Segmentation fault|: (command )?not found$",
    re.M,
)
_COPY_TRACE = r"""sed -e '/^ *File ".*", line [0-9]/w /dev/stderr' -e '/panicked at /w /dev/stderr' | """


class Health(Struct, frozen=True):
    """What a run showed of the commands in its pipes."""

    statuses: dict[int, int] = {}  # of those that failed, by their place in the command
    has_stderr: bool = False
    has_trace: bool = False


class Pipes:
    def __init__(self, command: str) -> None:
        self._stages = _stages(command)
        self._may_hide = "|" in command
        self.command = "".join(map(self._watched, range(len(self._stages)))) or command
        """Does the same, and reports on standard error each command in a pipe that fails."""

    def inspect(self, outcome: Outcome) -> tuple[Outcome, Health]:
        """The outcome without those reports, and what they say."""
        statuses = {int(place): int(status) for place, status in _REPORT.findall(outcome.stderr)}
        statuses = {n: code for n, code in statuses.items() if n < len(self._stages) and code != BROKEN_PIPE}
        stderr = _REPORT.sub("", outcome.stderr)
        return replace(outcome, stderr=stderr), Health(
            statuses, bool(stderr.strip()), bool(_TRACE.search(stderr))
        )

    def death(self, now: Health, baseline: Health | None, value: float) -> str:
        """Why the value cannot be trusted, or nothing. Without `baseline`, this run is the baseline."""
        usual = baseline or Health(now.statuses, now.has_stderr)
        new_trace = now.has_trace and not usual.has_trace
        for place, status in now.statuses.items():
            text, was = self._stages[place][0], usual.statuses.get(place, 0)
            if any(re.search(search, text) and status in codes for search, codes in _NONE_FOUND.items()):
                continue
            if (
                status >= KILLED
                or (was < 2 and status > was)
                or (new_trace and (baseline or not value))
                or (now.has_stderr and not usual.has_stderr)
                or (not value and re.match(r"\s*wc\b", self._stages[place + 1][0]))
            ):
                return f"`{one_line(text.strip(), 80)}` died inside a pipe, with status {status}."
        # The pipe may be in a script, or in a command that is too intricate to watch.
        if baseline and new_trace and (not value or (self._may_hide and not self._stages)):
            return "A command in it died, going by its standard error."
        return ""

    def _watched(self, place: int) -> str:
        text, separator = self._stages[place]
        if separator.strip() != "|":
            return text + separator
        copy = _COPY_TRACE if "2>&1" in text and _COUNTS.match(self._stages[place + 1][0]) else ""
        return f'{{ {text} || {{ s=$?; echo "jumar-pipe:{place}:$s" >&2; exit $s; }}; }} | {copy}'


def _stages(command: str) -> list[tuple[str, str]]:
    """Each simple command, and the operator after it. None are given if the syntax goes beyond those."""
    stages, start = [], 0
    for token in _TOKEN.finditer(command):
        if token.lastgroup == "other":
            return []
        if token.lastgroup in ("end", "pipe"):
            stages.append((command[start : token.start()], token[0]))
            start = token.end()
    stages.append((command[start:], ""))
    is_simple = not any(
        _COMPOUND.match(text) or (end[:1] == "|" and not text.strip()) for text, end in stages
    )
    return stages if is_simple else []
