"""A chat log as a stream of steps, whichever agent wrote it."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import Struct

from jumar.core.agents.home import AgentHome

Record = dict[str, Any]
LONGEST_RECORD = 32_000_000  # characters; a longer line is skipped, so that memory stays bounded


class StepKind(Enum):
    PROMPT = auto()
    REPLY = auto()
    CALL = auto()
    RESULT = auto()
    FAILURE = auto()  # of a tool call
    NOTE = auto()  # what else bears on the work, such as a subagent's report
    REJECTION = auto()  # of a tool call, with what the user said to it
    INTERRUPTION = auto()
    REWIND = auto()
    FORK = auto()  # from a chat whose turns this log does not repeat


class ChatStep(Struct, frozen=True):
    kind: StepKind
    text: str = ""
    time: float = 0  # 0 where the log gives none
    id: str = ""  # of a prompt; a copy of it in a forked chat has the same
    folder: str = ""  # where a prompt was given, if the log says


class Origin(Struct, frozen=True):
    """Where and when a chat began."""

    folder: str
    time: float


class LogFormat(Struct, frozen=True):
    title: str
    home: AgentHome
    patterns: tuple[str, ...]  # of its logs, under its home
    origin: Callable[[Iterable[Record]], Origin | None]  # None for a log that is no person's chat
    steps: Callable[[Iterable[Record]], Iterator[ChatStep]]


def records(path: Path, skipped: Callable[[int], None] = lambda _: None) -> Iterator[Record]:
    """Yield the JSON objects of a log, and pass the number of any other line to `skipped`.

    A last line without its end is not reported, since its agent may still be writing it.
    """
    lines = _decompressed(path) if path.suffix == ".zst" else _lines(path.open("rb"))
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict):
            yield record
        elif record is not None or (line.strip() and line.endswith("\n")):
            skipped(number)


def _decompressed(path: Path) -> Iterator[str]:
    import zstandard  # few logs are compressed

    try:
        reader = zstandard.ZstdDecompressor().stream_reader(path.open("rb"), read_across_frames=True)
        yield from _lines(io.BufferedReader(reader))
    except zstandard.ZstdError as error:
        raise OSError(str(error)) from None


def _lines(data: BinaryIO) -> Iterator[str]:
    """Yield each line. Of one that is too long, only the start is kept."""
    with io.TextIOWrapper(data, "utf-8-sig", errors="replace") as file:
        while line := file.readline(LONGEST_RECORD):
            yield line if len(line) < LONGEST_RECORD else line[:100] + "\n"
            while len(line) == LONGEST_RECORD and not line.endswith("\n"):
                line = file.readline(LONGEST_RECORD)


def time_of(record: Record) -> float:
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        return datetime.fromisoformat(record["timestamp"]).timestamp()
    return 0


def text_of(content: object) -> str:
    """The words of a message or a result, which is a string or a list of blocks."""
    match content:
        case str(text) | {"text": str(text)}:
            return text
        case {"type": str(kind)} if "image" in kind:
            return "[an image]"
        case list(blocks):
            return "\n".join(filter(None, (text_of(each) for each in blocks if not isinstance(each, list))))
    return ""


def call_text(tool: str, arguments: object) -> str:
    """A tool call with one argument on a line. Strings are not escaped, so that secrets in them are found."""
    if not isinstance(arguments, dict):
        return f"{tool}\n{arguments}"
    return "\n".join([tool, *(f"{name}: {_plain(value)}" for name, value in arguments.items())])


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_plain(each)}" for name, each in value.items())
    return " ".join(map(_plain, value)) if isinstance(value, list) else str(value)
