"""Noticing that a command died inside a pipe, where the shell reports only on the last one.

An exit status alone does not tell: a linter exits with 1 when it has findings, and grep when it has none.
"""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.search.reading.shell import Stage, stages
from jumar.core.text import digest, one_line
from jumar.core.workspace.processes import Outcome

BROKEN_PIPE = 141  # the status of a command whose reader, such as `head`, had enough
KILLED = 124  # from here up, a status means a timeout, a missing program or a signal
LONGEST = 30_000  # characters of a script that is watched

_NONE_FOUND = {r"\b([efz]?grep|rg|ag|ack)\s": (1, 123), r"^\s*ls\s": (1, 2)}  # 123 is under xargs
_COUNTS = re.compile(r"\s*(wc|[ef]?grep)\b")
_CALL = re.compile(r"(?:\w++=\S*+\s++)*+(?P<call>(?:(?P<shell>(?:ba|da)?sh)\s++)?(?P<path>[\w./-]++))(?!\S)")
_SHEBANG = re.compile(r"#! ?((?:/[\w/]++ )?[\w/]*\b(?:ba|da)?sh(?: -[eux]++)?)\n")
_REPORT = re.compile(r"jumar-pipe:(\d+):(\d+)\n")
_TRACE = re.compile(
    r'^ *File ".*", line \d|^Traceback \(most|panicked at |^panic: |^ +at .*:\d+:\d+\)?$|^Exception in thread'
    r"|Segmentation fault|: (command )?not found$",
    re.M,
)
_COPY_TRACE = r""" | sed -e '/^ *File ".*", line [0-9]/w /dev/stderr' -e '/panicked at /w /dev/stderr' """

Edit = tuple[int, int, str]  # the text that replaces a span


class Health(Struct, frozen=True):
    """What a run showed of the commands in its pipes."""

    exits: dict[str, int] | None = None  # of those that failed, by a digest of their text
    has_stderr: bool = False
    has_trace: bool = False


class Pipes:
    def __init__(self, command: str, read: Callable[[str], str | None] = lambda _: None) -> None:
        """`read` gives the text of a file that the command may run as a shell script."""
        self._stages: list[Stage] = []
        self.env: dict[str, str] = {}
        found = stages(command)
        self._is_hidden = "|" in command and not found
        calls = [] if re.search(r"\b(cd|pushd)\s", command) else [self._script(each, read) for each in found]
        self.command = _edited(command, [*self._watches(command, found), *filter(None, calls)])
        """With `env`, it does the same, and reports on standard error each command in a pipe that fails."""

    def inspect(self, outcome: Outcome) -> tuple[Outcome, Health]:
        """The outcome without those reports, and what they say."""
        exits = {
            digest(self._stages[int(place)].text): int(status)
            for place, status in _REPORT.findall(outcome.stderr)
            if int(place) < len(self._stages) and int(status) != BROKEN_PIPE
        }
        stderr = _REPORT.sub("", outcome.stderr)
        return replace(outcome, stderr=stderr), Health(
            exits, bool(stderr.strip()), bool(_TRACE.search(stderr))
        )

    def death(self, now: Health, baseline: Health | None, value: float) -> str:
        """Why the value cannot be trusted, or nothing. Without `baseline`, this run is the baseline."""
        usual, exits = baseline or Health(None, now.has_stderr), now.exits or {}
        new_trace, new_stderr = now.has_trace > usual.has_trace, now.has_stderr > usual.has_stderr
        for stage in self._stages:
            status, reader = exits.get(key := digest(stage.text), 0), stage.reader or ""
            was = status if usual.exits is None else usual.exits.get(key, 0)
            if not status or any(
                re.search(search, stage.text) and status in codes for search, codes in _NONE_FOUND.items()
            ):
                continue
            if (
                (status >= KILLED and (status != was or not value or _COUNTS.match(reader)))
                or (was < 2 and status > was)
                or (new_trace and (baseline or not value))
                or new_stderr
                or (not value and re.match(r"\s*wc\b", reader))
            ):
                return f"`{one_line(stage.text.strip(), 80)}` died inside a pipe, with status {status}."
        # The pipe may be in a Makefile, in a program, or in a command that is too intricate to watch.
        if baseline and ((new_trace and self._is_hidden) or (not value and (new_trace or new_stderr))):
            return "A command in it died, going by its standard error."
        return ""

    def _watches(self, text: str, found: list[Stage], *unwatched: str) -> list[Edit]:
        """No stage is watched if its report could be taken for output, as under `( ... ) 2>&1`."""
        functions = re.findall(r"(?m)^\s*+(?:function\s++(\w++)|(\w++)\s*+\(\))", text)
        own = "|".join(["exec", *map("".join, functions)])
        groups = rf"(?:(?:\)|[;\n]\s*+\}}|\b(?:done|fi|esac))\s*+(?:>\s*+\S++\s*+)?|\b(?:{own})\s[^\n;|]*?)"
        if re.search(rf"{groups}(?:2>&1|&>|\|&)", text):
            self._is_hidden |= "|" in text
            return []
        # `||` would turn `set -e` off in a function.
        skipped = re.compile(rf"(?:{'|'.join([own, *unwatched])})\b")
        edits = []
        for stage in found:
            if stage.reader is None or skipped.match(stage.text):
                continue
            report = f' || {{ s=$?; echo "jumar-pipe:{len(self._stages)}:$s" >&2; exit $s; }}; }}'
            copy = _COPY_TRACE if "2>&1" in stage.text and _COUNTS.match(stage.reader) else ""
            edits += [(stage.start, stage.start, "{ "), (stage.end, stage.end, report + copy)]
            self._stages.append(stage)
        return edits

    def _script(self, stage: Stage, read: Callable[[str], str | None]) -> Edit | None:
        """Have a call of a shell script run a watched copy of it, under the same `$0`."""
        call = _CALL.match(stage.text)
        if not call or not (call["shell"] or "/" in call["path"]) or "2>&1" in stage.text:
            return None
        text = re.sub(r"\$\{BASH_SOURCE(\[0\])?\}", "${0}", read(call["path"]) or "")
        shell = call["shell"] or ((shebang := _SHEBANG.match(text)) and shebang[1])
        if (
            not shell
            or len(text) > LONGEST
            or "BASH_SOURCE" in text
            or not text.replace("\n", "").replace("\t", "").isprintable()
        ):
            return None
        if not (edits := self._watches(text, stages(text), "time")):
            return None
        # On the command line, the text would be matched by the script's own `pkill -f`.
        self.env[name := f"JUMAR_SCRIPT_{len(self.env)}"] = _edited(text, edits)
        start, end = (stage.start + offset for offset in call.span("call"))
        return start, end, f"""{shell} -c 'eval "${name}"' {call["path"]}"""


def _edited(text: str, edits: list[Edit]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text
