"""Counting the distinct messages among failures. Each piece of a log is searched once, however often it is read."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct

from jumar.core.run.filing import scrubbed
from jumar.core.run.run import Run
from jumar.core.store.progress import counted
from jumar.core.workflows.bugs.clusters import Words, generic, words
from jumar.core.workflows.bugs.logs import Failure, failures, pieces, read_lines
from jumar.core.workflows.bugs.spec import BugsSpec

SAMPLE = 4000  # characters


class Message(Struct):
    """The failures that have the same words in the same function, with the scrubbed text of the first."""

    words: Words
    place: str
    title: str
    sample: str
    count: int = 0


def tally(run: Run[BugsSpec], found: Iterable[Failure]) -> list[Message]:
    messages: dict[tuple[Words, str], Message] = {}
    for failure in found:
        headline = scrubbed(run, failure.headline)
        if (key := (words(headline), failure.place)) not in messages:
            messages[key] = Message(*key, generic(headline), scrubbed(run, failure.text)[-SAMPLE:])
        messages[key].count += 1
    return list(messages.values())


class LogTallies:
    """The tally of each piece lies in a file that is named by the piece's digest.

    So a log may grow, rotate, be compressed or be rewritten, and the result is that of searching it afresh.
    """

    def __init__(self, run: Run[BugsSpec]) -> None:
        self._run, self._folder = run, run.project.data / "log-tallies" / run.name
        self._folder.mkdir(parents=True, exist_ok=True)
        # Another release may find other failures, and other secrets must be scrubbed from them.
        self._rules = repr((version("jumar"), sorted(run.mask.values)))
        self._used: set[Path] = set()

    def of(self, log: Path) -> Iterator[Message]:
        for piece in pieces(counted(self._run.project.data, f"Lines of {log.name}", read_lines(log))):
            self._run.stop.check()
            yield from self._of_piece(piece)

    def forget_others(self) -> None:
        for file in set(self._folder.iterdir()) - self._used:
            file.unlink()

    def _of_piece(self, lines: list[str]) -> list[Message]:
        file = self._folder / hashlib.sha256("\0".join([self._rules, *lines]).encode()).hexdigest()
        self._used.add(file)
        with suppress(OSError, msgspec.DecodeError):  # it is new, or a kill tore it
            return msgspec.json.decode(file.read_bytes(), type=list[Message])
        messages = tally(self._run, failures(lines))
        with suppress(UnicodeError):  # a JSON log may hold half a character, which JSON cannot store again
            file.write_bytes(msgspec.json.encode(messages))
        return messages
