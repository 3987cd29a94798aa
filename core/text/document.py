"""Reports as plain data, and their two forms as text: plain, for pipes and agents, and Markdown.

A report says what there is to show. Every string in it is literal text, which no renderer reads as markup.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from jumar.core.text import one_line, visible
from jumar.core.text.fences import fenced
from jumar.core.text.inline import Inline, Span, words

CHART_SIZE = 72, 13  # columns and rows, where no screen sets them
COLUMN = 46  # characters of each text that stands beside another, where no screen sets the width


class Heading(Struct, frozen=True):
    text: Inline


class Lines(Struct, frozen=True):
    """A paragraph that keeps its line breaks."""

    lines: Sequence[Inline]


class Prose(Struct, frozen=True):
    """Text that its author may have written as Markdown. The app styles its marks, and hides none of it."""

    text: str


class Table(Struct, frozen=True):
    """`align` has a sign for each column: < left, > right, or * for one that gives way on a narrow screen."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Inline]]
    align: str


class Columns(Struct, frozen=True):
    """Texts side by side, each under its title and with its own line breaks."""

    titles: Sequence[str]
    texts: Sequence[str]


class Chart(Struct, frozen=True):
    title: str
    draw: Callable[[int, int], list[list[Span]]]  # its rows, for a width and a height
    legend: Inline = ""


Block = Heading | Lines | Prose | Table | Columns | Chart


class Report(Struct, frozen=True):
    title: str
    blocks: Sequence[Block]
    empty: str = ""  # stands in for the blocks when there are none, and says what to do next
    count: int = 0  # of the things in it that a list of reports should point out
    data: dict[str, Any] = {}  # what `--json` prints


def as_text(blocks: Iterable[Block]) -> str:
    """Plain text. A row of a table is one line, with "-" for an empty cell and two spaces between cells."""
    return visible("\n\n".join(filter(None, map(_text, blocks))))


def _text(block: Block) -> str:
    match block:
        case Heading(text):
            return words(text)
        case Lines(lines):
            return "\n".join(map(words, lines))
        case Prose(text):
            return text.rstrip("\n")
        case Table():
            head, *rows = _cells(block)
            cells = [[name.upper() for name in head], *([cell or "-" for cell in row] for row in rows)]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        case Columns(titles, texts):
            sides = ([title.upper(), *_wrapped(text)] for title, text in zip(titles, texts, strict=True))
            level = zip_longest(*sides, fillvalue="")
            return "\n".join(" │ ".join(cell.ljust(COLUMN) for cell in line).rstrip() for line in level)
        case Chart(_, draw, legend):
            return "\n".join(words(row).rstrip() for row in [*draw(*CHART_SIZE), legend]).rstrip()


def _wrapped(text: str) -> list[str]:
    return [row for line in visible(text).split("\n") for row in textwrap.wrap(line, COLUMN) or [""]]


def as_markdown(report: Report) -> str:
    return "\n\n".join([f"# {escaped(report.title)}", *map(markdown, report.blocks)]) + "\n"


def markdown(block: Block) -> str:
    match block:
        case Heading(text):
            return f"## {escaped(words(text))}"
        case Lines(lines):
            return "  \n".join(escaped(words(line)) for line in lines)
        case Table():
            head, *rows = ([escaped(cell) for cell in row] for row in _cells(block))
            return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
        case Prose() | Columns() | Chart():
            return fenced(as_text([block]))


def escaped(text: str) -> str:
    """One line that Markdown shows as it is, and that can load no image."""
    return re.sub(r"[\\`*<\[\]|&~]|(?<!\w)_", r"\\\g<0>", one_line(text, 2000))


def _cells(table: Table) -> list[list[str]]:
    """The head and the rows as words, without the columns that hold only ornaments."""
    rows = [[one_line(words(cell)) for cell in row] for row in [table.columns, *table.rows]]
    kept = [n for n, column in enumerate(zip(*rows, strict=True)) if any(column)]
    return [[row[n] for n in kept] for row in rows]
