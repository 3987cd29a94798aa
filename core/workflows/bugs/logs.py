"""Finding the failures in a log: lines of an error level, stack traces, and both as JSON."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.text import LARGE, uncoloured

LINE, KEPT = 16_000, 60  # the characters of a line, and the lines of a failure, that are read
PIECE = 500_000  # characters; a judgement, as the last piece of a growing log is searched on each run
TRACEBACK = "Traceback (most recent call last)"
_STAMP = re.compile(
    r"\[?\d{4}-\d\d-\d\d[T ][\d:.,]+(?:Z|[+-]\d\d:?\d\d)?\]? |\w{3} [ \d]\d [\d:]{8} \S+ \S+: "
)
_LIST = re.compile(r'\s*\[\s*\{\s*"')
_HINT = re.compile(r"err|fail|fatal|exception|traceback|panic|crit|severe|emerg|fault|\"level\": ?[56]0")
_FINE, _BAD = "trace|debug|info|notice|warn|warning", "error|err|fatal|critical|crit|severe|panic|emerg"
_EXCEPTION = r"(?:\w+\.){0,8}[A-Z]\w{0,60}(?:Error|Exception)\b"
_TRACE = re.compile(f"Traceback|{_EXCEPTION}")
_NOTHING = r' ?(?i:0\b|<?nil\b|null\b|none\b|false\b|"")(?! \w+\b(?!=))'
_LEVEL = re.compile(
    rf"(?<![\w/.-])(?:(?P<fine>(?:{_FINE.upper()})\b|(?i:(?:\[|level=\"?)(?:{_FINE})\b|(?:{_FINE}):))"
    rf"|(?P<bad>(?:{_BAD.upper()})\b|(?i:\[(?:{_BAD})\]|level=\"?(?:{_BAD})\b\"?))"
    rf"|{_EXCEPTION}|FAIL(?:ED)?\b|(?i:{_BAD})(?:\[\w+\]| [A-Z]+\d+)?:(?!{_NOTHING}))"
)
_WORD = re.compile(
    r"(?<![\w/.-])(?<!\bno )(?<!\b0 )(?<!without )(?:error|failed|failure|exception|fatal|panicked|segmentation fault)"
    rf"(?![\w/-]|[\"']?[=:]{_NOTHING})",
    re.IGNORECASE,
)
_CHAINED = ("During handling of the above", "The above exception was the direct cause", "Caused by")
_FRAME = re.compile(r'File "([^"]*)", line \d+, in (\S+)|^\s+at (?:async |new )?([\w.$<>]+) ?\(')
_LIBRARY = re.compile(
    r"site-packages|dist-packages|/lib/python|node_modules|\(node:|^\s+at (?:java|jdk|sun)\."
)


class Failure(Struct, frozen=True):
    headline: str
    place: str  # the project's innermost function, where there is a stack trace
    text: str
    certain: bool = True  # it has a level or an exception, and not only a word such as "failed"


def read_lines(path: Path) -> Iterator[str]:
    """Read a log of any size, plain or gzipped, in UTF-8 or UTF-16."""
    try:
        with path.open("rb") as file:
            source: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            encoding = "utf-16" if source.peek(2).startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
            text, whole = io.TextIOWrapper(source, encoding, errors="replace"), True
            if _LIST.match(source.peek(100)[:100].decode(encoding, "ignore")):
                yield from _listed(text.read(LARGE), path)
                return
            while line := text.readline(LINE):
                if whole:
                    yield line
                whole = line.endswith("\n")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read to its end: {getattr(error, 'strerror', None) or error}."
        ) from None


def _listed(text: str, path: Path) -> Iterator[str]:
    """Turn a JSON list of entries, as cloud consoles export logs, into JSON lines."""
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError):
        cause = f"it is not one valid JSON list of up to {LARGE / 1e6:g} MB"
        raise InputError(f"{path} cannot be read: {cause}. Write one entry on each line.") from None
    return (json.dumps(entry) + "\n" for entry in entries)


def failures(lines: Iterable[str]) -> Iterator[Failure]:
    """A message and the stack trace under it are one failure, and so is a chain of exceptions."""
    held: list[str] = []
    for block in _blocks(lines):
        traced = len(block) > 1 and _TRACE.match(block[0])
        chained = held and block and (block[0].startswith(_CHAINED) or held[-1].startswith(_CHAINED[:2]))
        if held and (chained or (traced and len(held) == 1)):
            held = _ends([*held, *block])
            continue
        if held and (failure := _failure(held)):
            yield failure
        held = block
    if held and (failure := _failure(held)):
        yield failure


def pieces(lines: Iterable[str]) -> Iterator[list[str]]:
    """Cut a log between failures. Where each cut falls depends only on the lines before it, and the next one."""
    piece: list[str] = []
    size = 0
    try:
        for line in lines:
            if size > PIECE and (size > 2 * PIECE or _are_unrelated(piece[-1], line)):
                yield piece
                piece, size = [], 0
            piece.append(line)
            size += len(line)
    except InputError:  # what could be read still counts
        yield piece
        raise
    yield piece


def _are_unrelated(before: str, after: str) -> bool:
    """Whether no failure can hold both of two lines that follow each other."""
    pair = [*_plain(before)[-1:], *_plain(after)[:1]]
    if len(pair) < 2 or any(line[0].isspace() or line.startswith(_CHAINED) for line in pair):
        return False
    return TRACEBACK not in pair[0] and not _TRACE.match(pair[1])


def cause(text: str) -> Failure:
    """Why a run failed, given its error: how it ended on the first line, and then its last output."""
    first, *rest = [line for line in uncoloured(text).split("\n") if line.strip()] or [""]
    found = list(failures(rest or [first]))
    last = next(reversed([each for each in found if each.certain] or found), None)
    return Failure(last.headline, last.place, text) if last else Failure([first, *rest][-1], "", text)


def _blocks(lines: Iterable[str]) -> Iterator[list[str]]:
    """Each line that may tell of a failure, with the indented ones under it. An empty block is a gap."""
    block: list[str] = []
    open_trace = False
    for raw in lines:
        if not block and not _HINT.search(raw.lower()):
            continue
        for line in _plain(raw):
            indented = line[0].isspace() and not _LEVEL.match(line.lstrip())
            if block and (open_trace or indented):
                block = _ends([*block, line])
                open_trace &= line[0].isspace()  # Python names the exception on the first line that is not
                continue
            if block:
                yield block
            open_trace = TRACEBACK in line
            block = [line] if _HINT.search(line.lower()) or line.startswith(_CHAINED) else []
            if not block:
                yield []
    yield block


def _plain(raw: str) -> list[str]:
    """The lines that a line of a log stands for, without colours, blanks and the time before each."""
    text = uncoloured(_unpacked(raw) if raw.startswith("{") else raw)
    lines = (line[found.end() :] if (found := _STAMP.match(line)) else line for line in text.split("\n"))
    return [line.rstrip() for line in lines if line.strip()]


def _unpacked(line: str) -> str:
    try:
        fields = {key.lower(): value for key, value in json.loads(line).items()}
    except (ValueError, RecursionError):
        return line

    def first(*keys: str) -> Any:
        return next((fields[key] for key in keys if fields.get(key)), "")

    if isinstance(wrapped := fields.get("log"), str):  # as Docker keeps a container's output
        return wrapped
    level = first("level", "severity", "levelname", "lvl", "log.level")
    error = first("exc_info", "exception", "stack", "stacktrace", "error", "err")
    if isinstance(error, dict):
        error = error.get("stack") or error.get("message") or error
    severe = level >= 50 if isinstance(level, int) else re.fullmatch(_BAD, str(level).strip(" .").lower())
    bad = severe or (error and not level)
    gap = "\n" if "\n" in str(error) else " "
    return f"ERROR {first('message', 'msg', 'event', 'textpayload')}{gap}{error}" if bad else "-"


def _failure(lines: list[str]) -> Failure | None:
    text = "\n".join(lines)
    frames = [
        (found[2] or found[3], bool(_LIBRARY.search(line)))
        for line in lines
        if (found := _FRAME.search(line))
    ]
    python = TRACEBACK in text
    innermost = sorted(reversed(frames) if python else frames, key=lambda frame: frame[1])
    place = innermost[0][0] if frames else ""
    level = _LEVEL.search(lines[0])
    if level and level["fine"] and not python:
        return None
    if python or frames:
        heads = [line for line in lines if not line[0].isspace() and not line.startswith(_CHAINED[2])]
        headline = (heads or lines)[-1]
        level = _LEVEL.search(headline) if headline == lines[0] else None
        return Failure(_message(headline, level), place, text)
    if level:
        return Failure(_message(lines[0], level), "", text)
    # An indented line is part of another message.
    worded = _WORD.search(lines[0]) and not lines[0][0].isspace()
    return Failure(lines[0], "", text, certain=False) if worded else None


def _message(line: str, level: re.Match[str] | None) -> str:
    """Remove the level, and the host, process and thread that stand before it."""
    rest = line[level.end() :].lstrip(" \t:|]-!") if level and level["bad"] else ""
    return rest if re.search(r"[^\W\d]{2}", rest) else line.strip()


def _ends(lines: list[str]) -> list[str]:
    return lines if len(lines) <= KEPT else [*lines[: KEPT // 2], *lines[-KEPT // 2 :]]
