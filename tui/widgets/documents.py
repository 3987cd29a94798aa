"""What a pager shows. A document is read a line at a time from any place in it, so its size costs nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from rich.text import Text

from jumar.core.supervisor.text import Columns, Heading, Lines, Prose, Report, Table
from jumar.tui.render import renderable
from jumar.tui.widgets.text import BLANK, inline, line, prose, rendered, wrap

Row = tuple[int, int, Text]  # a place in the document, a row of the line there, and that row
Line = Text | str | Callable[[int], list[Text]]  # styled, or Markdown, or laid out for a width
PIECE = 4096  # bytes: a longer line of a transcript is shown in pieces
CHUNK = 1 << 22  # bytes of a transcript that a search reads at a time
COLOURS = re.compile(r"\x1b\[[\d;]*m")  # any other escape is spelled out, so that it hides no text
LONGEST_OUTPUT = 100_000  # characters of a run's output that are shown


class Document:
    """Places are line numbers."""

    side_by_side = True  # where it has two sides, and there is room

    def __init__(self, lines: Sequence[Line] = ()) -> None:
        self.lines = [
            part for each in lines for part in (each.split("\n") if isinstance(each, str) else [each])
        ]

    @property
    def size(self) -> int:
        return len(self.lines)

    def rows(self, at: int, width: int) -> list[Text]:
        each = self.lines[at]
        if callable(each):
            return each(width)
        return wrap(prose(each) if isinstance(each, str) else each, width)

    def text(self, at: int) -> str:
        each = self.lines[at]
        return each if isinstance(each, str) else "".join(row.plain for row in self.rows(at, 10_000))

    def after(self, at: int) -> int:
        return at + 1

    def before(self, at: int) -> int:
        return at - 1

    def find(self, needle: str, at: int, way: int) -> int | None:
        """The first place with a match from `at` on, or with a negative `way` the last before it."""
        places = range(at, self.size) if way > 0 else range(at - 1, -1, -1)
        return next((place for place in places if needle.lower() in self.text(place).lower()), None)

    def anchor(self, at: int, width: int) -> int:
        """The place in whose rows a line is drawn."""
        return at

    def stops(self, kind: str) -> Sequence[int]:
        """The places at which each file, or each hunk, begins."""
        return ()

    def whereabouts(self, at: int) -> str:
        return ""

    def down(self, at: int, width: int) -> Iterator[Row]:
        size = self.size
        while at < size:
            for n, row in enumerate(self.rows(at, width)):
                yield at, n, row
            at = self.after(at)

    def up(self, at: int, width: int) -> Iterator[Row]:
        """The rows before a place, nearest first."""
        while at > 0:
            at = self.before(at)
            for n, row in reversed(list(enumerate(self.rows(at, width)))):
                yield at, n, row


def report_lines(report: Report) -> list[Line]:
    """A report as the lines of a document. Its chart is left out, for a panel of its own."""
    lines: list[Line] = []
    for block in report.blocks:
        match block:
            case Heading(text):
                lines.append(heading := inline(text))
                heading.stylize_before("bold")
            case Lines(rows):
                lines += [*map(inline, rows), BLANK]
            case Prose(text) if text:
                lines += [text, BLANK]
            case Table() | Columns():
                lines += [cache(partial(_table_rows, block)), BLANK]
    return lines[:-1] if lines and lines[-1] is BLANK else lines


def _table_rows(table: Table | Columns, width: int) -> list[Text]:
    return rendered(renderable(table, width), width)


class Transcript(Document):
    """A file that may be huge, and may be growing. Places are byte offsets, so it needs no index."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def rows(self, at: int, width: int) -> list[Text]:
        text = COLOURS.sub("", self.text(at)).rstrip("\r\n")
        style = "bold cyan" if text.startswith("── ") else ""
        return [row for part in text.split("\r") for row in wrap(line((part, style)), width)]

    def text(self, at: int) -> str:
        return self._piece(at).decode(errors="backslashreplace")

    def after(self, at: int) -> int:
        return at + max(len(self._piece(at)), 1)

    def before(self, at: int) -> int:
        floor = max(at - 1 - 2 * PIECE, 0)
        start = floor + self._read(floor, at - 1 - floor).rfind(b"\n") + 1
        forced = (at - 1) // PIECE * PIECE
        return forced if forced - PIECE >= start else start

    def find(self, needle: str, at: int, way: int) -> int | None:
        wanted = needle.encode().lower()
        for start in range(at, self.size, CHUNK) if way > 0 else range(at - CHUNK, -CHUNK, -CHUNK):
            end, start = start + CHUNK, max(start, 0)
            chunk = self._read(start, end - start + len(wanted) - 1).lower()
            if (found := chunk.find(wanted) if way > 0 else chunk.rfind(wanted)) >= 0:
                return self.before(start + found + 1)
        return None

    def _piece(self, at: int) -> bytes:
        """To the end of the line, or to the first multiple of PIECE that is a whole piece away."""
        head, newline, _ = self._read(at, PIECE + -at % PIECE).partition(b"\n")
        return head + newline

    def _read(self, at: int, size: int) -> bytes:
        try:
            with self.path.open("rb", buffering=0) as file:
                file.seek(at)
                return file.read(size)
        except FileNotFoundError:  # `jumar gc` has taken it
            return b""
